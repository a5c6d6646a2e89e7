package online

import (
	"slices"

	"berm/client/explain"
	"berm/client/window"
	"berm/netcode/host/gateway"
	"berm/netcode/nat/invite"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// OpenHosting opens the overview of a game that this machine hosts.
func (m *Menus) OpenHosting() {
	m.openOverview()
	address := m.Game.Hosted.Address(m.Window.Translator)
	m.Game.Tell(m.Window.T("Friends on this network find you under Join, or at %s.", address), theme.Note)
	m.Window.Log.Debug("hosting", "address", address)
}

// localRows is how friends on this network get in.
func (m *Menus) localRows(status *gateway.Status) []screen.Row {
	rows := []screen.Row{
		screen.Note{Text: m.Window.T("Friends on this network see the game under Join. In X-Moto they type this address.")},
	}
	for _, address := range status.Addresses {
		rows = append(rows, m.codeRow(widget.ID("address").Part(address.String()), address.String()))
	}
	return append(rows, m.passwordRow())
}

// refusalRows tells of the last friend to try, if they did not get in.
func refusalRows(tr *locale.Translator, status *gateway.Status) []screen.Row {
	if n := len(status.Clients); n > 0 && status.Clients[n-1].State.Failed() {
		return []screen.Row{screen.Note{Text: explain.HostClient(tr, status.Clients[n-1]), Colour: theme.Bad}}
	}
	return nil
}

// diagnosticRows is how the game can be reached from outside, and who has tried to.
func diagnosticRows(tr *locale.Translator, status *gateway.Status) (rows []screen.Row) {
	for _, note := range status.Notes {
		if !note.Problem() {
			rows = append(rows, screen.Note{Text: explain.HostNote(tr, note)})
		}
	}
	if status.Internet {
		rows = append(rows, routerRows(tr, status.Outside, status.NAT)...)
	}
	for _, client := range slices.Backward(status.Clients) {
		rows = append(rows, screen.Note{Text: explain.HostClient(tr, client), Colour: clientColour(client.State)})
		if client.RTT > 0 {
			rows = append(rows, screen.Fact{Name: tr.T("Round trip to %s", client.Who), Value: tr.Ping(client.RTT)})
		}
	}
	return rows
}

func clientColour(state gateway.State) theme.Colour {
	if state.Failed() {
		return theme.Bad
	}
	return map[gateway.State]theme.Colour{gateway.Searching: theme.Warn, gateway.Connected: theme.Good}[state]
}

func (m *Menus) passwordRow() screen.Value {
	hosted := m.Game.Hosted
	row := screen.Value{ID: "password", Label: m.Window.T("Password"), Value: m.Window.T("password|None")}
	if hosted.HasPassword() {
		row.Value = m.Window.T("password|Set")
	}
	row.Do = func() {
		question := window.Question{
			Title: m.Window.T("Password"),
			Help:  m.Window.T("Newcomers must give it, which X-Moto cannot. Leave it empty for none."), Secret: true, Limit: 100,
		}
		m.Window.Ask(question, func(password string) { m.Window.Complain(hosted.SetPassword(password)) })
	}
	return row
}

// internetRows is how friends elsewhere get in.
func (m *Menus) internetRows(status *gateway.Status) []screen.Row {
	hosted := m.Game.Hosted
	rows := []screen.Row{screen.Toggle{ID: "internet-play", Label: m.Window.T("Internet play"), On: hosted.Reach().Invite, Set: func(on bool) {
		m.Window.Complain(hosted.SetInternet(on))
	}}}
	switch {
	case !hosted.Reach().Invite:
		text := m.Window.T("This makes an invite to send to friends elsewhere. While it is off, nothing leaves this network.")
		rows = append(rows, screen.Note{Text: text})
	case status.Invite == "":
		rows = append(rows, screen.Busy{Text: m.Window.T("Making the invite")})
	default:
		rows = append(rows, m.inviteRows(status)...)
	}
	for _, note := range status.Notes {
		if note.Problem() {
			rows = append(rows, screen.Note{Text: explain.HostNote(m.Window.Translator, note), Colour: theme.Warn})
		}
	}
	return rows
}

func (m *Menus) inviteRows(status *gateway.Status) []screen.Row {
	hosted := m.Game.Hosted
	m.logNewCode("invite ready", status.Invite) // Untranslated: for the log.
	copyLink := func() { m.Window.UI.Clipboard.Write(invite.URL(status.Invite)) }
	rows := []screen.Row{
		screen.Note{Text: m.Window.T("Friends paste this invite under Join.")}, m.codeRow("invite", status.Invite),
		screen.Button{ID: "invite-link", Label: m.Window.T("Copy it as a link to click"), Do: copyLink},
	}
	if status.NeedsReply {
		rows = append(rows, screen.Button{ID: "paste-reply", Label: m.Window.T("Paste a friend's reply code"), Do: m.askForReply})
	}
	return append(rows,
		screen.Toggle{ID: "open-game", Label: m.Window.T("Open game: no invite needed"), On: hosted.Reach().Open, Set: func(on bool) {
			m.Window.Complain(hosted.SetOpen(on))
		}})
}

func (m *Menus) askForReply() {
	question := window.Question{
		Title: m.Window.T("Reply code"), Help: m.Window.T("Your friend's Berm shows it after they have pasted your invite."),
		Check: m.Game.Hosted.Gateway.Answer,
	}
	m.Window.Ask(question, func(string) { m.Window.Notices.Add(m.Window.T("Looking for a way to your friend"), theme.Note) })
}
