package online

import (
	"time"

	"berm/client/explain"
	"berm/netcode/join"
	"berm/netcode/session"
	"berm/ui/screen"
	"berm/ui/theme"
)

// rosterWait is how long a new client listens for who rides what, before it chooses a level.
const rosterWait = 400 * time.Millisecond

const replyID = "reply-code"

// OpenJoining shows how joining goes, and the reply code if the host needs one. Once in, it opens the overview and calls joined.
func (m *Menus) OpenJoining(joined func()) {
	w := m.Window
	dialog := w.Dialog("connecting", m.joiningDialog)
	m.LeaveWith(dialog)
	var connectedAt time.Duration
	dialog.Update = func() {
		switch {
		case m.Game.Session.Status().State != session.Connected:
			connectedAt = w.Now
		case w.Now-connectedAt > rosterWait:
			m.root = nil // the overview takes over, so closing the dialog must not end the game
			w.Replace(dialog, func() {
				if m.Game.Invited {
					w.Notices.Add(explain.Report(w.Translator, m.Game.Way.Report()), theme.Good)
				}
				if m.Game.Session.Status().PasswordUnused { // the chat has it too, but may be out of sight
					w.Notices.Add(explain.PasswordUnused(w.Translator), theme.Warn)
				}
				m.openOverview()
				joined()
			})
		}
	}
}

func (m *Menus) joiningDialog() screen.Dialog {
	report := m.Game.Way.Report()
	box := screen.Dialog{Title: m.Window.T("Joining"), Rows: []screen.Row{screen.Busy{Text: m.Window.T("Connecting to %s", m.Game.Name)}}}
	if report.Stage == join.Connecting && report.Err != nil {
		box.Width, box.Rows = 640, append(box.Rows, screen.Note{Text: explain.Report(m.Window.Translator, report), Colour: theme.Warn})
	}
	if report.Stage == join.AwaitingHost {
		isNew := m.logNewCode("reply code ready", report.Reply) // Untranslated: for the log.
		if isNew {
			m.root.Focus.On(replyID)
		}
		box.Width, box.Rows = 640, []screen.Row{
			screen.Note{Text: explain.Report(m.Window.Translator, report), Colour: theme.Text},
			m.codeRow(replyID, report.Reply),
			screen.Busy{Text: m.Window.T("Waiting for the host")},
		}
	}
	box.Rows = append(box.Rows, m.Window.CancelButton())
	return box
}
