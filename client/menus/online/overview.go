package online

import (
	"cmp"
	"slices"

	"berm/client/window"
	"berm/netcode/join"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// openOverview opens the screen from which rides and races start, in place of any menus that led to the game.
func (m *Menus) openOverview() {
	m.Window.ReturnToFirst()
	m.overview = m.Window.Push(&window.Screen{Name: "game", Joinable: true, Draw: m.drawOverview})
	m.LeaveWith(m.overview)
}

func (m *Menus) title() string { return cmp.Or(m.Game.Session.Status().ServerName, m.Game.Name) }

func (m *Menus) drawOverview(c *widget.Context) {
	players, own := m.Dock.Players()
	screen.Party{
		Title: m.title(), Back: m.confirmLeaving, Rows: m.overviewRows(), Seats: m.Seats.Strip(),
		Chat: m.Game.Chat.Lines, Scroll: &m.chatScroll, List: &m.cards, Players: players, Vacancy: c.T("Room for a friend"),
		Portrait: func(i int) screen.Portrait { return m.Dock.Portrait(m.Seats.Palette.Numbered(players[i].Number)) },
		Choose: func(i int) {
			if i < own {
				m.Seats.Choose(m.Game.Occupied().Indexes[i])
			} else {
				m.Dock.Choose(i)
			}
		},
	}.Draw(c)
}

func (m *Menus) overviewRows() []screen.Row {
	rows := []screen.Row{
		screen.Buttons{
			{ID: "ride", Label: m.Window.T("Ride"), Icon: paint.IconPlay, Do: m.Ride},
			{ID: "race", Label: m.Window.T("Race"), Icon: paint.IconFlag, Do: m.Race},
		},
		screen.Buttons{{ID: "chat", Label: m.Window.T("Chat"), Icon: paint.IconPeople, Do: m.Dock.Open}, m.Seats.PhoneButton()},
		screen.Buttons{m.connectionButton(), {ID: "console", Label: m.Window.T("Console"), Icon: paint.IconKeyboard, Do: m.Console.Open}},
	}
	rows = append(rows, m.BoardRows()...)
	if m.Game.Hosted != nil {
		status := m.Game.Hosted.Gateway.Status()
		rows[0] = append(rows[0].(screen.Buttons), screen.Button{ID: "editor", Label: m.Window.T("Editor"), Icon: paint.IconPencil, Do: m.Edit})
		return slices.Concat(rows, m.localRows(&status), refusalRows(m.Window.Translator, &status), m.internetRows(&status))
	}
	if report := m.Game.Way.Report(); report.Stage == join.AwaitingHost {
		return append(rows, m.replyRows(report)...)
	}
	if host, hosted := m.Game.Session.Host(); hosted {
		const format locale.Text = "%s hosts this game. When they choose a level or call a race, you are taken along."
		rows = append(rows, screen.Note{Text: m.Window.T(format, host.Name), Colour: theme.Text})
	}
	return rows
}

func (m *Menus) confirmLeaving() {
	title, text, verb := m.Window.T("Leave this game?"), m.Window.T("You can join it again from the Join screen."), m.Window.T("Leave")
	if m.Game.Hosted != nil {
		title, text, verb = m.Window.T("Stop hosting?"), m.Window.T("This ends the game for everybody in it."), m.Window.T("Stop hosting")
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
