package importer

import (
	"fmt"
	"regexp"
	"slices"

	"berm/assets/xmoto/database"
	"berm/client/input"
	"berm/config"
)

var languageCode = regexp.MustCompile(`^[a-z]{2,3}([_@-][A-Za-z0-9]{2,8}){0,2}$`)

// controlNames are X-Moto's for a bike's controls, in the order of [input.Control]. Each is followed by the seat's number.
func controlNames() []string {
	return []string{"KeyDrive", "KeyBrake", "KeyFlipLeft", "KeyFlipRight", "KeyChangeDir"}
}

// xmotoKey is what X-Moto calls a binding. For a key that all seats share, it also has where that is unless the player moves it.
type xmotoKey struct {
	name  string
	usual database.Binding
}

// sharedKeys is by the keys' names in Berm's settings.
func sharedKeys() map[string]xmotoKey {
	return map[string]xmotoKey{
		"retry":          {"KeyRestartLevel", database.Binding{Key: "Enter"}},
		"chat":           {"KeyChat", database.Binding{Character: 'c', Ctrl: true}},
		"overview":       {"KeyLevelWatching", database.Binding{Key: "Tab"}},
		"outlines":       {"KeySwitchUglyMode", database.Binding{Key: "F9"}},
		"next_level":     {"KeyNextLevel", database.Binding{Key: "PageUp"}},
		"previous_level": {"KeyPreviousLevel", database.Binding{Key: "PageDown"}},
		"guard":          {"KeySafeMode", database.Binding{Key: "F6"}},
		"favourite":      {"KeySwitchFavorite", database.Binding{Key: "F3"}},
		"blacklist":      {"KeySwitchBlacklist", database.Binding{Character: 'b', Ctrl: true}},
		"screenshot":     {"KeyScreenshot", database.Binding{Key: "F12"}},
	}
}

// Changes are new values for some of the settings.
type Changes struct {
	Language string         // empty if it stays
	keys     map[int]string // by their places in [slots]
}

// Keys returns how many keys and buttons change.
func (c Changes) Keys() int { return len(c.keys) }

// Apply makes the changes.
func (c Changes) Apply(settings *config.Game) {
	if c.Language != "" {
		settings.Language = c.Language
	}
	all := slots(settings)
	for at, name := range c.keys {
		*all[at].value = name
	}
}

// slot is one binding in Berm's settings, with X-Moto's name for it.
type slot struct {
	value  *string
	xmoto  xmotoKey
	forPad bool
	shared bool
}

func slots(settings *config.Game) []slot {
	var all []slot
	for seat, s := range settings.Seats() {
		for i, control := range controlNames() {
			name := xmotoKey{name: fmt.Sprint(control, seat+1)}
			all = append(all,
				slot{value: input.ControlSlots(&s.Keys)[i].Name, xmoto: name},
				slot{value: input.ControlSlots(&s.Pad)[i].Name, xmoto: name, forPad: true})
		}
	}
	for _, command := range input.CommandSlots(&settings.Keys) {
		all = append(all, slot{value: command.Name, xmoto: sharedKeys()[command.Key], shared: true})
	}
	return all
}

// Settings returns the keys and the language of the profile that played last. What the player has
// already set in Berm stays. X-Moto names a key by its character, and labels says where that is.
func (s *Source) Settings(present config.Game, labels *input.Labels) Changes {
	changes := Changes{keys: map[int]string{}}
	if s.Latest() < 0 {
		return changes
	}
	from, defaults := s.Profiles[s.Latest()], config.Game{}.Defaults()
	if present.Language == "" && languageCode.MatchString(from.Language) {
		changes.Language = from.Language
	}
	all, usual := slots(&present), slots(&defaults)
	for i, to := range all { // the bikes' controls come first, and so have the first claim to a key
		name := to.nameOf(from.Keys[to.xmoto.name], labels)
		if name == "" || name == *to.value || *to.value != *usual[i].value {
			continue
		}
		if !to.shared || !slices.ContainsFunc(all, func(other slot) bool { return !other.forPad && *other.value == name }) {
			*to.value, changes.keys[i] = name, name
		}
	}
	return changes
}

// nameOf returns a binding as the settings spell it, or "" if it is not for this slot.
func (s slot) nameOf(b database.Binding, labels *input.Labels) string {
	if s.forPad {
		return b.Button
	}
	if b == s.xmoto.usual || b.Ctrl && !s.shared {
		return ""
	}
	shortcut, found := input.Shortcut{Ctrl: b.Ctrl}, false
	if b.Character != 0 {
		shortcut.Key, found = labels.KeyWith(b.Character)
	} else {
		found = shortcut.Key.UnmarshalText([]byte(b.Key)) == nil
	}
	if !found {
		return ""
	}
	return shortcut.String()
}
