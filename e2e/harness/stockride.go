//go:build e2e && linux

package harness

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/testkit"
	"berm/game/level"
)

// StockFinishes has stock X-Moto ride a level's file with Drive held, and fails the test unless it finishes.
// It returns what X-Moto has logged.
func StockFinishes(t *testing.T, file string) string {
	t.Helper()
	Require(t, StockBinary(), "sqlite3", "stdbuf")
	home, data := t.TempDir(), testkit.Must(os.ReadFile(file))
	user, id := filepath.Join(home, "data", "xmoto"), testkit.Must(level.ParseInfo(data)).ID
	testkit.Write(t, filepath.Join(user, "Levels", "MyLevels", "level.lvl"), data)
	host := Isolated(t).WithDisplay(800, 600).With(
		"HOME="+home, "XDG_DATA_HOME="+home+"/data", "XDG_CACHE_HOME="+home+"/cache", "XDG_CONFIG_HOME="+home+"/config",
		"LC_ALL=C.UTF-8", "LANGUAGE=", "SDL_AUDIODRIVER=dummy")
	host.Run(StockBinary(), "--nowww", "--listlevels") // which imports it
	game := host.Start("stdbuf", "-oL", StockBinary(), "--nowww", "--verbose", "--nosound",
		"--ugly", "--windowed", "--resolution", "800x600", "--profile", "Ann", "--level", id)
	defer game.Kill()
	game.Await(`UserInit ended`)
	testkit.Eventually(t, "X-Moto finishes "+id, func() bool {
		// The first press only ends the level's introduction, and Drive counts from the next.
		host.Xdotool("mousemove", "400", "300", "keyup", "Up", "keydown", "Up", "sleep", "0.5")
		const query = "select id_level from profile_completedLevels"
		times, _ := host.Command("sqlite3", "-readonly", filepath.Join(user, "xm.db"), query).Output()
		return strings.Contains(string(times), id) // the table may be locked for a moment
	})
	return game.Output()
}
