package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/config"
	"berm/ui/locale"
)

// Control is one of a bike's controls.
type Control int

// The controls.
const (
	Drive Control = iota
	Brake
	LeanLeft
	LeanRight
	Turn
	controlCount
)

// Command is what a key that all seats share does.
type Command int

// The commands.
const (
	Retry Command = iota
	Pause
	Players
	Chat
	Console
	Screenshot
	Overview
	ZoomIn
	ZoomOut
	Outlines
	NextLevel
	PreviousLevel
	Guard
	Practice
	Rewind
	Favourite
	Blacklist
	commandCount
)

// Shortcut is a key, with or without Ctrl.
type Shortcut struct {
	Key  ebiten.Key
	Ctrl bool
}

// Escape returns the key that backs out of any menu.
func Escape() Shortcut { return Shortcut{Key: ebiten.KeyEscape} }

const ctrlPrefix = "Ctrl+" // Untranslated: as in the settings

// String returns the shortcut's name in the settings.
func (s Shortcut) String() string { return s.prefix() + s.Key.String() }

func (s Shortcut) prefix() string {
	if s.Ctrl {
		return ctrlPrefix
	}
	return ""
}

func (s Shortcut) worksMenus() bool {
	meaning, _ := menuKey(s.Key)
	return meaning != 0
}

func (s Shortcut) isFunctionKey() bool { return s.Key >= ebiten.KeyF1 && s.Key <= ebiten.KeyF24 }

func parseShortcut(name string) (Shortcut, error) {
	key, ctrl := strings.CutPrefix(strings.ToLower(name), strings.ToLower(ctrlPrefix))
	s := Shortcut{Ctrl: ctrl}
	if s.Key.UnmarshalText([]byte(key)) != nil {
		return s, locale.Errorf("no key is called %q", name)
	}
	return s, nil
}

// Bindings is the settings' keys and buttons, parsed.
type Bindings struct {
	Keys     [config.MaxSeats][controlCount]Shortcut
	Buttons  [config.MaxSeats][controlCount]Button
	Commands [commandCount]Shortcut
}

// Slot is one binding in the settings.
type Slot struct {
	Key   string      // in the settings file, within its table
	Title locale.Text // for the player
	Name  *string     // the key or button
}

// ControlSlots lists a seat's bindings in the order of [Control].
func ControlSlots(c *config.Controls) []Slot {
	return []Slot{
		{"drive", "accelerate|Drive", &c.Drive}, {"brake", "Brake", &c.Brake},
		{"lean_left", "Lean left", &c.LeanLeft}, {"lean_right", "Lean right", &c.LeanRight},
		{"turn", "Turn round", &c.Turn},
	}
}

// CommandSlots lists the shared keys in the order of [Command].
func CommandSlots(k *config.Keys) []Slot {
	return []Slot{
		{"retry", "Retry", &k.Retry}, {"pause", "Pause", &k.Pause}, {"players", "Player list", &k.Players},
		{"chat", "Chat", &k.Chat}, {"console", "Server console", &k.Console}, {"screenshot", "Screenshot", &k.Screenshot},
		{"overview", "The whole level", &k.Overview}, {"zoom_in", "Zoom in", &k.ZoomIn}, {"zoom_out", "Zoom out", &k.ZoomOut},
		{"outlines", "Only what is solid", &k.Outlines},
		{"next_level", "Next level", &k.NextLevel}, {"previous_level", "Previous level", &k.PreviousLevel},
		{"guard", "Guard against restarts", &k.Guard}, {"practice", "Practice", &k.Practice}, {"rewind", "Rewind in practice", &k.Rewind},
		{"favourite", "Favourite level", &k.Favourite}, {"blacklist", "Blacklist the level", &k.Blacklist},
	}
}

// ParseBindings reads the names in the settings. Its error names the setting.
func ParseBindings(settings *config.Game) (Bindings, error) {
	var b Bindings
	for i, seat := range settings.Seats() {
		if err := parseSlots(fmt.Sprintf("seat%d.keys", i+1), ControlSlots(&seat.Keys), b.Keys[i][:], parseShortcut); err != nil {
			return b, err
		}
		if err := parseSlots(fmt.Sprintf("seat%d.pad", i+1), ControlSlots(&seat.Pad), b.Buttons[i][:], parseButton); err != nil {
			return b, err
		}
	}
	err := parseSlots("keys", CommandSlots(&settings.Keys), b.Commands[:], parseShortcut)
	return b, err
}

func parseSlots[T Shortcut | Button](table string, slots []Slot, into []T, parse func(string) (T, error)) error {
	for i, slot := range slots {
		var err error
		into[i], err = parse(*slot.Name)
		if err != nil {
			return config.Invalid(table+"."+slot.Key, "%w", err)
		}
	}
	return nil
}

// givesWay reports whether a command's key is also a seat's, or an earlier command's. The
// keys from Overview on then do nothing, so that their defaults spoil nobody's own choice of keys.
func (b *Bindings) givesWay(command Command) bool {
	key := b.Commands[command]
	steers := func(keys [controlCount]Shortcut) bool { return slices.Contains(keys[:], key) }
	return command >= Overview && (slices.ContainsFunc(b.Keys[:], steers) || slices.Contains(b.Commands[:command], key))
}

// KeyUses names everything that a key is bound to. More than one is a conflict.
func (b *Bindings) KeyUses(tr *locale.Translator, key Shortcut) []string {
	var uses []string
	for seat := range b.Keys {
		for control, slot := range ControlSlots(&config.Controls{}) {
			if b.Keys[seat][control] == key {
				uses = append(uses, tr.T("%s (seat %d)", tr.T(slot.Title), seat+1))
			}
		}
	}
	for command, slot := range CommandSlots(&config.Keys{}) {
		if b.Commands[command] == key {
			uses = append(uses, tr.T(slot.Title))
		}
	}
	return uses
}

// ButtonUses is KeyUses for a seat's gamepad.
func (b *Bindings) ButtonUses(tr *locale.Translator, seat int, button Button) []string {
	var uses []string
	for control, slot := range ControlSlots(&config.Controls{}) {
		if b.Buttons[seat][control] == button {
			uses = append(uses, tr.T(slot.Title))
		}
	}
	for command, fixed := range [...]Button{Retry: PadRetry, Pause: PadPause, Players: PadPlayers} {
		if fixed == button {
			uses = append(uses, tr.T(CommandSlots(&config.Keys{})[command].Title))
		}
	}
	return uses
}
