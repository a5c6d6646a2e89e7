package phones_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/client/input/phone"
	"berm/client/input/phone/phonetest"
)

// addPhone pauses a ride, seats a phone, and has that lead back to the ride.
func addPhone(m *apptest.Machine) *phonetest.Phone {
	m.On("ride")
	m.Tap(ebiten.KeyEscape)
	m.Choose("add-phone")
	m.On("phone")
	p := m.ScanCode()
	m.Until("the phone's seat", func() bool { return p.View().Seat > 0 })
	p.Tap(phonetest.OK)
	m.On("pause")
	p.Tap(phonetest.Back)
	m.Until("the bike's controls", func() bool { return p.View().Riding })
	return p
}

func TestATouchReachesTheBikeInTheNextFrame(t *testing.T) {
	// The phone's buttons stay what they are labelled, whatever the seat's gamepad is set to.
	home := apptest.NewHome(t, apptest.Named+"seat2.pad.drive = 'X'\n")
	apptest.Play(t, app.Options{Dirs: home, Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		if m.Network.PhonePort != nil {
			t.Fatal("a port is open that nobody has asked for")
		}
		p := addPhone(m)
		if view := p.View(); view.Seat != 2 || view.Name != "Bob" || view.Number != 2 || len(view.Colour) != len("#rrggbb") {
			t.Errorf("the phone shows %+v", view)
		}
		p.Hold(phonetest.Gas, phonetest.Left)
		m.Frame()
		if got := m.App.Seats.Input.Controls(1); got.Drive != 1 || got.Pull != 1 || !m.Ride(1).Started || m.Ride(0).Started {
			t.Errorf("one frame after the touch the controls are %+v, and started is %v", got, m.Ride(1).Started)
		}
	})
}

func TestAQuietPhoneLetsGoAndGetsItsSeatBack(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		p, seats := addPhone(m), m.App.Seats.Input
		p.Hold(phonetest.Gas)
		m.Pass(2 * phone.QuietTime)
		if seats.Controls(1).Drive != 1 {
			t.Error("a steady thumb counts as quiet")
		}
		p.GoQuiet()
		m.Pass(phone.QuietTime + 50*time.Millisecond)
		if seats.Controls(1).Drive != 0 || seats.Device(1) != input.Unplugged {
			t.Errorf("the quiet phone's seat has device %d and controls %+v", seats.Device(1), seats.Controls(1))
		}
		m.Press(0, input.ButtonA) // a gamepad must not take the seat meanwhile
		m.Until("the connection's end", func() bool { return p.Err() != nil })
		p.Connect()
		m.Until("the throttle", func() bool { return seats.Controls(1).Drive == 1 })
	})
}

func TestPhonesTakeAndLeaveSeats(t *testing.T) {
	apptest.Play(t, app.Options{Players: 4}, func(m *apptest.Machine) {
		m.Tap(ebiten.KeyDigit3)
		m.Choose("add-phone")
		first := m.ScanCode()
		m.Until("the seat that was chosen", func() bool { return first.View().Seat == 3 })
		second := m.ScanCode()
		m.Until("the refusal", func() bool { return second.View().Note == "All four seats are taken." })
		first.Tap(phonetest.Leave)
		m.Until("the change", func() bool { return second.View().Seat == 3 && first.View().Seat == 0 })

		m.App.Seats.Input.Toggle(0)
		m.Pass(time.Second)
		if first.View().Seat != 0 {
			t.Error("a phone that has left was seated unasked")
		}
		first.Tap(phonetest.Start)
		m.Until("the seat that was asked for", func() bool { return first.View().Seat == 1 })

		m.Choose("phones-off")
		m.Until("the end of the connections", func() bool { return first.Err() != nil && second.Err() != nil })
		if taken := m.App.Seats.Input.Taken(); len(taken) != 2 {
			t.Errorf("seats %v are still taken", taken)
		}
	})
}
