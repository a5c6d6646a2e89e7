package app_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/app/crashlog"
)

func TestF11AndAltEnterSwitchToTheFullScreenAndBack(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Tap(ebiten.KeyF11)
		m.Until("the full screen is saved", func() bool { return m.App.Window.Fullscreen() && m.Saved().Video.Fullscreen })
		m.Hold(ebiten.KeyAlt, true)
		m.Tap(ebiten.KeyEnter)
		m.Until("the window is saved", func() bool { return !m.App.Window.Fullscreen() && !m.Saved().Video.Fullscreen })
		if m.Screen() != "title" {
			t.Errorf("Enter also led to %s", m.Screen())
		}
	})
}

func TestF11GivesWayToThePlayersOwnUse(t *testing.T) {
	apptest.Play(t, app.Options{Dirs: apptest.NewHome(t, apptest.Named+"keys.screenshot = 'F11'\n")}, func(m *apptest.Machine) {
		m.Tap(ebiten.KeyF11)
		if m.App.Window.Fullscreen() {
			t.Error("the screenshot's key went to the full screen")
		}
	})
}

func TestAGamepadDoesNothingToAWindowInTheBackground(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Devices.Focused = false
		m.Press(0, start, yes, yes)
		m.Pass(time.Second)
		if m.Screen() != "title" || len(m.App.Seats.Input.Taken()) > 0 {
			t.Errorf("on the screen %s, with the seats %v", m.Screen(), m.App.Seats.Input.Taken())
		}
	})
}

func TestACrashIsToldOfWithoutHoldingUpARide(t *testing.T) {
	for _, test := range []struct {
		earlier       crashlog.Report
		level, screen string
	}{
		{crashlog.Report{Opened: true}, "", "crash"},
		{crashlog.Report{Opened: true, Error: "device lost"}, "", "crash"},
		{crashlog.Report{Error: "no such level"}, "", "title"},
		{crashlog.Report{Opened: true}, apptest.LevelFile(t, apptest.Sprint()), "ride"},
	} {
		test.earlier.Path = "/logs/1.log"
		apptest.Play(t, app.Options{Level: test.level, CrashLog: &crashlog.Log{Earlier: &test.earlier}}, func(m *apptest.Machine) {
			m.Logs(test.earlier.Path)
			m.On(test.screen)
			if test.screen == "crash" {
				m.Tap(ebiten.KeyEnter)
				m.On("title")
			}
		})
	}
}
