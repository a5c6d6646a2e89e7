package remote

import (
	"slices"
	"time"

	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/game/frame"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/session"
	"berm/netcode/session/interpolate"
)

// maxBikes is how many remote riders are followed at once.
const maxBikes = 1024

type remoteBike struct {
	id     action.Rider
	frames interpolate.Buffer
}

func (g *Game) takeFrame(at time.Time, from action.Rider, f *frame.Frame) {
	r := g.byRider[from]
	if r == nil {
		// Ids below 0 are kept for the server, and for the seats and ghosts of this machine.
		if from.Client < 0 || g.level.ID == "" || len(g.bikes) >= maxBikes {
			return
		}
		r = &remoteBike{id: from}
		g.byRider[from], g.bikes = r, append(g.bikes, r)
		g.log.Debug("rider seen", "name", g.riderName(from), "seat", from.Seat+1)
	}
	r.frames.Add(at.Sub(g.epoch).Seconds(), f)
}

func (g *Game) forget(gone func(action.Rider) bool) {
	g.bikes = slices.DeleteFunc(g.bikes, func(r *remoteBike) bool {
		if !gone(r.id) {
			return false
		}
		delete(g.byRider, r.id)
		return true
	})
}

func (g *Game) forgetClient(id action.ID) {
	g.forget(func(r action.Rider) bool { return r.Client == id })
}

// AppendBikes appends the remote riders as they are to be seen now. In a race, the entrants
// say who rides each bike: a machine's seats may have changed since the round began.
func (g *Game) AppendBikes(bikes []viewport.Bike, entrants []racer.Entrant, now time.Time) []viewport.Bike {
	seconds := now.Sub(g.epoch).Seconds()
	g.forget(func(id action.Rider) bool { return !g.byRider[id].frames.Visible(seconds) })
	for _, r := range g.bikes {
		player, _ := g.Session.Player(r.id.Client)
		bike := viewport.Bike{ID: r.id, Name: player.SeatName(r.id.Seat), Livery: g.Livery(player, r.id.Seat)}
		if at := slices.IndexFunc(entrants, func(e racer.Entrant) bool { return e.Rider == r.id }); at >= 0 {
			switch e := &entrants[at]; {
			case e.Bot:
				bike.Name, bike.Livery = g.T("%s (bot)", e.Name), livery.Index(e.Livery)
			case player.Seats != nil:
				bike.Name, bike.Livery = e.Name, livery.Index(e.Livery)
			}
		}
		bike.Pose, bike.Opacity = r.frames.Show(seconds)
		bikes = append(bikes, bike)
	}
	return bikes
}

func (g *Game) riderName(id action.Rider) string {
	player, _ := g.Session.Player(id.Client)
	return player.SeatName(id.Seat)
}

// Livery returns what one of a player's seats wears.
func (g *Game) Livery(p session.Player, seat uint8) livery.Index {
	if int(seat) < len(p.Seats) {
		return livery.Index(p.Seats[seat].Livery)
	}
	return g.palette.Assign(action.Rider{Client: p.ID, Seat: seat}, g.Session.Own())
}

// EntrantLivery returns what a racer wears. X-Moto's server names no liveries.
func (g *Game) EntrantLivery(e *racer.Entrant) livery.Index {
	switch {
	case g.Session.Can(action.KindSeats):
		return livery.Index(e.Livery)
	case e.Own:
		return livery.Index(g.Session.Own()[0].Livery)
	}
	return g.palette.Assign(e.Rider, g.Session.Own())
}
