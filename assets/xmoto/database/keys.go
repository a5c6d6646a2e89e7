package database

import (
	"fmt"
	"strconv"
	"unicode"
)

// firstWithSDL2 is the version of the database from which codes are SDL 2's, not SDL 1.2's.
const firstWithSDL2 = 37

// Binding is a key or a gamepad's button. Exactly one of the first three fields is set.
type Binding struct {
	// Character is what is printed on a key, in lower case, wherever the keyboard's layout puts it.
	Character rune
	// Key names any other key as web browsers do: ArrowUp, F1, Numpad0.
	Key string
	// Button names a button, trigger or direction of a stick as Berm's settings do.
	Button string
	Ctrl   bool
}

// parseBinding reads a value such as K:99:64. It is false for what Berm cannot bind: the mouse, any modifier
// but Ctrl, and a pad's button under SDL 1.2, whose numbers are the device's own.
func parseBinding(value string, sdl1 bool) (Binding, bool) {
	const ctrl = 64 | 128
	var code, detail int
	var b Binding
	if _, err := fmt.Sscanf(value, "K:%d:%d", &code, &detail); err == nil && detail&^ctrl == 0 {
		b = keyBinding(code, sdl1)
		b.Ctrl = detail != 0
	} else if _, err := fmt.Sscanf(value, "J:%d:", &code); err == nil && !sdl1 {
		b.Button = nth(code, "A", "B", "X", "Y", "Back", "", "Start", "LS", "RS", "LB", "RB", "Up", "Down", "Left", "Right")
	} else if _, err := fmt.Sscanf(value, "A:%d:%d:", &code, &detail); err == nil && !sdl1 {
		b.Button = nth(code, "StickRight", "StickDown", "RightStickRight", "RightStickDown", "LT", "RT")
		if detail < 0 {
			b.Button = nth(code, "StickLeft", "StickUp", "RightStickLeft", "RightStickUp")
		}
	}
	return b, b.Character != 0 || b.Key != "" || b.Button != ""
}

func nth(n int, names ...string) string {
	if n < 0 || n >= len(names) {
		return ""
	}
	return names[n]
}

func keyBinding(code int, sdl1 bool) Binding {
	const sdl2Keys, sdl1Keys = 1 << 30, 256 // where the codes of keys without a character start
	if name := (map[int]string{8: "Backspace", 9: "Tab", 13: "Enter", 27: "Escape", 32: "Space", 127: "Delete"})[code]; name != "" {
		return Binding{Key: name}
	}
	switch {
	case code >= sdl2Keys:
		return Binding{Key: sdl2Key(code - sdl2Keys)}
	case sdl1 && code >= sdl1Keys:
		return Binding{Key: sdl1Key(code)}
	case unicode.IsGraphic(rune(code)):
		return Binding{Character: unicode.ToLower(rune(code))}
	}
	return Binding{}
}

func sdl1Key(code int) string {
	switch {
	case code <= 265:
		return "Numpad" + strconv.Itoa(code-256)
	case code <= 281:
		return nth(code-266, "NumpadDecimal", "NumpadDivide", "NumpadMultiply", "NumpadSubtract", "NumpadAdd", "NumpadEnter", "NumpadEqual",
			"ArrowUp", "ArrowDown", "ArrowRight", "ArrowLeft", "Insert", "Home", "End", "PageUp", "PageDown")
	case code <= 293:
		return "F" + strconv.Itoa(code-281)
	}
	return nth(code-303, "ShiftRight", "ShiftLeft", "ControlRight", "ControlLeft", "AltRight", "AltLeft")
}

func sdl2Key(code int) string {
	switch {
	case code >= 58 && code <= 69:
		return "F" + strconv.Itoa(code-57)
	case code >= 89 && code <= 98:
		return "Numpad" + strconv.Itoa((code-88)%10)
	case code == 99:
		return "NumpadDecimal"
	case code >= 224:
		return nth(code-224, "ControlLeft", "ShiftLeft", "AltLeft", "", "ControlRight", "ShiftRight", "AltRight")
	}
	return nth(code-73, "Insert", "Home", "PageUp", "", "End", "PageDown", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "",
		"NumpadDivide", "NumpadMultiply", "NumpadSubtract", "NumpadAdd", "NumpadEnter")
}
