package online

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"berm/client/explain"
	"berm/client/input"
	"berm/netcode/join"
	"berm/netcode/nat/detect"
	"berm/netcode/session"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

const unknown = "not known"

func (m *Menus) connectionButton() screen.Button {
	return screen.Button{ID: "connection", Label: "Connection", Icon: paint.IconSignal, Do: m.openConnection}
}

// openConnection shows the diagnostics. A host gets its switches there too, so that it need not leave a ride for them.
func (m *Menus) openConnection() {
	w := m.Window
	back := screen.Buttons{{ID: "back", Label: "Back", Icon: paint.IconLeft, Do: w.Pop}}
	w.Dialog("connection", func() screen.Dialog {
		box := screen.Dialog{Title: "Connection", Width: 620}
		if m.Game.Hosted == nil {
			box.Rows = append(m.connectionRows(), back)
			return box
		}
		status := m.Game.Hosted.Gateway.Status()
		box.Rows = slices.Concat(m.localRows(&status), m.internetRows(&status), diagnosticRows(&status), []screen.Row{back})
		return box
	})
}

func (m *Menus) replyRows(report join.Report) []screen.Row {
	return []screen.Row{screen.Note{Text: explain.Report(report)}, m.codeRow(replyID, report.Reply)}
}

// connectionRows describes the connection to another machine's game.
func (m *Menus) connectionRows() []screen.Row {
	status, report, summary := m.Game.Session.Status(), m.Game.Way.Report(), m.Game.Summary()
	rows := []screen.Row{screen.Note{Text: summary.Text, Colour: summary.Colour}}
	if report.Stage == join.AwaitingHost {
		return append(rows, m.replyRows(report)...)
	}
	if status.State == session.Connected {
		protocol, frames := "X-Moto's, not encrypted", "TCP, since UDP does not get through"
		if status.Dialect == "compact" {
			protocol = "Berm's, encrypted"
		}
		if report.UDP {
			frames = "UDP"
		}
		rows = append(rows,
			screen.Fact{Name: "Path", Value: string(status.Path)},
			screen.Fact{Name: "Protocol", Value: protocol},
			screen.Fact{Name: "Frames travel by", Value: frames},
			screen.Fact{Name: "Round trip", Value: cmp.Or(theme.Ping(status.RTT), unknown)},
			screen.Fact{Name: "Loss", Value: fmt.Sprintf("%.0f%%", 100*report.Loss)},
		)
	}
	rows = append(rows, routerRows(report.Outside, report.NAT)...)
	return append(rows, screen.Note{Text: explain.Report(report)})
}

func routerRows(outside netip.AddrPort, nat detect.Kind) []screen.Row {
	address := unknown
	if outside.IsValid() {
		address = outside.String()
	}
	return []screen.Row{
		screen.Fact{Name: "Outside address", Value: address},
		screen.Fact{Name: "Kind of NAT", Value: cmp.Or(string(nat), unknown)},
	}
}

// Warning says what is wrong with a connection that has worked, or returns "".
func (m *Menus) Warning() string {
	status := m.Game.Session.Status()
	switch {
	case !m.Window.Has(m.overview):
		return ""
	case m.Game.Way != nil && m.Game.Way.Report().Stage == join.AwaitingHost:
		const format = "The connection is lost, and the host needs a new code from you. See Connection, under %s."
		return fmt.Sprintf(format, m.Seats.Input.KeyLabel(input.Pause))
	case status.State == session.Lost:
		return "Connection lost. Trying again."
	case status.Stalled:
		return "The server has gone quiet"
	}
	return ""
}
