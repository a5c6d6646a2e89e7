package input

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/locale"
)

// labelLife is how soon a change of keyboard layout shows.
const labelLife = 2 * time.Second

// Labels names keys as the current keyboard layout prints them. It remembers
// the answers, since each is a call to the main thread.
type Labels struct {
	*locale.Translator
	// Layout returns the character on a key, or "". If it is nil, the system is asked.
	Layout func(ebiten.Key) string

	known   map[ebiten.Key]string
	expires time.Time
}

// Name returns what a player calls a shortcut.
func (l *Labels) Name(s Shortcut) string {
	name := l.Of(Shortcut{Key: s.Key})
	if word := keyWord(s.Key); word != "" {
		name = l.T(word)
	} else if rest, ok := strings.CutPrefix(name, numpad); ok {
		name = l.T("key|Numpad%s", rest)
	}
	if s.Ctrl {
		return l.T("key|Ctrl+%s", name)
	}
	return name
}

const numpad = "Numpad" // Untranslated: Ebitengine's name

// keyWord returns the name of a key that has no character on it, if that is a word.
func keyWord(key ebiten.Key) locale.Text {
	return [ebiten.KeyMax + 1]locale.Text{
		ebiten.KeyArrowUp: "key|Up", ebiten.KeyArrowDown: "key|Down", ebiten.KeyArrowLeft: "key|Left", ebiten.KeyArrowRight: "key|Right",
		ebiten.KeySpace: "key|Space", ebiten.KeyEnter: "key|Enter", ebiten.KeyEscape: "key|Esc", ebiten.KeyTab: "key|Tab",
		ebiten.KeyBackspace: "key|Backspace", ebiten.KeyDelete: "key|Del", ebiten.KeyInsert: "key|Insert",
		ebiten.KeyHome: "key|Home", ebiten.KeyEnd: "key|End", ebiten.KeyPageUp: "key|PageUp", ebiten.KeyPageDown: "key|PageDown",
		ebiten.KeyShiftLeft: "key|Left Shift", ebiten.KeyShiftRight: "key|Right Shift",
		ebiten.KeyControlLeft: "key|Left Ctrl", ebiten.KeyControlRight: "key|Right Ctrl",
	}[key]
}

// Of returns a shortcut's label in English.
//
// Untranslated: scripts and shortcuts go by these.
func (l *Labels) Of(s Shortcut) string {
	if now := time.Now(); now.After(l.expires) {
		l.known, l.expires = map[ebiten.Key]string{}, now.Add(labelLife)
	}
	label, ok := l.known[s.Key]
	if !ok {
		label = strings.ToUpper(strings.TrimSpace(l.character(s.Key)))
		if name := s.Key.String(); label == "" || strings.HasPrefix(name, numpad) {
			label = strings.NewReplacer("Arrow", "", "Escape", "Esc", "Digit", "").Replace(name)
		}
		l.known[s.Key] = label
	}
	return s.prefix() + label
}

// Letter returns what a shortcut goes by: a key's letter or, on a layout such as Russian that has no Latin ones, its position.
func (l *Labels) Letter(key ebiten.Key) string {
	if letter := l.Of(Shortcut{Key: key}); len(letter) == 1 {
		return letter
	}
	return key.String()
}

func (l *Labels) character(key ebiten.Key) string {
	if l.Layout == nil {
		return ebiten.KeyName(key)
	}
	return l.Layout(key)
}

// KeyWith returns the key of the main block that has a character on it, or false if there is none.
func (l *Labels) KeyWith(character rune) (ebiten.Key, bool) {
	for key := range ebiten.KeyMax + 1 {
		if !strings.HasPrefix(key.String(), numpad) && l.means(key, string(character)) {
			return key, true
		}
	}
	return 0, false
}

// means reports whether a key is the one that a level's script calls name. That is the key with
// that label or, on a layout without one, the key in its place on a US keyboard: a Russian layout
// has no H, and a French one has its digits only with Shift.
func (l *Labels) means(key ebiten.Key, name string) bool {
	labelled := func(key ebiten.Key) bool {
		return strings.EqualFold(strings.TrimPrefix(l.Of(Shortcut{Key: key}), numpad), name)
	}
	if labelled(key) {
		return true
	}
	if utf8.RuneCountInString(name) != 1 || !strings.Contains(usCharacters(key), name) {
		return false
	}
	for other := range ebiten.KeyMax + 1 {
		if usCharacters(other) != "" && labelled(other) {
			return false
		}
	}
	return true
}

// usCharacters returns what a key types on a US keyboard, with and without Shift. Letters are in lower case only.
func usCharacters(key ebiten.Key) string {
	switch {
	case key >= ebiten.KeyA && key <= ebiten.KeyZ:
		return strings.ToLower(key.String())
	case key >= ebiten.KeyDigit0 && key <= ebiten.KeyDigit9:
		return [...]string{"0)", "1!", "2@", "3#", "4$", "5%", "6^", "7&", "8*", "9("}[key-ebiten.KeyDigit0]
	}
	return map[ebiten.Key]string{
		ebiten.KeyBackquote: "`~", ebiten.KeyMinus: "-_", ebiten.KeyEqual: "=+",
		ebiten.KeyBracketLeft: "[{", ebiten.KeyBracketRight: "]}", ebiten.KeyBackslash: `\|`,
		ebiten.KeySemicolon: ";:", ebiten.KeyQuote: `'"`, ebiten.KeyComma: ",<", ebiten.KeyPeriod: ".>", ebiten.KeySlash: "/?",
	}[key]
}
