//go:build e2e && wine && linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/netcode/nat/invite"
)

// windows is an installation of Wine, with a display and the Windows build, on a host that has only loopback.
type windows struct {
	harness.Host
	berm, server string
}

func newWindows(t *testing.T, host harness.Host) windows {
	harness.Require(t, "wine", "wineserver")
	folder := filepath.Join(t.TempDir(), "My Games")
	testkit.Write(t, filepath.Join(folder, "berm.toml"), settings("Ann"))
	w := windows{
		Host:   host.WithDisplay(800, 600).With("WINEPREFIX="+t.TempDir(), "BERM_HOME="+windowsPath(folder)),
		berm:   testkit.Must(patchedCopy(harness.Binary(t, "berm.exe"), folder)),
		server: testkit.Must(patchedCopy(harness.Binary(t, "berm-server.exe"), folder)),
	}
	// Wine's server opens every socket, so it too must run on this host.
	w.Start("wineserver", "--foreground", "--persistent")
	t.Cleanup(func() { _ = w.Command("wineserver", "--kill").Run() })
	w.run(t, "wineboot", "--init")
	return w
}

// run runs a Windows program to its end. Its output goes to a file, since Wine's own helpers would keep a pipe open.
func (w windows) run(t *testing.T, args ...string) string {
	t.Helper()
	file := testkit.Must(os.Create(filepath.Join(t.TempDir(), "output")))
	defer file.Close()
	command := w.Command("wine", args...)
	command.Stdout, command.Stderr = file, file
	err := command.Run()
	output := string(testkit.Must(os.ReadFile(file.Name())))
	if err != nil {
		t.Fatalf("wine %q: %v\n%s", args, err, output)
	}
	return output
}

func windowsPath(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

func settings(name string) string {
	return "[sound]\nmaster = 0\n[internet]\nstun = []\n[seat1]\nname = '" + name + "'\n"
}

func levelFile(t *testing.T, id string) string {
	return testkit.TempFile(t, "côte "+id+".lvl", worldtest.Level(id, ""))
}

func TestALinuxGuestRidesInAGameHostedOnWindows(t *testing.T) {
	linux := harness.Isolated(t)
	w := newWindows(t, linux)
	host := w.Start("wine", w.berm, "--verbose", "--size", "640x480", "--host", "--level", windowsPath(levelFile(t, "only_anns")))
	host.Await(`msg=riding level=only_anns`)

	home := filepath.Dir(testkit.TempFile(t, "berm.toml", settings("Bob")))
	guest := linux.WithDisplay(640, 480).With("BERM_HOME="+home).
		Start(harness.Binary(t, "berm"), "--verbose", "--size", "640x480", "--join", "127.0.0.1")
	guest.Await(`msg=riding level=only_anns`) // which it has fetched from the host
	guest.Await(`msg="rider seen" name=Ann`)
	host.Await(`msg="rider seen" name=Bob`)
	linux.Start(harness.Binary(t, "berm"), "netcheck", "127.0.0.1").Await(`path=direct udp=yes`)
}

func TestNetcheckOnWindowsJoinsAServerOnWindows(t *testing.T) {
	w := newWindows(t, harness.Isolated(t))
	w.Start("wine", w.server, "--listen", "127.0.0.1:4130").Await(`msg=listening`)
	w.Start("wine", w.berm, "netcheck", "127.0.0.1").Await(`path=direct udp=yes`)
}

func TestWindowsOpensLinksAndLevelsInTheRunningGame(t *testing.T) {
	w := newWindows(t, harness.Isolated(t))
	registered := func() bool {
		return strings.Contains(strings.ToLower(w.run(t, "reg", "query", `HKCU\Software\Classes`, "/s")), "berm")
	}
	w.run(t, w.berm, "register")
	if !registered() {
		t.Fatal("the registry knows nothing of Berm")
	}
	// Wine does not merge the user's classes into HKEY_CLASSES_ROOT, as Windows does.
	w.run(t, "reg", "copy", `HKCU\Software\Classes`, `HKLM\Software\Classes`, "/s", "/f")

	game := w.Start("wine", w.berm, "--verbose", "--size", "640x480")
	game.Await(`msg="first frame"`)
	w.run(t, "start", "/wait", invite.URL("127.0.0.1:4131"))
	game.Await(`msg=link to=127.0.0.1:4131`)
	w.run(t, "start", "/wait", windowsPath(levelFile(t, "clicked")))
	game.Await(`msg=riding level=clicked`)

	w.run(t, w.berm, "register", "--remove")
	if registered() {
		t.Error("Berm is still in the registry")
	}
}
