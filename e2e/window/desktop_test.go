//go:build e2e && linux

package window_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// startUnsized runs the game without --size, on a host that has a display, in a home that is set up already.
func startUnsized(t *testing.T, host harness.Host, home string) *game {
	t.Helper()
	g := &game{t: t, home: home, host: host.With("BERM_HOME=" + home)}
	g.Process = g.host.Start(harness.Binary(t, "berm"), "--verbose")
	g.Await(`msg="first frame"`)
	return g
}

func (g *game) windowID() string {
	return strings.TrimSpace(g.host.Run("xdotool", "search", "--sync", "--onlyvisible", "--class", "Berm"))
}

func (g *game) bounds() image.Rectangle {
	g.t.Helper()
	var id, x, y, width, height int
	geometry := g.host.Run("xdotool", "getwindowgeometry", "--shell", g.windowID())
	if _, err := fmt.Sscanf(geometry, "WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &id, &x, &y, &width, &height); err != nil {
		g.t.Fatal(err)
	}
	return image.Rect(x, y, x+width, y+height)
}

func TestTheWindowFitsASmallScreenAndRemembersItsSize(t *testing.T) {
	t.Parallel()
	host, home := harness.Local(t).WithDisplay(1024, 600), t.TempDir()
	writeSettings(t, home, "")
	g := startUnsized(t, host, home).press(idleKey)
	if got := g.bounds(); !got.In(image.Rect(0, 20, 1024, 560)) {
		t.Errorf("the window is at %v", got)
	}
	host.Xdotool("windowsize", g.windowID(), "701", "503")
	testkit.Eventually(t, "the size is saved", func() bool {
		saved, _ := os.ReadFile(filepath.Join(home, "window.json"))
		return strings.Contains(string(saved), "701")
	})
	g.Kill()
	if got := startUnsized(t, host, home).bounds().Size(); got != image.Pt(701, 503) {
		t.Errorf("the window opens again at %v", got)
	}
}

func TestACrashLeavesALogAndIsToldOfOnce(t *testing.T) {
	t.Parallel()
	host, home := harness.Local(t).WithDisplay(800, 600).With("BERM_PASSWORD=hunter2"), t.TempDir()
	writeSettings(t, home, "")
	crashed := startUnsized(t, host, home)
	if err := syscall.Kill(crashed.Pid(), syscall.SIGABRT); err != nil || crashed.Wait() == nil {
		t.Fatalf("the game did not crash: %v", err)
	}
	next := startUnsized(t, host, home).on("crash")
	log := string(testkit.Must(os.ReadFile(next.last(`msg="earlier failure" log=`))))
	if !strings.Contains(log, "SIGABRT") || !strings.Contains(log, "berm/client/window") || strings.Contains(log, "hunter2") {
		t.Errorf("the log is:\n%s", log)
	}
	if err := next.Stop(); err != nil {
		t.Fatal(err)
	}
	if after := startUnsized(t, host, home); strings.Contains(after.Output(), "earlier failure") {
		t.Error("the crash is told of again")
	}
}

func TestAWindowThatCannotOpenLeavesALog(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	host := harness.Local(t).WithDisplay(640, 480).With("BERM_HOME="+home, "EBITENGINE_GRAPHICS_LIBRARY=metal")
	game := host.Start(harness.Binary(t, "berm"))
	cause := game.Await(`berm: (.+)\n`)[1]
	if game.Wait() == nil {
		t.Error("the game ended as if all were well")
	}
	logs := testkit.Must(filepath.Glob(filepath.Join(home, "logs", "*.log")))
	if len(logs) != 1 || !strings.Contains(string(testkit.Must(os.ReadFile(logs[0]))), cause) {
		t.Errorf("the logs are %v, after:\n%s", logs, game.Output())
	}
}
