package app_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/client/records"
)

const (
	yes, no, mark, start = input.ButtonA, input.ButtonB, input.ButtonX, input.ButtonStart
	down, right          = input.ButtonDown, input.ButtonRight
)

func TestTwoPressesOfAGamepadRide(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Press(7, yes, yes)
		m.On("ride")
		if m.App.Seats.Input.Device(0) != input.Gamepad || m.FreeRide().Level.Loaded.ID != campaign.Levels()[0] {
			t.Fatalf("seat 1 has device %d, on %s", m.App.Seats.Input.Device(0), m.FreeRide().Level.Loaded.ID)
		}
		from := m.X()
		m.Pad(7).Travel[input.ButtonRT] = 0.6
		m.Pass(2 * time.Second)
		if m.X() < from+1 {
			t.Error("the trigger does not drive")
		}
	})
}

func TestGamepadAloneWorksTheMenus(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		m.On("ride")
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the finish", m.Ride(0).Finished)
		m.Hold(ebiten.KeyArrowUp, false)

		m.Press(0, start)
		m.On("pause")
		m.Press(0, down, yes, mark, no) // choose a level, mark it and leave
		m.On("title")
		if favourites := m.App.Records.History(m.App.Seats.FirstPlayer()).Marks(records.Favourite); len(favourites) != 1 || !favourites["test"] {
			t.Errorf("the favourites are %v", favourites)
		}

		m.Press(0, down, down, right, yes, yes)
		m.On("replay")
		m.Press(0, no, no, down, input.ButtonLeft, yes, down, yes)
		m.On("profile")
		// Q on the on-screen keys, Done, the colours
		m.Press(0, yes, down, yes, down, down, down, right, right, right, right, right, yes, yes)
		m.On("settings")
		m.Press(0, input.ButtonRB, down, down, right, yes)
		m.On("rebind")
		m.Press(0, input.ButtonRB)
		m.On("settings")
		if seat := m.Saved().Seat1; seat.Name != "q" || seat.Pad.Drive != "RB" {
			t.Errorf("seat 1 is saved as %+v", seat)
		}
	})
}

func TestUnpluggedGamepadKeepsItsSeatAndNoOther(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Press(1, start)
		m.Press(2, start, yes, yes)
		m.On("ride")
		m.Devices.Pads = m.Devices.Pads[1:]
		m.Frame()
		if m.App.Seats.Input.Device(0) != input.Unplugged || m.App.Seats.Input.Device(1) != input.Gamepad ||
			len(m.App.Runner.Frame.Targets) != 2 {
			t.Fatalf("the seats have devices %d and %d", m.App.Seats.Input.Device(0), m.App.Seats.Input.Device(1))
		}
		m.Press(3, start)
		if m.App.Seats.Input.Device(0) != input.Gamepad || m.Screen() != "ride" {
			t.Errorf("after a press seat 1 has device %d, on the screen %s", m.App.Seats.Input.Device(0), m.Screen())
		}
	})
}
