//go:build e2e && linux

package window_test

import (
	"os"
	"path/filepath"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/nat/invite"
)

func TestTheDesktopOpensLinksAndLevelsInTheRunningGame(t *testing.T) {
	t.Parallel()
	harness.Require(t, "xdg-open", "gio", "update-mime-database", "update-desktop-database", "desktop-file-validate")
	share := t.TempDir()
	host := harness.Isolated(t).With("XDG_DATA_HOME="+share, "XDG_CONFIG_HOME="+t.TempDir(), "XDG_CURRENT_DESKTOP=X-Generic")
	host.Run(harness.Binary(t, "berm"), "register")
	host.Run("desktop-file-validate", filepath.Join(share, "applications", "berm.desktop"))
	host.BermServer("--listen", "127.0.0.1:4131")

	g := start(t, host, "")
	g.host.Run("xdg-open", invite.URL("127.0.0.1:4131")) // which ends once the game has the link
	g.expect(`msg=link to=127.0.0.1:4131`)
	g.on("link").shot("link").choose("join").on("game")

	level := g.write("--host 100% côte.LVL", string(testkit.Must(os.ReadFile(sprint(t, "clicked")))))
	g.host.Start("gio", "open", level)
	g.expect(`msg=riding level=clicked`)
}
