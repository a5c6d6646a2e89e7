package app

import (
	"cmp"
	"fmt"
	"net/netip"
	"strings"

	"berm/client/explain"
	"berm/client/window"
	"berm/netcode/join"
	"berm/netcode/nat/detect"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// openHub opens the screen of a game on the network, from which rides and races start.
func (o *online) openHub() {
	title := o.title
	o.Return(title)
	o.hub = o.Push(&window.Screen{
		Name: "game", Joinable: true,
		Draw: func(c *widget.Context) {
			o.drawHub(c, o.confirmLeaving, screen.Buttons{
				{ID: "ride", Label: "Ride", Icon: paint.IconPlay, Do: func() { o.openBrowser(o.company.Busiest().ID) }},
				{ID: "race", Label: "Race", Icon: paint.IconFlag, Do: func() { o.openRace(nil) }},
			})
		},
		Closed: func() {
			o.home = title
			o.leave()
		},
	})
	o.home, o.entrance = o.hub, o.hub
}

func (o *online) confirmLeaving() {
	title, text, verb := "Leave this game?", "You can join it again from the Join screen.", "Leave"
	if o.hosted != nil {
		title, text, verb = "Stop hosting?", "This ends the game for everybody in it.", "Stop hosting"
	}
	o.Confirm(title, text, verb, func() { o.Remove(o.hub) })
}

// pauseButtons returns what a pause menu gains on the network.
func (o *online) pauseButtons() screen.Buttons {
	return screen.Buttons{
		{ID: "chat", Label: "Players and chat", Icon: paint.IconPeople, Do: o.openChat},
		{ID: "connection", Label: "Connection", Icon: paint.IconSignal, Do: func() {
			o.Push(&window.Screen{Name: "connection", Draw: func(c *widget.Context) {
				o.drawHub(c, o.Pop, screen.Buttons{{ID: "back", Label: "Back", Icon: paint.IconLeft, Do: o.Pop}})
			}})
		}},
		{ID: "leave-game", Label: "Leave the game", Icon: paint.IconCross, Do: o.confirmLeaving},
	}
}

func (o *online) drawHub(c *widget.Context, back func(), first screen.Buttons) {
	left := []screen.Row{first, screen.Buttons{
		{ID: "chat", Label: fmt.Sprintf("Players (%d)", len(o.company.Players())+1), Icon: paint.IconPeople, Do: o.openChat},
		{ID: "console", Label: "Console", Icon: paint.IconKeyboard, Do: o.openConsole},
	}}
	form := screen.Form{Title: cmp.Or(o.company.Status().ServerName, o.address), Back: back, Seats: o.seats.Strip()}
	if o.hosted != nil {
		form.Columns = o.hostColumns(left)
	} else {
		form.Columns = [][]screen.Row{append(left, o.whoIsHere()), o.connectionRows()}
	}
	form.Draw(c)
}

func (o *online) whoIsHere() screen.Note {
	const most = 12
	players := o.company.Players()
	var names []string
	for _, p := range players[:min(len(players), most)] {
		names = append(names, p.Name)
	}
	if len(players) > most {
		names = append(names, fmt.Sprintf("and %d more", len(players)-most))
	}
	return screen.Note{Text: "Here: " + cmp.Or(strings.Join(names, ", "), "nobody else yet") + "."}
}

// connectionRows is the connection panel of a guest.
func (o *online) connectionRows() []screen.Row {
	status, report := o.company.Status(), o.visit.Report()
	state := o.connection()
	rows := []screen.Row{screen.Heading("Connection"), screen.Note{Text: state.Text, Colour: state.Colour}}
	if report.Stage == join.AwaitingHost {
		return append(rows, screen.Note{Text: explain.Report(report)}, o.code(replyID, report.Reply))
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
			screen.Fact{Name: "Path", Value: string(status.Path)}, screen.Fact{Name: "Protocol", Value: protocol},
			screen.Fact{Name: "Frames travel by", Value: frames},
			screen.Fact{Name: "Round trip", Value: cmp.Or(theme.Ping(status.RTT), unknown)},
			screen.Fact{Name: "Loss", Value: fmt.Sprintf("%.0f%%", 100*report.Loss)},
		)
	}
	rows = append(rows, routerRows(report.Outside, report.NAT)...)
	return append(rows, screen.Note{Text: explain.Report(report)})
}

const (
	unknown = "not known"
	replyID = "reply-code"
)

func routerRows(outside netip.AddrPort, nat detect.Kind) []screen.Row {
	address := unknown
	if outside.IsValid() {
		address = outside.String()
	}
	return []screen.Row{screen.Fact{Name: "Outside address", Value: address}, screen.Fact{Name: "Kind of NAT", Value: cmp.Or(string(nat), unknown)}}
}

func (a *app) code(id widget.ID, text string) screen.Code {
	return screen.Code{ID: id, Text: text, Copy: a.UI.Clipboard.Write}
}

// connection sums the connection up in a few words.
func (o *online) connection() hud.Connection {
	switch status := o.company.Status(); {
	case status.State == session.Connecting:
		return hud.Connection{Text: "Connecting", Colour: theme.Warn}
	case status.State != session.Connected:
		return hud.Connection{Text: "Not connected", Colour: theme.Bad}
	case o.hosted != nil:
		return hud.Connection{Text: "Hosting on " + o.hosted.where(), Colour: theme.Good}
	case status.Stalled:
		return hud.Connection{Text: "The server has gone quiet", Colour: theme.Bad}
	case !status.UDP:
		return hud.Connection{Text: strings.TrimSpace("Connected, without UDP  " + theme.Ping(status.RTT)), Colour: theme.Warn}
	default:
		return hud.Connection{Text: strings.TrimSpace("Connected  " + theme.Ping(status.RTT)), Colour: theme.Good}
	}
}
