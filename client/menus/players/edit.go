package players

import (
	"strings"

	"berm/client/explain"
	"berm/client/records"
	"berm/client/viewport/livery"
	"berm/client/window"
	"berm/config"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

const nameID widget.ID = "name"

// editor is the dialog that asks for a name and colours.
type editor struct {
	menu                 *Menu
	player               records.Profile
	title, help, confirm string
	deletable            bool
	saved                func(records.Profile) // may be nil

	screen  *window.Screen
	name    widget.Field
	problem error // with the name
}

// Welcome asks the first seat's player for a name and colours, unless they have given them.
func (m *Menu) Welcome() {
	if player := m.Seats.FirstPlayer(); player.Unnamed {
		m.open(&editor{
			player: player, title: m.Window.T("Who is riding?"), confirm: m.Window.T("Let's ride"),
			help: m.Window.T("Type your name, and pick your colours. You can change both later."),
		})
	}
}

// Edit changes a player's name and colours, or deletes the profile.
func (m *Menu) Edit(player records.Profile) {
	m.open(&editor{
		player: player, title: m.Window.T("Name and colours"), confirm: m.Window.T("Save"), deletable: !player.Guest,
		help: m.Window.T("A new name keeps all your times and points."),
	})
}

func (m *Menu) make(seat int, made func(records.Profile)) {
	if len(m.Seats.Profiles.All()) >= records.MaxProfiles {
		m.Window.Tell(m.Window.T("There is no room"),
			m.Window.T("Berm keeps %d players. Delete one under Settings, or ride as a guest.", records.MaxProfiles))
		return
	}
	m.open(&editor{
		player: m.Seats.NewProfile(seat), title: m.Window.T("New player"), confirm: m.Window.T("Add"),
		saved: made, help: m.Window.T("Type a name, or keep this one."),
	})
}

func (m *Menu) open(e *editor) {
	e.menu, e.name.Limit = m, config.MaxNameLength
	e.name.SetText(e.player.Name)
	e.name.SelectAll() // so that typing replaces it
	e.screen = m.Window.Dialog("profile", e.content)
}

func (e *editor) content() screen.Dialog {
	palette := e.menu.Seats.Palette
	wearing := palette.Numbered(e.player.Livery)
	colours := screen.Colours{Chosen: int(wearing), Set: func(i int) { e.player.Livery = i + 1 }, Confirm: e.save}
	for l := range livery.Index(len(palette.Names)) {
		colours.Colours = append(colours.Colours, palette.Colour(l))
	}
	note := screen.Note{Text: e.help}
	if e.problem != nil {
		note = screen.Note{Text: explain.Error(e.menu.Window.Translator, e.problem), Colour: theme.Bad}
	}
	buttons := screen.Buttons{{ID: "save", Label: e.confirm, Icon: paint.IconCheck, Do: e.save}}
	if e.deletable {
		buttons = append(buttons, screen.Button{ID: "delete", Label: e.menu.Window.T("Delete"), Icon: paint.IconCross, Do: e.confirmDeleting})
	}
	return screen.Dialog{Title: e.title, Width: 560, Rows: []screen.Row{
		e.menu.portrait(wearing, screen.PortraitSize()), note,
		screen.Entry{ID: nameID, Hint: e.menu.Window.T("of a player|Name"), Field: &e.name, Confirm: e.takeName}, colours,
		append(buttons, e.menu.Window.CancelButton()...),
	}}
}

// checkName takes the name from its field, and reports whether it will do.
func (e *editor) checkName() bool {
	e.player.Name = strings.TrimSpace(e.name.Text())
	e.problem = e.menu.Seats.CheckName(e.player, e.player.Name)
	if e.problem != nil {
		e.screen.Focus.On(nameID)
	}
	return e.problem == nil
}

func (e *editor) takeName() {
	if e.checkName() {
		e.screen.Focus.On(screen.ColoursID)
	}
}

func (e *editor) save() {
	if !e.checkName() {
		return
	}
	e.menu.Window.Remove(e.screen)
	player := e.menu.Seats.Save(e.player)
	if e.saved != nil {
		e.saved(player)
	}
}

func (e *editor) confirmDeleting() {
	m := e.menu
	stored, _ := m.Seats.Profiles.Get(e.player.ID)
	text := m.Window.T("This deletes the profile, with all its best times, ghosts and statistics, and cannot be undone. Its replays stay.")
	m.Window.Confirm(m.Window.T("Delete %s?", stored.Name), text, m.Window.T("Delete"), func() {
		m.Window.Remove(e.screen)
		m.Seats.Delete(e.player.ID)
	})
}
