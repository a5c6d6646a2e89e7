package app

import (
	"fmt"
	"slices"

	"berm/client/explain"
	"berm/client/window"
	"berm/config"
	"berm/netcode/host"
	"berm/netcode/host/gateway"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// hosted is the server in this process.
type hosted struct {
	*host.Game
	reach config.Reach
}

// where returns the address to give to friends on this network.
func (h *hosted) where() string {
	status := h.Gateway.Status()
	if len(status.Addresses) == 0 {
		return fmt.Sprint("port ", status.Port)
	}
	return status.Addresses[0].String()
}

// host opens a game to this network. Then it does what is asked for, if anything.
func (a *app) host(then func(*online)) error {
	o, err := a.serve(false)
	if err != nil {
		return err
	}
	o.openHub()
	o.company.Tell("Friends on this network find you under Join, or at "+o.hosted.where()+".", theme.Note)
	a.Log.Debug("hosting", "address", o.hosted.where())
	if then != nil {
		then(o)
	}
	return nil
}

// raceAlone races the seats of this machine, on a server that has no port.
func (a *app) raceAlone(straight *action.RacePlan) error {
	o, err := a.serve(true)
	if err == nil {
		o.openRace(straight)
	}
	return err
}

func (a *app) serve(private bool) (*online, error) {
	settings := config.Server{}.Defaults()
	settings.Name, settings.Internet = a.seats.GameName(), a.prefs.Internet
	settings.Listen = config.Address(fmt.Sprint(a.prefs.Network.Port))
	settings.Reach, settings.Password = config.Reach{Announce: true}, a.password
	game, err := host.Start(host.Options{
		Settings: settings, Key: a.identity(), AnyPort: true, Private: private, Levels: a.levels, Dirs: a.dirs, Log: a.Log,
		PackagedVersion: a.levels.Collection().Library.PackagedVersion,
	})
	if err != nil {
		return nil, err
	}
	o := a.goOnline(session.Start(game.Server.Dialer(), a.sessionOptions()))
	o.hosted, o.private, o.address = &hosted{Game: game, reach: settings.Reach}, private, settings.Name
	return o, nil
}

// hostColumns returns the host's screen: this network on the left, and the internet on the right.
func (o *online) hostColumns(left []screen.Row) [][]screen.Row {
	status := o.hosted.Gateway.Status()
	left = append(left, screen.Heading("This network"),
		screen.Note{Text: "Friends see the game under Join. In X-Moto they type an address."})
	for _, address := range status.Addresses {
		left = append(left, o.code(widget.ID("address").Part(address.String()), address.String()))
	}
	left = append(left, o.passwordRow())
	for _, guest := range slices.Backward(status.Clients) {
		colour := map[gateway.State]theme.Colour{gateway.Searching: theme.Warn, gateway.Connected: theme.Good}[guest.State]
		if guest.State.Failed() {
			colour = theme.Bad
		}
		if left = append(left, screen.Note{Text: explain.HostClient(guest), Colour: colour}); guest.RTT > 0 {
			left = append(left, screen.Fact{Name: "Round trip to " + guest.Who, Value: theme.Ping(guest.RTT)})
		}
	}
	return [][]screen.Row{left, o.internetRows(&status)}
}

func (o *online) passwordRow() screen.Value {
	settings := o.hosted.Server.Settings()
	row := screen.Value{ID: "password", Label: "Password", Value: "None"}
	if settings.Password != "" {
		row.Value = "Set"
	}
	row.Do = func() {
		q := window.Question{Title: "Password", Help: "Newcomers must give it, which X-Moto cannot. Leave it empty for none.", Secret: true, Limit: 100}
		o.Ask(q, func(password string) {
			settings.Password = password
			o.Complain(o.hosted.Server.Reconfigure(settings))
		})
	}
	return row
}

func (o *online) internetRows(status *gateway.Status) []screen.Row {
	h := o.hosted
	reach := func(reach config.Reach) {
		h.reach = reach
		o.Complain(h.Gateway.SetReach(reach))
	}
	rows := []screen.Row{screen.Toggle{ID: "internet-play", Label: "Internet play", On: h.reach.Invite, Set: func(on bool) {
		reach(config.Reach{Announce: true}.WithInternet(on))
	}}}
	switch {
	case !h.reach.Invite:
		rows = append(rows, screen.Note{Text: "This makes an invite to send to friends elsewhere. While it is off, nothing leaves this network."})
	case status.Invite == "":
		rows = append(rows, screen.Busy{Text: "Making the invite"})
	default:
		o.noteCode("invite ready", status.Invite)
		rows = append(rows, screen.Note{Text: "Friends paste this invite under Join."}, o.code("invite", status.Invite))
		if status.NeedsReply {
			rows = append(rows, screen.Button{ID: "paste-reply", Label: "Paste a friend's reply code", Do: o.askForReply})
		}
		rows = append(rows, screen.Toggle{ID: "open-game", Label: "Open game: no invite needed", On: h.reach.Open, Set: func(on bool) {
			wanted := h.reach
			wanted.Open = on
			reach(wanted)
		}})
		rows = append(rows, routerRows(status.Outside, status.NAT)...)
	}
	for _, note := range status.Notes {
		row := screen.Note{Text: explain.HostNote(note)}
		if note.Problem() {
			row.Colour = theme.Warn
		}
		rows = append(rows, row)
	}
	return rows
}

func (o *online) askForReply() {
	q := window.Question{Title: "Reply code", Help: "Your friend's Berm shows it after they have pasted your invite.", Check: o.hosted.Gateway.Answer}
	o.Ask(q, func(string) { o.Notices.Add("Looking for a way to your friend", theme.Note) })
}
