package input

import (
	"log/slog"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"berm/ui/paint"
	"berm/ui/widget"
)

// Menu gathers each frame's input for the widgets.
type Menu struct {
	devices *Devices
	labels  *Labels

	text        *textReader
	pointer     paint.Point
	pointerSeen bool
	composing   bool // the keys belong to the input method
}

// NewMenu returns a reader of menu input.
func NewMenu(devices *Devices, labels *Labels, log *slog.Logger) *Menu {
	return &Menu{devices: devices, labels: labels, text: newTextReader(log)}
}

// Read returns this frame's pointer and text, given what the last frame's widgets asked for.
func (m *Menu) Read(canvas *paint.Canvas, last widget.Feedback) widget.Input {
	pointer := canvas.Units(ebiten.CursorPositionF())
	in := widget.Input{
		Pointer: pointer,
		Moved:   m.pointerSeen && pointer != m.pointer,
		Click:   inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Held:    ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
	}
	in.Secondary = ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	// A pointer that merely lies where the window opens must not take the focus.
	m.pointer, m.pointerSeen = pointer, ebiten.Tick() > 2
	_, in.Wheel = ebiten.Wheel()
	m.composing = false
	if !last.Editing {
		m.text.stop()
		return in
	}

	wasComposing := m.text.composed != ""
	in.Typed, in.Composed = m.text.read(canvas.Pixels(last.Caret))
	m.composing = wasComposing || in.Composed != ""
	return in
}

// AddKeys completes a frame's input with what the keyboard asks for, and the gamepads if they may.
func (m *Menu) AddKeys(in widget.Input, pads bool) widget.Input {
	d := m.devices
	in.Now, in.Extend, in.ByWord = d.now, d.Held[ebiten.KeyShift], d.command()
	if runtime.GOOS == "darwin" { // where Option with an arrow moves by words
		in.ByWord = in.ByWord || d.Held[ebiten.KeyAlt]
	}
	if pad := d.padKeys(); pads && pad != 0 {
		in.Keys, in.FromPad = pad, true
	} else if !m.composing {
		in.Keys = m.keyboardKeys()
	}
	return in
}

func (m *Menu) keyboardKeys() widget.Keys {
	d := m.devices
	var keys widget.Keys
	for key := range ebiten.KeyMax + 1 {
		meaning, repeats := menuKey(key)
		if d.Pressed[key] && d.command() {
			meaning |= m.editingShortcut(key)
		}
		if d.Pressed[key] || repeats && d.repeating && d.latest[key] && d.Held[key] {
			keys |= meaning
		}
	}
	if keys&widget.Next != 0 && d.Held[ebiten.KeyShift] {
		keys ^= widget.Next | widget.Previous
	}
	return keys
}

func (m *Menu) editingShortcut(key ebiten.Key) widget.Keys {
	letter := m.labels.Letter(key)
	return map[string]widget.Keys{"A": widget.SelectAll, "C": widget.Copy, "X": widget.Cut, "V": widget.Paste}[letter]
}

func menuKey(key ebiten.Key) (meaning widget.Keys, repeats bool) {
	switch key {
	case ebiten.KeyArrowUp:
		return widget.Up, true
	case ebiten.KeyArrowDown:
		return widget.Down, true
	case ebiten.KeyArrowLeft:
		return widget.Left, true
	case ebiten.KeyArrowRight:
		return widget.Right, true
	case ebiten.KeyPageUp:
		return widget.PageUp, true
	case ebiten.KeyPageDown:
		return widget.PageDown, true
	case ebiten.KeyBackspace:
		return widget.Backspace, true
	case ebiten.KeyDelete:
		return widget.Delete, true
	case ebiten.KeyTab:
		return widget.Next, false
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter:
		return widget.Confirm, false
	case ebiten.KeyEscape:
		return widget.Back, false
	case ebiten.KeyHome:
		return widget.Home, false
	case ebiten.KeyEnd:
		return widget.End, false
	case ebiten.KeyF2:
		return widget.Mark, false
	case ebiten.KeyF3:
		return widget.Details, false
	case ebiten.KeyF4:
		return widget.Filter, false
	}
	return 0, false
}

func (d *Devices) padKeys() widget.Keys {
	const repeating = widget.Up | widget.Down | widget.Left | widget.Right
	meanings := [buttonCount]widget.Keys{
		ButtonA: widget.Confirm, ButtonB: widget.Back, ButtonX: widget.Mark,
		ButtonLB: widget.PageUp, ButtonRB: widget.PageDown, ButtonRT: widget.Details, ButtonLT: widget.Filter,
		ButtonUp: widget.Up, ButtonDown: widget.Down, ButtonLeft: widget.Left, ButtonRight: widget.Right,
		StickUp: widget.Up, StickDown: widget.Down, StickLeft: widget.Left, StickRight: widget.Right,
	}
	var keys widget.Keys
	for _, pad := range d.Pads {
		for button := range buttonCount {
			if d.PadHit(pad.ID, button) {
				keys |= meanings[button]
			} else if d.repeating && pad.down(button) {
				keys |= meanings[button] & repeating
			}
		}
	}
	return keys
}
