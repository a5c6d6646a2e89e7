package chat

import (
	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/screen"
)

// Players returns a row for each seat in the game, until its next call. The first are this machine's own.
func (d *Dock) Players() (rows []hud.Player, own int) {
	d.rows, d.riders = d.rows[:0], d.riders[:0]
	add := func(rider action.Rider, row hud.Player, wears livery.Index) {
		row.Number, row.Colour = wears.Number(), d.Seats.Palette.Colour(wears)
		d.rows, d.riders = append(d.rows, row), append(d.riders, rider)
	}
	here := d.whereabouts(d.Game.Level(), d.Game.Racer.Entered())
	for _, seat := range d.Game.Session.Own() {
		add(action.Rider{Client: viewport.Local}, hud.Player{Name: seat.Name, Level: here, Own: true}, livery.Index(seat.Livery))
	}
	own = len(d.rows)
	host, hosted := d.Game.Session.Host()
	for _, p := range d.Game.Session.Players() {
		there := d.whereabouts(p.Level, p.Racing)
		for seat := range uint8(max(len(p.Seats), 1)) {
			rider := action.Rider{Client: p.ID, Seat: seat}
			row := hud.Player{Name: p.SeatName(seat), Level: there, Ping: p.Ping}
			row.Host, row.Muted = hosted && p.ID == host.ID, d.Game.Muted(rider)
			add(rider, row, d.Game.Livery(p, seat))
		}
	}
	return d.rows, own
}

// whereabouts says what somebody on a level is doing.
func (d *Dock) whereabouts(ref level.Ref, racing bool) string {
	name, own := d.Levels.Index.Name(ref.ID), d.Game.Level()
	switch {
	case racing && name == "":
		return d.Window.T("Racing")
	case racing:
		return d.Window.T("Racing: %s", name)
	case ref.ID == "":
		return d.Window.T("In the menus")
	case ref.ID == own.ID && !ref.Matches(own):
		return d.Window.T("Another version of %s", name)
	}
	return name
}

// Portrait returns the picture of a rider in a livery.
func (d *Dock) Portrait(wears livery.Index) screen.Portrait {
	picture := d.Levels.Previews.OfRider(int(wears), d.Window.UI.Canvas.Pixels(screen.PortraitSize()).Size())
	return screen.Portrait{Picture: picture, Colour: d.Seats.Palette.Colour(wears)}
}
