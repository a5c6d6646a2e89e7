package online

import (
	"cmp"
	"fmt"
	"strings"

	"berm/client/window"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// openOverview opens the screen from which rides and races start, in place of any menus that led to the game.
func (m *Menus) openOverview() {
	m.Window.ReturnToFirst()
	m.overview = m.Window.Push(&window.Screen{Name: "game", Joinable: true, Draw: func(c *widget.Context) {
		m.drawOverview(c, m.confirmLeaving, screen.Buttons{
			{ID: "ride", Label: "Ride", Icon: paint.IconPlay, Do: m.Ride},
			{ID: "race", Label: "Race", Icon: paint.IconFlag, Do: m.Race},
		})
	}})
	m.LeaveWith(m.overview)
}

// openConnection shows the overview over a ride or a race, which it leads back to.
func (m *Menus) openConnection() {
	back := m.Window.Pop
	m.Window.Push(&window.Screen{Name: "connection", Draw: func(c *widget.Context) {
		m.drawOverview(c, back, screen.Buttons{{ID: "back", Label: "Back", Icon: paint.IconLeft, Do: back}})
	}})
}

func (m *Menus) drawOverview(c *widget.Context, back func(), first screen.Buttons) {
	left := []screen.Row{first, screen.Buttons{
		{ID: "chat", Label: fmt.Sprintf("Players (%d)", len(m.Game.Session.Players())+1), Icon: paint.IconPeople, Do: m.Dock.Open},
		{ID: "console", Label: "Console", Icon: paint.IconKeyboard, Do: m.Console.Open},
	}}
	form := screen.Form{Title: cmp.Or(m.Game.Session.Status().ServerName, m.Game.Name), Back: back, Seats: m.Seats.Strip()}
	if hosted := m.Game.Hosted; hosted != nil {
		status := hosted.Gateway.Status()
		form.Columns = [][]screen.Row{append(left, m.localRows(&status)...), m.internetRows(&status)}
	} else {
		form.Columns = [][]screen.Row{append(left, m.whoIsHere()), m.connectionRows()}
	}
	form.Draw(c)
}

func (m *Menus) whoIsHere() screen.Note {
	const most = 12
	players := m.Game.Session.Players()
	var names []string
	for _, p := range players[:min(len(players), most)] {
		names = append(names, p.Name)
	}
	if len(players) > most {
		names = append(names, fmt.Sprintf("and %d more", len(players)-most))
	}
	return screen.Note{Text: "Here: " + cmp.Or(strings.Join(names, ", "), "nobody else yet") + "."}
}

func (m *Menus) confirmLeaving() {
	title, text, verb := "Leave this game?", "You can join it again from the Join screen.", "Leave"
	if m.Game.Hosted != nil {
		title, text, verb = "Stop hosting?", "This ends the game for everybody in it.", "Stop hosting"
	}
	m.Window.Confirm(title, text, verb, func() { m.Window.Remove(m.root) })
}

// codeRow shows an address, an invite or a reply code, which a press copies.
func (m *Menus) codeRow(id widget.ID, text string) screen.Code {
	return screen.Code{ID: id, Text: text, Copy: m.Window.UI.Clipboard.Write}
}

// logNewCode reports whether a code on screen is new. It logs that, but not the code, which is a secret.
func (m *Menus) logNewCode(message, code string) (isNew bool) {
	if code == m.lastCode {
		return false
	}
	m.lastCode = code
	m.Window.Log.Debug(message)
	return true
}
