package settings

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"berm/client/input"
	"berm/client/window"
	"berm/config"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// rebindWait is how long a key is waited for. A player who has only a gamepad gets out this way.
const rebindWait = 6 * time.Second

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
			slot.Key, slot.Title, s.window.Labels.Of(key), bindings.KeyUses(key),
			func(g *config.Game) *string { return input.ControlSlots(&g.Seats()[seat].Keys)[i].Name },
			func() (string, bool) {
				key, ok := s.window.Devices.AnyShortcut()
				return key.Key.String(), ok && key != input.Escape()
			},
		})
		buttons = append(buttons, binding{
			slot.Key, slot.Title, button.String(), bindings.ButtonUses(seat, button),
			func(g *config.Game) *string { return input.ControlSlots(&g.Seats()[seat].Pad)[i].Name },
			func() (string, bool) {
				_, button, ok := s.window.Devices.AnyButton()
				return button.String(), ok
			},
		})
	}
	choice := screen.Choice{ID: "shown-seat", Label: "Seat", Chosen: seat, Set: func(i int) { s.seat = i }}
	for i := range config.MaxSeats {
		choice.Options = append(choice.Options, strings.TrimSuffix(fmt.Sprint(i+1, ": ", s.seats.Name(i)), ": "))
	}
	reset := s.resetButton(fmt.Sprint("seat ", seat+1, "'s keys and buttons"), func(g *config.Game) {
		usual := g.Defaults()
		g.Seats()[seat].Keys, g.Seats()[seat].Pad = usual.Seats()[seat].Keys, usual.Seats()[seat].Pad
	})
	return [][]screen.Row{
		append([]screen.Row{choice, screen.Heading("Keyboard")}, s.bindingRows(keys, "keys", "key")...),
		append([]screen.Row{reset, screen.Heading("Gamepad")}, s.bindingRows(buttons, "pad", "gamepad button")...),
	}
}

func (s *page) sharedKeys() [][]screen.Row {
	var keys []binding
	for i, slot := range input.CommandSlots(&config.Keys{}) {
		key := s.seats.Input.Bindings.Commands[i]
		keys = append(keys, binding{
			slot.Key, slot.Title, s.window.Labels.Of(key), s.seats.Input.Bindings.KeyUses(key),
			func(g *config.Game) *string { return input.CommandSlots(&g.Keys)[i].Name },
			func() (string, bool) {
				key, ok := s.window.Devices.AnyShortcut()
				return key.String(), ok && (key != input.Escape() || input.Command(i) == input.Pause)
			},
		})
	}
	reset := s.resetButton("the shared keys", func(g *config.Game) { g.Keys = g.Defaults().Keys })
	half := len(keys)/2 + 1
	return [][]screen.Row{s.bindingRows(keys[:half], "keys", "key"), append(s.bindingRows(keys[half:], "keys", "key"), reset)}
}

func (s *page) resetButton(what string, reset func(*config.Game)) screen.Button {
	return screen.Button{ID: "reset", Label: "Back to the usual ones", Do: func() {
		s.window.Confirm("Back to the usual ones?", "This resets "+what+".", "Reset", func() { s.prefs.Change(reset) })
	}}
}

func (s *page) bindingRows(bindings []binding, group widget.ID, kind string) []screen.Row {
	var rows []screen.Row
	for _, b := range bindings {
		rows = append(rows, screen.Value{
			ID: group.Part(b.key), Label: b.title, Value: b.shown, Wrong: len(b.uses) > 1, Do: func() { s.rebind(b, kind) },
		})
	}
	if at := slices.IndexFunc(bindings, func(b binding) bool { return len(b.uses) > 1 }); at >= 0 {
		rows = append(rows, screen.Note{
			Text: bindings[at].shown + " is used for " + strings.Join(bindings[at].uses, " and ") + ".", Colour: theme.Bad,
		})
	}
	return rows
}

func (s *page) rebind(b binding, kind string) {
	until := s.window.Now + rebindWait
	s.window.Push(&window.Screen{Name: "rebind", Overlay: true, TakesEveryKey: true, Draw: func(c *widget.Context) {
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
				Text:   fmt.Sprintf("Press a %s, or wait %d seconds to keep %s.", kind, (until-s.window.Now)/time.Second+1, b.shown),
				Colour: theme.Text,
			},
			s.window.CancelButton(),
		}}.Draw(c)
	}})
}
