package script

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

// Action is one of a rider's controls, as scripts name it.
type Action string

// The actions.
const (
	Drive       Action = "Drive"
	Brake       Action = "Brake"
	PullBack    Action = "PullBack"    // lean left
	PushForward Action = "PushForward" // lean right
	ChangeDir   Action = "ChangeDir"
)

// Keys returns the label of the key that a player, from 0, has for an action.
type Keys func(action Action, player int) string

// Hook is a key that a script listens for: the one that Player has for Action,
// if Action is set, and otherwise Key.
type Hook struct {
	// Key is a character in lower case, or "space", "enter", "tab", "backspace",
	// "up", "down", "left", "right", "mouse1", "mouse2" and so on. It is empty for
	// an input that Berm cannot name.
	Key    string
	Action Action
	Player int

	function string
}

// IsMouse reports whether h is for a mouse button.
func (h Hook) IsMouse() bool { return strings.HasPrefix(h.Key, "mouse") }

// actionPrefix starts the descriptor that stands for whatever key an action has.
const actionPrefix = "A"

// KeyHooks returns the hooks in the order in which the script set them.
func (s *Script) KeyHooks() []Hook { return s.hooks }

// PressKeyHook calls the function of a hook.
func (s *Script) PressKeyHook(i int) error {
	if i < 0 || i >= len(s.hooks) {
		return nil
	}
	return s.call(s.box.L.G.Global, s.hooks[i].function)
}

func (s *Script) setKeyHook(a args) int {
	hook, ok := parseHook(a.text())
	if !ok {
		a.l.ArgError(a.read, "it is not a key")
	}
	hook.function = a.text()
	if len(s.hooks) < MaxKeyHooks {
		s.hooks = append(s.hooks, hook)
	}
	return 0
}

func parseHook(key string) (Hook, bool) {
	if utf8.RuneCountInString(key) == 1 {
		character, _ := utf8.DecodeRuneInString(key)
		return Hook{Key: keyName(int(character))}, true
	}
	device, rest, found := strings.Cut(key, ":")
	switch device {
	case actionPrefix:
		action, player, ok := parseAction(rest)
		return Hook{Action: action, Player: player}, ok
	case "M":
		return Hook{Key: "mouse" + rest}, found
	case "K":
		digits, _, _ := strings.Cut(rest, ":")
		code, err := strconv.Atoi(digits)
		return Hook{Key: keyName(code)}, err == nil
	}
	return Hook{}, found // one of the forms for a joystick
}

// keyName names a key code of SDL 1 or 2. That of a printable key is its character.
func keyName(code int) string {
	const sdl2 = 1 << 30
	switch code {
	case ' ':
		return "space"
	case '\r':
		return "enter"
	case '\t':
		return "tab"
	case '\b':
		return "backspace"
	case 273, sdl2 + 82:
		return "up"
	case 274, sdl2 + 81:
		return "down"
	case 275, sdl2 + 79:
		return "right"
	case 276, sdl2 + 80:
		return "left"
	}
	if code < 0 || code > unicode.MaxRune || !unicode.IsPrint(rune(code)) {
		return ""
	}
	return string(unicode.ToLower(rune(code)))
}

// parseAction reads "Drive", or "Drive 2" for the second player.
func parseAction(text string) (action Action, player int, ok bool) {
	name, number, numbered := strings.Cut(text, " ")
	if numbered {
		if len(number) != 1 || number < "2" || number > "4" {
			return "", 0, false
		}
		player = int(number[0] - '1')
	}
	action = Action(name)
	switch action {
	case Drive, Brake, PullBack, PushForward, ChangeDir:
		return action, player, true
	}
	return "", 0, false
}

func (s *Script) keyByAction(a args) int {
	action, player, ok := parseAction(a.text())
	switch {
	case !ok:
		return a.giveValue(lua.LString("?"))
	case s.Keys == nil:
		return a.giveValue(lua.LString(action))
	}
	return a.giveValue(lua.LString(s.Keys(action, player)))
}

func keyByActionTech(a args) int {
	text := a.text()
	if _, _, ok := parseAction(text); !ok {
		return a.giveValue(lua.LString("?"))
	}
	return a.giveValue(lua.LString(actionPrefix + ":" + text))
}
