package input

import (
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/locale"
)

// Button is a gamepad's button, trigger or direction of a stick.
type Button int

// The buttons, named as on an Xbox pad. They are in Ebitengine's order up to the sticks.
const (
	ButtonA Button = iota
	ButtonB
	ButtonX
	ButtonY
	ButtonLB
	ButtonRB
	ButtonLT
	ButtonRT
	ButtonBack
	ButtonStart
	ButtonLS
	ButtonRS
	ButtonUp
	ButtonDown
	ButtonLeft
	ButtonRight
	StickLeft
	StickRight
	StickUp
	StickDown
	RightStickLeft
	RightStickRight
	RightStickUp
	RightStickDown
	buttonCount
)

// Buttons that mean the same on every seat.
const (
	PadRetry    = ButtonY
	PadPause    = ButtonStart
	PadPlayers  = ButtonBack
	PadOverview = ButtonRS
	PadRewind   = ButtonLB // only in practice
)

// deadZone is the travel that a worn stick or trigger may show at rest.
const deadZone = 0.15

// Untranslated: the settings' names, and what is printed on a pad.
func buttonNames() [buttonCount]string {
	return [...]string{
		"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS", "Up", "Down", "Left", "Right",
		"StickLeft", "StickRight", "StickUp", "StickDown",
		"RightStickLeft", "RightStickRight", "RightStickUp", "RightStickDown",
	}
}

// String returns the button's name in the settings.
func (b Button) String() string { return buttonNames()[b] }

// Label names the button for a player.
func (b Button) Label(tr *locale.Translator) string {
	if b < ButtonUp {
		return b.String()
	}
	return tr.T([...]locale.Text{
		"gamepad|D-pad up", "gamepad|D-pad down", "gamepad|D-pad left", "gamepad|D-pad right",
		"gamepad|Stick left", "gamepad|Stick right", "gamepad|Stick up", "gamepad|Stick down",
		"gamepad|Right stick left", "gamepad|Right stick right", "gamepad|Right stick up", "gamepad|Right stick down",
	}[b-ButtonUp])
}

func parseButton(name string) (Button, error) {
	names := buttonNames()
	if i := slices.IndexFunc(names[:], func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
		return Button(i), nil
	}
	return 0, locale.Errorf("no gamepad button is called %q; there are %s", name, strings.Join(names[:], ", "))
}

// Pad is one gamepad: how far each button is pressed, from 0 to 1.
type Pad struct {
	ID     ebiten.GamepadID
	Travel [buttonCount]float64
}

func (p Pad) down(b Button) bool { return p.Travel[b] > 0.5 }

// Value returns a button's travel beyond the dead zone, in steps coarse enough
// that a steady hand gives a steady control.
func (p Pad) Value(b Button) float32 {
	const steps, full = 32, 0.95
	return float32(math.Round(steps*min(max(p.Travel[b]-deadZone, 0)/(full-deadZone), 1)) / steps)
}

// findPad returns the pad with that id, or one at rest.
func findPad(pads []Pad, id ebiten.GamepadID) Pad {
	if i := slices.IndexFunc(pads, func(p Pad) bool { return p.ID == id }); i >= 0 {
		return pads[i]
	}
	return Pad{ID: noPad}
}

const noPad ebiten.GamepadID = -1

// readPad takes the buttons and first stick of a pad whose layout is not known
// in the order that it reports them.
func readPad(id ebiten.GamepadID) Pad {
	pad, known := Pad{ID: id}, ebiten.IsStandardGamepadLayoutAvailable(id)
	for button := range StickLeft {
		if known {
			pad.Travel[button] = ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButton(button))
		} else if ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(button)) {
			pad.Travel[button] = 1
		}
	}
	for axis := range 4 {
		var value float64
		if known {
			value = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxis(axis))
		} else if axis < 2 {
			value = ebiten.GamepadAxisValue(id, axis)
		}
		negative := StickLeft + Button(2*axis)
		pad.Travel[negative], pad.Travel[negative+1] = max(-value, 0), max(value, 0)
	}
	return pad
}
