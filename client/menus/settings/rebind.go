package settings

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"berm/client/input"
	"berm/client/window"
	"berm/config"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// rebindWait is how long a key is waited for. A player who has only a gamepad gets out this way.
const rebindWait = 6 * time.Second

const (
	askForKey    locale.Text = "Press a key, or wait %d s to keep %s."
	askForButton locale.Text = "Press a gamepad button, or wait %d s to keep %s."
)

// A binding is one row of the settings of controls.
type binding struct {
	key          string // of the setting, within its table
	title, shown string
	uses         []string // of its key or button; more than one is a conflict
	name         field[string]
	// listen returns the name of what was pressed in this frame.
	listen func() (name string, pressed bool)
}

func (s *page) controls() [][]screen.Row {
	seat, bindings := s.seat, &s.seats.Input.Bindings
	var keys, buttons []binding
	for i, slot := range input.ControlSlots(&config.Controls{}) {
		key, button := bindings.Keys[seat][i], bindings.Buttons[seat][i]
		keys = append(keys, binding{
			slot.Key, s.window.T(slot.Title), s.window.Labels.Name(key), bindings.KeyUses(s.window.Translator, key),
			func(g *config.Game) *string { return input.ControlSlots(&g.Seats()[seat].Keys)[i].Name },
			func() (string, bool) {
				key, ok := s.window.Devices.AnyShortcut()
				return key.Key.String(), ok && key != input.Escape()
			},
		})
		buttons = append(buttons, binding{
			slot.Key, s.window.T(slot.Title), button.Label(s.window.Translator), bindings.ButtonUses(s.window.Translator, seat, button),
			func(g *config.Game) *string { return input.ControlSlots(&g.Seats()[seat].Pad)[i].Name },
			func() (string, bool) {
				_, button, ok := s.window.Devices.AnyButton()
				return button.String(), ok
			},
		})
	}
	choice := screen.Choice{ID: "shown-seat", Label: s.window.T("Seat"), Chosen: seat, Set: func(i int) { s.seat = i }}
	for i := range config.MaxSeats {
		choice.Options = append(choice.Options, strings.TrimSuffix(fmt.Sprint(i+1, ": ", s.seats.Name(i)), ": "))
	}
	reset := s.resetButton(s.window.T("This resets seat %d's keys and buttons.", seat+1), func(g *config.Game) {
		usual := g.Defaults()
		g.Seats()[seat].Keys, g.Seats()[seat].Pad = usual.Seats()[seat].Keys, usual.Seats()[seat].Pad
	})
	return [][]screen.Row{
		append([]screen.Row{choice, screen.Heading(s.window.T("Keyboard"))}, s.bindingRows(keys, "keys", askForKey)...),
		append([]screen.Row{reset, screen.Heading(s.window.T("Gamepad"))}, s.bindingRows(buttons, "pad", askForButton)...),
	}
}

func (s *page) sharedKeys() [][]screen.Row {
	var keys []binding
	for i, slot := range input.CommandSlots(&config.Keys{}) {
		key := s.seats.Input.Bindings.Commands[i]
		keys = append(keys, binding{
			slot.Key, s.window.T(slot.Title), s.window.Labels.Name(key), s.seats.Input.Bindings.KeyUses(s.window.Translator, key),
			func(g *config.Game) *string { return input.CommandSlots(&g.Keys)[i].Name },
			func() (string, bool) {
				key, ok := s.window.Devices.AnyShortcut()
				return key.String(), ok && (key != input.Escape() || input.Command(i) == input.Pause)
			},
		})
	}
	reset := s.resetButton(s.window.T("This resets the shared keys."), func(g *config.Game) { g.Keys = g.Defaults().Keys })
	half := len(keys)/2 + 1
	return [][]screen.Row{s.bindingRows(keys[:half], "keys", askForKey), append(s.bindingRows(keys[half:], "keys", askForKey), reset)}
}

func (s *page) resetButton(warning string, reset func(*config.Game)) screen.Button {
	return screen.Button{ID: "reset", Label: s.window.T("Back to the usual ones"), Do: func() {
		s.window.Confirm(s.window.T("Back to the usual ones?"), warning, s.window.T("Reset"), func() { s.prefs.Change(reset) })
	}}
}

func (s *page) bindingRows(bindings []binding, group widget.ID, ask locale.Text) []screen.Row {
	var rows []screen.Row
	for _, b := range bindings {
		rows = append(rows, screen.Value{
			ID: group.Part(b.key), Label: b.title, Value: b.shown, Wrong: len(b.uses) > 1, Do: func() { s.rebind(b, ask) },
		})
	}
	if at := slices.IndexFunc(bindings, func(b binding) bool { return len(b.uses) > 1 }); at >= 0 {
		rows = append(rows, screen.Note{
			Text: s.window.T("%s is used for %s.", bindings[at].shown, s.window.Enumerate(bindings[at].uses)), Colour: theme.Bad,
		})
	}
	return rows
}

func (s *page) rebind(b binding, ask locale.Text) {
	until := s.window.Now + rebindWait
	s.window.Push(&window.Screen{Name: "rebind", Overlay: true, TakesEveryKey: true, BindsKey: true, Draw: func(c *widget.Context) {
		name, pressed := b.listen()
		if pressed {
			set(s, b.name)(name)
		}
		if pressed || s.window.Now > until {
			s.window.Pop()
			return
		}
		screen.Dialog{Title: b.title, Cancel: s.window.Pop, Rows: []screen.Row{
			screen.Note{
				Text:   c.T(ask, int((until-s.window.Now)/time.Second+1), b.shown),
				Colour: theme.Text,
			},
			s.window.CancelButton(),
		}}.Draw(c)
	}})
}
