//go:build e2e && linux

package window_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"berm/client/window/desktop"
	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// services stands in for those of a desktop.
type services struct {
	inhibitors chan dbus.Sender
	messages   chan string
}

func (s services) Inhibit(caller dbus.Sender, _, _ string) (uint32, *dbus.Error) {
	s.inhibitors <- caller
	return 1, nil
}

func (s services) Notify(_ string, _ uint32, _, _, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	s.messages <- body
	return 1, nil
}

// serveDesktop gives this test a session bus of its own and no display.
func serveDesktop(t *testing.T) (*dbus.Conn, services) {
	harness.Require(t, "dbus-daemon")
	address := "unix:path=" + filepath.Join(t.TempDir(), "bus")
	harness.Local(t).Start("dbus-daemon", "--session", "--print-address", "--address", address).Await("guid=")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	t.Setenv("DISPLAY", "")
	bus, s := testkit.Must(dbus.Connect(address)), services{make(chan dbus.Sender, 1), make(chan string, 1)}
	t.Cleanup(func() { bus.Close() })
	for _, name := range []string{"org.freedesktop.ScreenSaver", "org.freedesktop.Notifications"} {
		if err := bus.Export(s, dbus.ObjectPath("/"+strings.ReplaceAll(name, ".", "/")), name); err != nil {
			t.Fatal(err)
		}
		testkit.Must(bus.RequestName(name, 0))
	}
	return bus, s
}

func TestTheScreenSaverIsInhibitedUntilTheRequestEnds(t *testing.T) {
	bus, s := serveDesktop(t)
	request := desktop.ScreenOn(slog.Default())
	request.Set(true)
	testkit.Eventually(t, "the screen saver is inhibited", func() bool { return len(s.inhibitors) > 0 })
	caller := string(<-s.inhibitors)
	connected := func() bool { return bus.BusObject().Call("org.freedesktop.DBus.GetNameOwner", 0, caller).Err == nil }
	if !connected() {
		t.Error("the request has ended at once")
	}
	request.Set(false)
	testkit.Eventually(t, "the request ends", func() bool { return !connected() })
}

func TestAFailureToStartFromALauncherIsShown(t *testing.T) {
	_, s := serveDesktop(t)
	host := harness.Local(t).With("DBUS_SESSION_BUS_ADDRESS=" + os.Getenv("DBUS_SESSION_BUS_ADDRESS"))
	game := host.Command(harness.Binary(t, "berm"), "<b>.lvl") // its standard error is /dev/null
	if game.Run() == nil || len(s.messages) == 0 {
		t.Fatal("the game did not fail, or did not say so")
	}
	if message := <-s.messages; !strings.Contains(message, "&lt;b&gt;.lvl") || !strings.Contains(message, "/logs/") {
		t.Errorf("the notification is %q", message)
	}
}
