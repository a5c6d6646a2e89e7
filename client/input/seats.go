package input

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/config"
	"berm/game/bike"
)

// Device is what a seat is steered with.
type Device uint8

// The devices.
const (
	Nobody Device = iota
	Keyboard
	Gamepad
	Unplugged // free, but kept in the ride until its gamepad comes back
)

type seat struct {
	device Device
	pad    ebiten.GamepadID
	pedals bike.Pedals
	hooked hookedKeys
}

// Seats knows who sits where, and reads their controls. A seat's keys work
// whatever its device.
type Seats struct {
	Bindings Bindings
	// Typing gives the keyboard to a text field, and leaves the bikes only their gamepads.
	Typing bool

	devices *Devices
	labels  *Labels
	seats   [config.MaxSeats]seat
}

// NewSeats returns empty seats, which still need their Bindings.
func NewSeats(devices *Devices, labels *Labels) *Seats {
	return &Seats{devices: devices, labels: labels}
}

// Device returns what steers a seat.
func (s *Seats) Device(index int) Device { return s.seats[index].device }

// Taken returns the numbers, from 0, of the seats that have a rider.
func (s *Seats) Taken() []int {
	taken := make([]int, 0, config.MaxSeats)
	for i := range s.seats {
		if s.seats[i].device != Nobody {
			taken = append(taken, i)
		}
	}
	return taken
}

// Toggle gives an empty seat to the keyboard, and empties any other.
func (s *Seats) Toggle(index int) {
	if s.seats[index].device == Nobody {
		s.seats[index] = seat{device: Keyboard}
	} else {
		s.seats[index] = seat{}
	}
}

// EnsureRider seats whoever has just started a ride with all seats empty.
func (s *Seats) EnsureRider() {
	if len(s.Taken()) > 0 {
		return
	}
	s.seats[0] = seat{device: Keyboard}
	for _, pad := range s.devices.Pads {
		if pad.down(ButtonA) {
			s.seats[0] = seat{device: Gamepad, pad: pad.ID}
		}
	}
}

// FollowPads frees the seat of a gamepad that has gone, and gives such a seat
// to a gamepad without one on which a button is pressed. It reports the latter.
func (s *Seats) FollowPads() (reclaimed bool) {
	for i := range s.seats {
		if s.IsPhone(i) {
			s.followPhone(i)
		} else if s.seats[i].device == Gamepad && s.pad(i).ID == noPad {
			s.seats[i] = seat{device: Unplugged}
		}
	}
	id, button, pressed := s.devices.AnyButton()
	return pressed && button < StickLeft && !isPhone(id) && s.seatOf(id) < 0 && s.give(id, Unplugged)
}

// JoinAndLeave lets players take and leave seats: each seat by its Turn key, a
// gamepad by Start and Back. It reports whether anyone did.
func (s *Seats) JoinAndLeave() (changed bool) {
	for i := range s.seats {
		if key, ok := s.joinKey(i); ok && !s.Typing && s.devices.Hit(key) {
			s.Toggle(i)
			changed = true
		}
	}
	for _, pad := range s.devices.Pads {
		switch at := s.seatOf(pad.ID); {
		case at < 0 && !isPhone(pad.ID) && s.devices.PadHit(pad.ID, ButtonStart):
			changed = s.give(pad.ID, Nobody) || changed
		case at >= 0 && s.devices.PadHit(pad.ID, ButtonBack):
			s.seats[at], changed = seat{}, true
		}
	}
	return changed
}

// joinKey returns a seat's Turn key or, if the menus need that, another of its keys.
func (s *Seats) joinKey(index int) (Shortcut, bool) {
	for _, control := range [...]Control{Turn, Drive, Brake, LeanLeft, LeanRight} {
		if key := s.Bindings.Keys[index][control]; !key.worksMenus() {
			return key, true
		}
	}
	return Shortcut{}, false
}

// give seats a gamepad on the first seat that is in a given state, and not kept for a phone.
func (s *Seats) give(id ebiten.GamepadID, state Device) bool {
	at := slices.IndexFunc(s.seats[:], func(t seat) bool { return t.device == state && !isPhone(t.pad) })
	if at >= 0 {
		s.seats[at] = seat{device: Gamepad, pad: id}
	}
	return at >= 0
}

func (s *Seats) seatOf(id ebiten.GamepadID) int {
	return slices.IndexFunc(s.seats[:], func(t seat) bool { return t.device == Gamepad && t.pad == id })
}

func (s *Seats) pad(index int) Pad {
	if s.seats[index].device != Gamepad {
		return Pad{ID: noPad}
	}
	return findPad(s.devices.Pads, s.seats[index].pad)
}

// Controls returns what a seat's rider is asking for in this frame.
func (s *Seats) Controls(index int) bike.Controls {
	pad, keys, buttons := s.pad(index), s.Bindings.Keys[index], s.buttons(index)
	value := func(control Control) float32 {
		if s.devices.Held[keys[control].Key] && !s.Typing {
			return 1
		}
		return pad.Value(buttons[control])
	}
	pedals := &s.seats[index].pedals
	pedals.SetThrottle(value(Drive))
	pedals.SetBrake(value(Brake))
	return bike.Controls{
		Drive: pedals.Drive(),
		Pull:  value(LeanLeft) - value(LeanRight),
		Turn:  s.ControlHit(index, Turn),
	}
}

// ControlHit reports whether a seat's key or button for a control was pressed in this frame.
func (s *Seats) ControlHit(index int, control Control) bool {
	return s.devices.Pressed[s.Bindings.Keys[index][control].Key] && !s.Typing ||
		s.devices.PadHit(s.pad(index).ID, s.buttons(index)[control])
}

// AnyControlHit reports whether a seat has pressed any of its controls in this frame.
func (s *Seats) AnyControlHit(index int) bool {
	for control := range controlCount {
		if s.ControlHit(index, control) {
			return true
		}
	}
	return false
}

// Rewinds reports whether a seat is holding the key or button that rewinds a practice ride.
func (s *Seats) Rewinds(index int) bool {
	if s.seats[index].device == Gamepad {
		return s.pad(index).down(PadRewind)
	}
	return s.Held(Rewind) && !s.Typing && !s.Bindings.givesWay(Rewind)
}

// PadRetry reports whether a seat's own retry button was pressed, and is held.
func (s *Seats) PadRetry(index int) (pressed, held bool) {
	pad := s.pad(index)
	return s.devices.PadHit(pad.ID, PadRetry), pad.down(PadRetry)
}

// Hit reports whether a shared key, or a gamepad's button for it, was pressed.
func (s *Seats) Hit(command Command) bool {
	key := s.Bindings.Commands[command]
	return s.devices.Hit(key) && (!s.Typing || key.isFunctionKey()) && !s.Bindings.givesWay(command) ||
		command == Pause && s.devices.AnyPadHit(PadPause) ||
		command == Players && s.devices.AnyPadHit(PadPlayers)
}

// HitInMenu is Hit for where a menu has the keys: it leaves out those that work one.
func (s *Seats) HitInMenu(command Command) bool {
	key := s.Bindings.Commands[command]
	forMenu := key.worksMenus() && s.devices.Hit(key)
	return s.Hit(command) && !forMenu
}

// Held reports whether a shared key is down.
func (s *Seats) Held(command Command) bool { return s.devices.Held[s.Bindings.Commands[command].Key] }
