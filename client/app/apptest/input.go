package apptest

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/client/input/phone/phonetest"
	"berm/ui/widget"
)

// Hold puts a key down, or lets it go, from the next frame on.
func (m *Machine) Hold(key ebiten.Key, down bool) {
	m.Devices.Held[key], m.Devices.Pressed[key] = down, down
}

// Tap presses keys one after another.
func (m *Machine) Tap(keys ...ebiten.Key) {
	for _, key := range keys {
		for _, down := range []bool{true, false} {
			m.Hold(key, down)
			m.Frame()
		}
	}
}

// Type has text arrive from the keyboard, all at once.
func (m *Machine) Type(text string) { m.step(widget.Input{Typed: text}) }

// Enter types a line into the field that has the focus, and confirms it.
func (m *Machine) Enter(text string) {
	m.Frame()
	m.Type(text)
	m.Tap(ebiten.KeyEnter)
}

// Pad returns a gamepad, plugging it in if need be.
func (m *Machine) Pad(id ebiten.GamepadID) *input.Pad {
	at := slices.IndexFunc(m.Devices.Pads, func(p input.Pad) bool { return p.ID == id })
	if at < 0 {
		at, m.Devices.Pads = len(m.Devices.Pads), append(m.Devices.Pads, input.Pad{ID: id})
		m.Frame() // a button that is down from the first is taken for stuck
	}
	return &m.Devices.Pads[at]
}

// Press presses a gamepad's buttons one after another.
func (m *Machine) Press(id ebiten.GamepadID, buttons ...input.Button) {
	for _, button := range buttons {
		for _, travel := range []float64{1, 0} {
			m.Pad(id).Travel[button] = travel
			m.Frame()
		}
	}
}

// Focus returns the id of the widget that has the focus.
func (m *Machine) Focus() widget.ID { return m.App.Window.Top().Focus.ID() }

// TabTo moves the focus to the widget with an id.
func (m *Machine) TabTo(id widget.ID) {
	m.t.Helper()
	m.Frame()
	m.Until("the focus on "+string(id), func() bool {
		if m.Focus() != id {
			m.Tap(ebiten.KeyTab)
		}
		return m.Focus() == id
	})
}

// Choose presses the widget with an id, by Tab and Enter.
func (m *Machine) Choose(id widget.ID) {
	m.t.Helper()
	m.TabTo(id)
	m.Tap(ebiten.KeyEnter)
}

// ScanCode has a new phone open the page of the dialog "phone", which must have been opened.
func (m *Machine) ScanCode() *phonetest.Phone {
	m.t.Helper()
	port := m.Network.PhonePort
	return phonetest.Open(m.t, m.App.Window.Devices.Phones.URL(port.Addresses()[0]), port.Dial)
}
