package input

import (
	"maps"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// restTime is how long an axis must stay in the middle to be taken for a stick that was let go. A pedal only passes through.
const restTime = 250 * time.Millisecond

// padFilter hides what a device reports that no player means. Systems list pedals, throttles and even
// the controllers of LEDs as gamepads, with axes that rest at one end and buttons that are always down.
type padFilter struct {
	seen bool
	used bool // one of its buttons has been pressed
	// ignored controls were not at rest when the device came into use, and have not rested since.
	ignored [buttonCount]bool
	moved   [buttonCount]time.Duration // when each ignored direction's axis was last off the middle
}

// apply follows a device through a frame, and clears what is to be hidden.
func (f *padFilter) apply(now time.Duration, pad *Pad) {
	for button := range StickLeft {
		down := pad.down(button)
		f.used = f.used || f.seen && down && !f.ignored[button]
		if !f.used {
			f.ignored[button] = down
		} else if pad.Travel[button] <= deadZone {
			f.ignored[button] = false
		}
	}
	for way := StickLeft; way < buttonCount; way++ {
		if opposite := way ^ 1; max(pad.Travel[way], pad.Travel[opposite]) > deadZone {
			f.moved[way] = now
		}
		if !f.used {
			f.ignored[way] = pad.Travel[way] > deadZone
		} else if now-f.moved[way] >= restTime {
			f.ignored[way] = false
		}
	}
	f.seen = true
	for button, ignored := range f.ignored {
		if ignored || !f.used {
			pad.Travel[button] = 0
		}
	}
}

// readPads takes this frame's gamepads. Every program can read them, so they are at rest while another has the focus.
func (d *Devices) readPads(now time.Duration, s *Snapshot) {
	if d.filters == nil {
		d.filters = map[ebiten.GamepadID]*padFilter{}
	}
	// The system gives the id of a device that has gone to the next one.
	maps.DeleteFunc(d.filters, func(id ebiten.GamepadID, _ *padFilter) bool { return findPad(s.Pads, id).ID == noPad })
	d.Pads = append(d.Pads[:0], s.Pads...)
	for i := range d.Pads {
		pad := &d.Pads[i]
		if d.filters[pad.ID] == nil {
			d.filters[pad.ID] = &padFilter{}
		}
		d.filters[pad.ID].apply(now, pad)
		if !s.Focused {
			*pad = Pad{ID: pad.ID}
		}
	}
	if s.Focused && !d.Focused { // what is down as the focus comes was pressed for another program
		d.before = append(d.before[:0], d.Pads...)
	}
}
