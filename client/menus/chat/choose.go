package chat

import (
	"slices"

	"berm/client/viewport"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// choice is the dialog about one of the others.
type choice struct {
	dock *Dock
	// seat tells the player from their neighbours, when those come and go. It is zero on X-Moto's server.
	seat   action.Seat
	rider  action.Rider
	client session.Player
}

// Choose offers what can be done about the player in a row of [Dock.Players], unless that is one of this machine's.
func (d *Dock) Choose(row int) {
	c := &choice{dock: d, rider: d.riders[row]}
	if c.rider.Client == viewport.Local || !c.find() {
		return
	}
	if int(c.rider.Seat) < len(c.client.Seats) {
		c.seat = c.client.Seats[c.rider.Seat]
	}
	dialog := d.Window.Dialog("player", c.content)
	dialog.TakesEveryKey = true
	dialog.Update = func() {
		if !c.find() {
			d.Window.Remove(dialog)
		}
	}
}

// find brings the player's client and seat up to date, and reports whether they are still there.
func (c *choice) find() bool {
	client, here := c.dock.Game.Session.Player(c.rider.Client)
	if !here || c.seat == (action.Seat{}) {
		c.client = client
		return here
	}
	at := slices.IndexFunc(client.Seats, func(seat action.Seat) bool {
		return seat.Profile == c.seat.Profile && (!seat.Profile.IsZero() || seat.Name == c.seat.Name)
	})
	if at >= 0 {
		c.client, c.rider.Seat = client, uint8(at)
	}
	return at >= 0
}

func (c *choice) name() string { return c.client.SeatName(c.rider.Seat) }

func (c *choice) content() screen.Dialog {
	d, w := c.dock, c.dock.Window
	rows := []screen.Row{
		d.Portrait(d.Game.Livery(c.client, c.rider.Seat)),
		screen.Note{Text: d.whereabouts(c.client.Level, c.client.Racing), Colour: theme.Text},
		screen.Buttons{
			{ID: "follow", Label: w.T("Follow"), Icon: paint.IconPlay, Do: w.Closing(func() { d.Follow(c.client) })},
			{ID: "message", Label: w.T("write to a player|Message"), Icon: paint.IconKeyboard, Do: w.Closing(c.message)},
		},
		screen.Toggle{
			ID: "mute", Label: w.T("Mute, on this screen"), On: d.Game.Muted(c.rider), Set: func(on bool) { d.Game.SetMuted(c.rider, on) },
		},
	}
	last := screen.Buttons{{ID: "cancel", Label: w.T("Close"), Do: w.Pop}}
	if d.Game.Hosted != nil {
		kick := func(rider action.Rider) error { return d.Game.Kick(rider, "") }
		last = append(screen.Buttons{
			{ID: "kick", Label: w.T("Kick"), Icon: paint.IconCross, Do: w.Closing(c.doing(kick))},
			{ID: "ban", Label: w.T("Ban"), Icon: paint.IconLock, Do: c.confirmBan},
		}, last...)
	}
	return screen.Dialog{Title: c.name(), Rows: append(rows, last)}
}

// message begins a private line in the chat.
func (c *choice) message() {
	d := c.dock
	if !d.IsOpen() {
		d.Open()
	}
	d.screen.Focus.On(hud.ChatID)
	d.state.Entry.SetText("/msg " + c.name() + " ") // Untranslated: a command.
}

func (c *choice) doing(moderate func(action.Rider) error) func() {
	return func() { c.dock.Window.Complain(moderate(c.rider)) }
}

func (c *choice) confirmBan() {
	w, game := c.dock.Window, c.dock.Game
	const text locale.Text = "For 30 days, %s cannot join a game that you host. " +
		"A ban of the computer also holds for anybody else who plays there. " +
		"In the console, lsbans lists the bans and unban lifts one."
	w.Dialog("ban", func() screen.Dialog {
		return screen.Dialog{Title: w.T("Ban %s?", c.name()), Width: 620, Rows: []screen.Row{
			screen.Note{Text: w.T(text, c.name()), Colour: theme.Text},
			append(w.CancelButton(),
				screen.Button{ID: "ban-player", Label: w.T("Ban the player"), Do: w.Closing(w.Closing(c.doing(game.BanPlayer)))},
				screen.Button{ID: "ban-machine", Label: w.T("Ban the computer"), Do: w.Closing(w.Closing(c.doing(game.BanMachine)))},
			),
		}}
	}).TakesEveryKey = true
}
