package online

import (
	"errors"

	"berm/client/explain"
	"berm/client/window"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
	"berm/netcode/session"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
)

// openFailure asks what to do about a server that cannot be reached, will not have us, or should not be trusted.
func (m *Menus) openFailure(status session.Status) {
	m.Window.Log.Debug("join failed", "reason", status.Err)
	if m.Runner.Visible() {
		m.Window.IgnorePresses()
	}
	if errors.Is(status.Err, session.ErrPasswordNeeded) || errors.Is(status.Err, session.ErrPasswordWrong) {
		m.failure = m.askForPassword(status.Err)
		return
	}
	box := m.failureDialog(status)
	m.Window.Log.Debug("failure", "title", box.Title)
	m.failure = m.Window.Dialog("failure", func() screen.Dialog { return box })
}

func (m *Menus) giveUp() {
	m.Window.Remove(m.failure)
	m.Window.Remove(m.root)
}

func (m *Menus) askForPassword(why error) *window.Screen {
	question := window.Question{Title: m.Window.T("Password"), Help: explain.Error(m.Window.Translator, why), Secret: true, Cancel: m.giveUp}
	return m.Window.Ask(question, func(password string) {
		m.Game.Session.SetPassword(password)
		m.Game.Session.Reconnect()
	})
}

func (m *Menus) failureDialog(status session.Status) screen.Dialog {
	w, s := m.Window, m.Game.Session
	title, text := failureTitle(w.Translator, status.Err), explain.Error(w.Translator, status.Err)
	goOn := screen.Button{ID: "try-again", Label: w.T("Try again"), Do: w.Closing(s.Reconnect)}
	if session.Doubtful(status.Err) {
		title = w.T("Is this the same server?")
		text += "\n\n" + w.T("Its owner may have set it up anew, or somebody may be posing as it. Ask the owner before you go on.")
		goOn = screen.Button{ID: "trust", Label: w.T("Trust it and join"), Do: w.Closing(s.Trust)}
	}
	if occupied := m.Game.Occupied(); status.Refused > 0 && status.Refused <= occupied.Count {
		refused := status.Refused - 1
		title = w.T("Go on without %s?", occupied.Seats[refused].Name)
		text += "\n\n" + w.T("The others at this machine can still ride here.")
		goOn = screen.Button{ID: "go-on", Label: w.T("Go on"), Do: w.Closing(func() { m.reconnectWithout(occupied.Indexes[refused]) })}
	}
	buttons := screen.Buttons{{ID: "leave", Label: w.T("Leave"), Do: m.giveUp}, goOn}
	if errors.Is(status.Err, session.ErrBanned) {
		buttons = buttons[:1] // trying again would not help
	}
	return screen.Dialog{Title: title, Cancel: m.giveUp, Rows: []screen.Row{
		screen.Note{Text: text, Colour: theme.Text},
		buttons,
	}}
}

func failureTitle(tr *locale.Translator, err error) string {
	refusal, _ := errors.AsType[conn.Refusal](err)
	switch refusal.Reason {
	case action.ReasonKicked:
		return tr.T("Kicked from the game")
	case action.ReasonBanned:
		return tr.T("Banned from the game")
	case action.ReasonHostLeft:
		return tr.T("The game is over")
	}
	return tr.T("No connection")
}

func (m *Menus) reconnectWithout(seat int) {
	m.Seats.Input.Toggle(seat)
	m.Game.SetOccupied(m.Seats.Occupied())
	m.Game.Session.Reconnect()
}
