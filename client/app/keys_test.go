package app_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/client/window"
	"berm/config"
)

func TestSteeringDoesNotRunOnIntoAMenu(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		m.On("ride")
		m.Hold(ebiten.KeyArrowUp, true)
		m.Hold(ebiten.KeyArrowRight, true)
		m.Pad(0).Travel[input.StickDown] = 1
		m.Frame()
		m.Tap(ebiten.KeyEscape)
		m.Pass(time.Second)
		if m.Focus() != "resume" {
			t.Errorf("held keys have moved the focus to %q", m.Focus())
		}
		m.Tap(ebiten.KeyEscape)
		if m.Screen() != "ride" || m.App.Seats.Input.Controls(0).Drive != 1 {
			t.Errorf("on the screen %s the held throttle gives %v", m.Screen(), m.App.Seats.Input.Controls(0))
		}
	})
}

func TestMenusWorkWhateverIsBoundToEnter(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		m.On("ride")
		m.App.Prefs.Change(func(s *config.Game) { s.Keys.Pause, s.Seat2.Keys.Turn = "Enter", "Enter" })
		m.Tap(ebiten.KeyEnter)
		m.On("pause")
		m.Tap(ebiten.KeyEnter)
		if m.Screen() != "ride" || len(m.App.Seats.Input.Taken()) != 1 {
			t.Fatalf("Resume led to the screen %s, with the seats %v", m.Screen(), m.App.Seats.Input.Taken())
		}
		m.Tap(ebiten.KeyEnter, ebiten.KeyA)
		if len(m.App.Seats.Input.Taken()) != 2 {
			t.Error("the second seat has no key to join by")
		}
	})
}

func TestTwoKeysInOneFrameCloseOneScreen(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.App.Window.Tell("News", "Nothing")
		m.Frame()
		m.Hold(ebiten.KeyEnter, true)
		m.Tap(ebiten.KeyEscape)
		m.On("title")
	})
}

func TestOnScreenKeysCloseWithTheirField(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		asked := m.App.Window.Ask(window.Question{Title: "Name"}, nil)
		m.Frame()
		m.Press(0, yes)
		m.App.Window.Remove(asked)
		m.Frame()
		m.Press(0, yes)
		m.On("campaign")
	})
}

func TestLosingTheFocusReleasesKeys(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		m.On("ride")
		m.Hold(ebiten.KeyArrowUp, true)
		m.Frame()
		m.Devices.Focused = false
		m.Frame()
		if m.App.Seats.Input.Controls(0).Drive != 0 {
			t.Error("the throttle is still open")
		}
	})
}
