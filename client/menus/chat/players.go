package chat

import (
	"strings"

	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
)

// listPlayers makes a row for each rider. This machine's come first, and it returns how many they are.
func (d *Dock) listPlayers() (own int) {
	d.rows, d.clients = d.rows[:0], d.clients[:0]
	add := func(client action.ID, row hud.Player, wears livery.Index) {
		row.Number, row.Colour = wears.Number(), d.Seats.Palette.Colour(wears)
		d.rows, d.clients = append(d.rows, row), append(d.clients, client)
	}
	here := d.whereabouts(d.Game.Level(), d.Game.Racer.Entered())
	for _, seat := range d.Game.Session.Own() {
		add(viewport.Local, hud.Player{Name: seat.Name, Level: here, Own: true}, livery.Index(seat.Livery))
	}
	own = len(d.rows)
	for _, p := range d.Game.Session.Players() {
		there := d.whereabouts(p.Level, p.Racing)
		for seat := range uint8(max(len(p.Seats), 1)) {
			add(p.ID, hud.Player{Name: p.SeatName(seat), Level: there, Ping: p.Ping}, d.Game.Livery(p, seat))
		}
	}
	return own
}

// whereabouts says what somebody on a level is doing.
func (d *Dock) whereabouts(ref level.Ref, racing bool) string {
	name, own := d.Levels.Index.Name(ref.ID), d.Game.Level()
	switch {
	case racing:
		return strings.TrimSuffix("Racing: "+name, ": ")
	case ref.ID == "":
		return "In the menus"
	case ref.ID == own.ID && !ref.Matches(own):
		return "Another version of " + name
	}
	return name
}

func (d *Dock) followRow(row int) {
	if p, ok := d.Game.Session.Player(d.clients[row]); ok {
		d.Follow(p)
	}
}
