// Package input turns the keyboard, the mouse, gamepads and phones into seats, bike
// controls and menu input.
package input

import (
	"math"
	"slices"
	"time"

	"berm/client/input/phone"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// KeySet is a set of keys, by physical position.
type KeySet [ebiten.KeyMax + 1]bool

// Snapshot is the state of the keyboard and the gamepads in one frame.
type Snapshot struct {
	Held    KeySet
	Pressed KeySet // went down since the last frame, however briefly
	Pads    []Pad
	Focused bool
}

// Read fills s from the real devices.
func (s *Snapshot) Read() {
	s.Focused = ebiten.IsFocused()
	for key := range ebiten.KeyMax + 1 {
		s.Held[key], s.Pressed[key] = ebiten.IsKeyPressed(key), inpututil.IsKeyJustPressed(key)
	}
	var ids [8]ebiten.GamepadID
	s.Pads = s.Pads[:0]
	for _, id := range ebiten.AppendGamepadIDs(ids[:0]) {
		s.Pads = append(s.Pads, readPad(id))
	}
}

// rollover is how long a typist's finger may stay on one key after the next has gone down.
const rollover = 200 * time.Millisecond

// Auto-repeat in menus.
const (
	repeatDelay  = 350 * time.Millisecond
	repeatPeriod = 60 * time.Millisecond
)

// Devices follows snapshots from frame to frame.
type Devices struct {
	Snapshot
	// Blurred is set in the frame in which the window loses the focus.
	Blurred bool
	// Phones, unless it is nil, adds its phones to the gamepads. PhoneStates is those of this frame.
	Phones      *phone.Server
	PhoneStates []phone.State

	before  []Pad
	filters map[ebiten.GamepadID]*padFilter
	// stale keys have been down since a moment when they were not meant for the game.
	stale KeySet
	// typed keys were down when the typing ended, and are ignored until typedUntil.
	typed      KeySet
	typedUntil time.Duration

	frame      int // counts the snapshots
	now        time.Duration
	latest     KeySet // the last keys to go down, which alone repeat
	nextRepeat time.Duration
	repeating  bool // in this frame
}

// Update takes the next snapshot.
func (d *Devices) Update(now time.Duration, s *Snapshot) {
	d.frame++
	d.Blurred = d.Focused && !s.Focused
	if d.Blurred {
		d.stale = s.Held
	}
	d.before = append(d.before[:0], d.Pads...)
	d.readPads(now, s)
	d.readPhones()
	d.Held, d.Pressed, d.Focused, d.now = s.Held, s.Pressed, s.Focused, now
	for key, stale := range d.stale {
		d.stale[key] = stale && d.Held[key] && !d.Pressed[key]
		d.typed[key] = d.typed[key] && !d.Pressed[key] && now < d.typedUntil
		d.Held[key] = d.Held[key] && !d.stale[key] && !d.typed[key]
	}

	_, _, anyButton := d.AnyButton()
	d.repeating = false
	if d.Pressed != (KeySet{}) || anyButton {
		d.latest, d.nextRepeat = d.Pressed, now+repeatDelay
	} else if now >= d.nextRepeat {
		d.repeating, d.nextRepeat = true, now+repeatPeriod
	}
}

// Swallow hides this frame's presses, and keeps what is held from repeating. So
// the key that opens a menu does not act on it, nor does one that steered a bike.
func (d *Devices) Swallow() {
	d.Pressed, d.before = KeySet{}, append(d.before[:0], d.Pads...)
	d.repeating, d.nextRepeat = false, math.MaxInt64
}

// EndTyping ignores the keys that are down for a moment, since the last letter typed
// may be a seat's throttle. The arrows type nothing, and so count at once.
func (d *Devices) EndTyping() {
	d.typed, d.typedUntil = d.Held, d.now+rollover
	for _, arrow := range [...]ebiten.Key{ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyArrowLeft, ebiten.KeyArrowRight} {
		d.typed[arrow] = false
	}
}

// Touched reports whether any key or button is down.
func (d *Devices) Touched() bool {
	return d.Held != KeySet{} || d.Pressed != KeySet{} || d.PadTouched()
}

// PadTouched reports whether any gamepad or phone is being worked.
func (d *Devices) PadTouched() bool {
	return slices.ContainsFunc(d.Pads, func(pad Pad) bool { return slices.Max(pad.Travel[:]) > deadZone })
}

// Hit reports whether a shortcut was pressed in this frame.
func (d *Devices) Hit(s Shortcut) bool { return d.Pressed[s.Key] && d.command() == s.Ctrl }

// command reports Ctrl, or Cmd on a Mac. With Alt it is AltGr, which types.
func (d *Devices) command() bool {
	return (d.Held[ebiten.KeyControl] || d.Held[ebiten.KeyMeta]) && !d.Held[ebiten.KeyAlt]
}

// AnyShortcut returns the key that was pressed in this frame, modifiers apart.
func (d *Devices) AnyShortcut() (Shortcut, bool) {
	modifiers := []ebiten.Key{ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyMetaLeft, ebiten.KeyMetaRight}
	for key := range ebiten.KeyAlt { // from KeyAlt on, keys stand for either of two
		if d.Pressed[key] && !slices.Contains(modifiers, key) {
			return Shortcut{Key: key, Ctrl: d.command()}, true
		}
	}
	return Shortcut{}, false
}

// PadHit reports whether a gamepad's button was pressed in this frame.
func (d *Devices) PadHit(id ebiten.GamepadID, button Button) bool {
	return findPad(d.Pads, id).down(button) && !findPad(d.before, id).down(button)
}

// AnyPadHit reports whether that button was pressed on any gamepad.
func (d *Devices) AnyPadHit(button Button) bool {
	return slices.ContainsFunc(d.Pads, func(pad Pad) bool { return d.PadHit(pad.ID, button) })
}

// AnyButton returns a gamepad button that was pressed in this frame.
func (d *Devices) AnyButton() (ebiten.GamepadID, Button, bool) {
	for _, pad := range d.Pads {
		for button := range buttonCount {
			if d.PadHit(pad.ID, button) {
				return pad.ID, button, true
			}
		}
	}
	return 0, 0, false
}
