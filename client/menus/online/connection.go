package online

import (
	"cmp"
	"net/netip"
	"slices"

	"berm/client/explain"
	"berm/client/input"
	"berm/netcode/join"
	"berm/netcode/nat/detect"
	"berm/netcode/session"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
)

const unknown locale.Text = "not known"

func (m *Menus) connectionButton() screen.Button {
	return screen.Button{ID: "connection", Label: m.Window.T("Connection"), Icon: paint.IconSignal, Do: m.openConnection}
}

// openConnection shows the diagnostics. A host gets its switches there too, so that it need not leave a ride for them.
func (m *Menus) openConnection() {
	w := m.Window
	back := screen.Buttons{{ID: "back", Label: w.T("Back"), Icon: paint.IconLeft, Do: w.Pop}}
	w.Dialog("connection", func() screen.Dialog {
		box := screen.Dialog{Title: w.T("Connection"), Width: 620}
		if m.Game.Hosted == nil {
			box.Rows = append(m.connectionRows(), back)
			return box
		}
		status := m.Game.Hosted.Gateway.Status()
		box.Rows = slices.Concat(m.localRows(&status), m.internetRows(&status), diagnosticRows(w.Translator, &status), []screen.Row{back})
		return box
	})
}

func (m *Menus) replyRows(report join.Report) []screen.Row {
	return []screen.Row{screen.Note{Text: explain.Report(m.Window.Translator, report)}, m.codeRow(replyID, report.Reply)}
}

// connectionRows describes the connection to another machine's game.
func (m *Menus) connectionRows() []screen.Row {
	status, report, summary := m.Game.Session.Status(), m.Game.Way.Report(), m.Game.Summary()
	rows := []screen.Row{screen.Note{Text: summary.Text, Colour: summary.Colour}}
	if report.Stage == join.AwaitingHost {
		return append(rows, m.replyRows(report)...)
	}
	if status.State == session.Connected {
		protocol, frames := m.Window.T("X-Moto's, not encrypted"), m.Window.T("TCP, since UDP does not get through")
		if status.Dialect == "compact" {
			protocol = m.Window.T("Berm's, encrypted")
		}
		if report.UDP {
			frames = "UDP"
		}
		rows = append(rows,
			screen.Fact{Name: m.Window.T("Path"), Value: explain.PathName(m.Window.Translator, status.Path)},
			screen.Fact{Name: m.Window.T("Protocol"), Value: protocol},
			screen.Fact{Name: m.Window.T("Frames travel by"), Value: frames},
			screen.Fact{Name: m.Window.T("Round trip"), Value: cmp.Or(m.Window.Ping(status.RTT), m.Window.T(unknown))},
			screen.Fact{Name: m.Window.T("Loss"), Value: explain.Loss(m.Window.Translator, report)},
		)
	}
	rows = append(rows, routerRows(m.Window.Translator, report.Outside, report.NAT)...)
	return append(rows, screen.Note{Text: explain.Report(m.Window.Translator, report)})
}

func routerRows(tr *locale.Translator, outside netip.AddrPort, nat detect.Kind) []screen.Row {
	address := tr.T(unknown)
	if outside.IsValid() {
		address = outside.String()
	}
	return []screen.Row{
		screen.Fact{Name: tr.T("Outside address"), Value: address},
		screen.Fact{Name: tr.T("Kind of NAT"), Value: explain.NATName(tr, nat)},
	}
}

// Warning says what is wrong with a connection that has worked, or returns "".
func (m *Menus) Warning() string {
	status := m.Game.Session.Status()
	switch {
	case !m.Window.Has(m.overview):
		return ""
	case m.Game.Way != nil && m.Game.Way.Report().Stage == join.AwaitingHost:
		const format locale.Text = "The connection is lost, and the host needs a new code from you. See Connection, under %s."
		return m.Window.T(format, m.Seats.Input.KeyLabel(input.Pause))
	case status.State == session.Lost:
		return m.Window.T("Connection lost. Trying again.")
	case status.Stalled:
		return m.Window.T("The server has gone quiet")
	}
	return ""
}
