package desktop

import (
	"context"
	"errors"
	"html"
	"io"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
)

// busTimeout is how long a service of the desktop may take to answer.
const busTimeout = 3 * time.Second

// Alert shows one of the desktop's notifications, which stays until it is dismissed.
func Alert(text string) error {
	const replacesNone, neverExpires = uint32(0), int32(0)
	bus, err := callService("org.freedesktop.Notifications", "/org/freedesktop/Notifications", "Notify",
		"Berm", replacesNone, "berm", "Berm", html.EscapeString(text), []string{}, map[string]dbus.Variant{}, neverExpires)
	if err != nil {
		return err
	}
	return bus.Close()
}

// HasSoundDevice is always true here, where the sound server moves sound from one device to the next.
func HasSoundDevice() bool { return true }

// holdFullSpeed has nothing to do, since Linux does not slow a hidden window's program.
func holdFullSpeed(context.Context) error { return nil }

// holdScreenOn asks both the desktop, which alone counts under Wayland, and the X server, which
// blanks the screen where there is only a window manager. Each request ends with its connection.
func holdScreenOn(ctx context.Context) error {
	bus, busErr := callService("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver", "Inhibit", "Berm", "Playing with a gamepad")
	if busErr == nil {
		defer bus.Close()
	}
	display, displayErr := suspendScreenSaver()
	if displayErr == nil {
		defer display.Close()
	}
	if busErr != nil && displayErr != nil {
		return errors.Join(busErr, displayErr)
	}
	<-ctx.Done()
	return nil
}

// callService calls a method on a new connection to the session's bus, and leaves that open.
func callService(service string, path dbus.ObjectPath, method string, args ...any) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil, err
	}
	defer time.AfterFunc(busTimeout, func() { bus.Close() }).Stop()
	err = bus.Auth(nil)
	if err == nil {
		err = bus.Hello()
	}
	if err == nil {
		err = bus.Object(service, path).Call(service+"."+method, 0, args...).Err
	}
	if err != nil {
		bus.Close()
		return nil, err
	}
	return bus, nil
}

// ConnectToX opens a connection of its own to the display.
func ConnectToX() (*xgb.Conn, error) {
	xgb.Logger.SetOutput(io.Discard) // it reports a display that needs no authority as a problem
	return xgb.NewConn()
}

func suspendScreenSaver() (*xgb.Conn, error) {
	display, err := ConnectToX()
	if err != nil {
		return nil, err
	}
	err = screensaver.Init(display)
	if err == nil {
		err = screensaver.SuspendChecked(display, 1).Check()
	}
	if err != nil {
		display.Close()
		return nil, err
	}
	return display, nil
}
