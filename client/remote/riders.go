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

// MaxRiders is how many remote riders are followed at once.
const MaxRiders = 1024

type remote struct {
	id    action.Rider
	ghost interpolate.Buffer
}

func (c *Company) takeFrame(at time.Time, from action.Rider, f *frame.Frame) {
	r := c.byRider[from]
	if r == nil {
		// Ids below 0 are kept for the server, and for the seats and ghosts of this machine.
		if from.Client < 0 || c.level.ID == "" || len(c.remotes) >= MaxRiders {
			return
		}
		r = &remote{id: from}
		c.byRider[from], c.remotes = r, append(c.remotes, r)
		c.log.Debug("rider seen", "name", c.riderName(from), "seat", from.Seat+1)
	}
	r.ghost.Add(at.Sub(c.epoch).Seconds(), f)
}

func (c *Company) forget(gone func(action.Rider) bool) {
	c.remotes = slices.DeleteFunc(c.remotes, func(r *remote) bool {
		if !gone(r.id) {
			return false
		}
		delete(c.byRider, r.id)
		return true
	})
}

func (c *Company) forgetClient(id action.ID) {
	c.forget(func(r action.Rider) bool { return r.Client == id })
}

// AppendRiders appends the remote riders as they are to be seen now. In a race, the entrants
// say who rides each bike: a machine's seats may have changed since the round began.
func (c *Company) AppendRiders(riders []viewport.Bike, entrants []racer.Entrant, now time.Time) []viewport.Bike {
	seconds := now.Sub(c.epoch).Seconds()
	c.forget(func(id action.Rider) bool { return !c.byRider[id].ghost.Visible(seconds) })
	for _, r := range c.remotes {
		player, _ := c.Player(r.id.Client)
		rider := viewport.Bike{ID: r.id, Name: player.SeatName(r.id.Seat), Livery: c.Livery(player, r.id.Seat)}
		if at := slices.IndexFunc(entrants, func(e racer.Entrant) bool { return e.Rider == r.id }); at >= 0 && player.Seats != nil {
			rider.Name, rider.Livery = entrants[at].Name, livery.Index(entrants[at].Livery)
		}
		rider.Pose, rider.Opacity = r.ghost.Show(seconds)
		riders = append(riders, rider)
	}
	return riders
}

func (c *Company) riderName(id action.Rider) string {
	player, _ := c.Player(id.Client)
	return player.SeatName(id.Seat)
}

// Livery returns what one of a player's seats wears.
func (c *Company) Livery(p session.Player, seat uint8) livery.Index {
	if int(seat) < len(p.Seats) {
		return livery.Index(p.Seats[seat].Livery)
	}
	return c.rack.Assign(action.Rider{Client: p.ID, Seat: seat}, c.Own())
}

// EntrantLivery returns what a racer wears. X-Moto's server names no liveries.
func (c *Company) EntrantLivery(e *racer.Entrant) livery.Index {
	switch {
	case c.Can(action.KindSeats):
		return livery.Index(e.Livery)
	case e.Own:
		return livery.Index(c.Own()[0].Livery)
	}
	return c.rack.Assign(e.Rider, c.Own())
}
