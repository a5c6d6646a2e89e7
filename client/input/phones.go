package input

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input/phone"
	"berm/ui/locale"
)

// A phone is a gamepad whose id is below noPad, where the system has none. Its page labels the buttons, so they cannot be rebound.

func phoneButtons() [controlCount]Button {
	return [...]Button{Drive: ButtonRT, Brake: ButtonLT, LeanLeft: StickLeft, LeanRight: StickRight, Turn: ButtonA}
}

// phoneLabel returns what the page calls a control.
func phoneLabel(control Control) locale.Text {
	return [...]locale.Text{Drive: phone.Gas, Brake: phone.Stop, LeanLeft: phone.Left, LeanRight: phone.Right, Turn: phone.Flip}[control]
}

// PhoneButtonNames returns the buttons for [phone.Serve].
func PhoneButtonNames() []string {
	names := buttonNames()
	return names[:]
}

// PhonePad returns the id of the gamepad that the phone with an id is.
func PhonePad(id int) ebiten.GamepadID { return noPad - ebiten.GamepadID(id) }

func isPhone(id ebiten.GamepadID) bool { return id < noPad }

// readPhones adds the phones to this frame's gamepads.
func (d *Devices) readPhones() {
	d.PhoneStates = d.PhoneStates[:0]
	if d.Phones == nil {
		return
	}
	d.PhoneStates = d.Phones.Read(d.PhoneStates)
	for _, state := range d.PhoneStates {
		pad := Pad{ID: PhonePad(state.ID)}
		for button := range buttonCount {
			pad.Travel[button] = float64(state.Down >> button & 1)
		}
		d.Pads = append(d.Pads, pad)
	}
}

// IsPhone reports whether a seat belongs to a phone. Its device is then Gamepad, or Unplugged while the phone is quiet.
func (s *Seats) IsPhone(index int) bool { return isPhone(s.seats[index].pad) }

// buttons returns what a seat's gamepad rides with.
func (s *Seats) buttons(index int) [controlCount]Button {
	if s.IsPhone(index) {
		return phoneButtons()
	}
	return s.Bindings.Buttons[index]
}

// PhoneSeat returns the seat of a phone that is not quiet.
func (s *Seats) PhoneSeat(id int) (index int, seated bool) {
	index = s.seatOf(PhonePad(id))
	return index, index >= 0
}

// SeatForPhone returns the seat that one more phone would get: a free one, or else one whose device has gone.
func (s *Seats) SeatForPhone() (index int, found bool) {
	for _, state := range []Device{Nobody, Unplugged} {
		if at := slices.IndexFunc(s.seats[:], func(t seat) bool { return t.device == state }); at >= 0 {
			return at, true
		}
	}
	return 0, false
}

// SeatPhone gives a seat to a phone, in place of any device that it had.
func (s *Seats) SeatPhone(index, id int) { s.seats[index] = seat{device: Gamepad, pad: PhonePad(id)} }

// UnseatPhones frees the seats of all phones.
func (s *Seats) UnseatPhones() {
	for i := range s.seats {
		if s.IsPhone(i) {
			s.seats[i] = seat{}
		}
	}
}

// followPhone keeps a seat for its phone while that is quiet.
func (s *Seats) followPhone(index int) {
	s.seats[index].device = Gamepad
	if s.pad(index).ID == noPad {
		s.seats[index].device = Unplugged
	}
}

// PhoneKeys returns the buttons that a seat's phone needs for the keys of its level's script.
func (s *Seats) PhoneKeys(index int) (keys [phone.MaxKeys]phone.Key) {
	hints := s.HookHints(index)
	for nth, hint := range hints[:min(len(hints), len(keys))] {
		keys[nth] = phone.Key{Button: s.spareButtons(index)[nth].String(), Label: hint.Meaning}
	}
	return keys
}
