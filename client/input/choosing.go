package input

import "github.com/hajimehoshi/ebiten/v2"

// PadChoose asks, in the menus, to change who rides in a gamepad's seat.
const PadChoose = ButtonY

// Choosing returns the seat whose player is to be changed: by the key with its number, or its gamepad's button.
func (s *Seats) Choosing() (index int, asked bool) {
	for i := range s.seats {
		if s.devices.Hit(Shortcut{Key: ebiten.KeyDigit1 + ebiten.Key(i)}) && !s.Typing || s.devices.PadHit(s.pad(i).ID, PadChoose) {
			return i, true
		}
	}
	return 0, false
}
