package referee

import (
	"cmp"
	"slices"
	"time"

	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

// ClientInfo is who a server says that a client is.
type ClientInfo struct {
	ID     action.ID
	Name   string
	Livery uint8                // of its first seat
	Key    identity.Fingerprint // zero for X-Moto, which has none
	Host   bool                 // the server runs in its process
}

// client is a client in race mode, or one that was and may come back.
type client struct {
	ClientInfo
	away bool // has left
	lost bool // without saying so
	// driver is set for a bot, which is in the race but on no connection, and so is never among those present.
	driver driver

	// predicts is set for a client that rides its own bikes ahead of the server. The others,
	// like X-Moto, steer by remote control: one rider, always ready, shown its own frames.
	predicts bool
	levels   []uint32      // the keys of its levels, sorted; nil until it has said
	seats    []action.Seat // for the next round
	entrants []*entrant    // by seat

	ready   bool
	loaded  bool // has the round's level
	noticed bool // has been told that there is no level for it

	fetched int // bytes of the round's level that it has been sent

	stamp, heard int // of the newest input, as in RaceProgress
}

func (c *client) bike(seat int) *racingBike {
	if seat < len(c.entrants) {
		return c.entrants[seat].bike
	}
	return nil
}

func (c *client) inRound() bool { return c.bike(0) != nil }

func (c *client) riding() bool {
	return slices.ContainsFunc(c.entrants, func(e *entrant) bool { return e.bike != nil && e.bike.riding() })
}

func (c *client) live() bool {
	return slices.ContainsFunc(c.entrants, func(e *entrant) bool { return e.bike != nil && e.bike.live })
}

// awaited reports whether a bike is ready to go on when the client comes back.
func (c *client) awaited() bool {
	return slices.ContainsFunc(c.entrants, func(e *entrant) bool { return e.bike != nil && (e.bike.riding() || e.bike.parked) })
}

func (c *client) isBot() bool { return c.driver != nil }

// size is how many of the race's places the client holds.
func (c *client) size() int { return max(len(c.seats), len(c.entrants)) }

// Enter takes a client into the race. Enter is nil for one that does not predict.
func (r *Referee) Enter(now time.Time, info ClientInfo, enter *action.RaceEnter) {
	if enter == nil && r.present[info.ID] != nil {
		return
	}
	if r.present[info.ID] == nil {
		r.setPaused(now, false)
	}
	now = r.stopwatch.Read(now)
	seats := []action.Seat{{}}
	if enter != nil && len(enter.Seats) > 0 {
		seats = slices.Clone(enter.Seats)
	}
	for i := range seats {
		seats[i].Name = cmp.Or(action.CleanName(seats[i].Name), info.Name)
	}
	c := r.find(info, enter)
	if !r.makeRoom(c, len(seats)) {
		r.notify([]action.ID{info.ID}, action.ReasonRaceFull, action.Number(action.MaxEntrants))
		return
	}
	if c == nil {
		c = &client{away: true}
		r.clients = append(r.clients, c)
	}
	if c.away || !c.predicts {
		r.resume(c, enter)
		r.arrived = now
	}
	c.ClientInfo, c.away, c.lost, c.predicts, c.seats = info, false, false, enter != nil, seats
	r.present[info.ID] = c
	if c.live() {
		r.out.SetLevel(c.ID, r.round.track.Ref)
	}
	if c.live() || c.inRound() && c.predicts && (c.loaded || !r.underWay()) {
		c.relabel()
	} else {
		r.seat(c)
	}
	r.trimUnseated()
	r.dressBots()
	if r.phase >= action.Results {
		r.correct(now, c, 0) // it may have missed how its rides ended
	}
	r.startLate(now, c)
	if !c.predicts && r.underWay() && !c.inRound() {
		r.notify([]action.ID{info.ID}, action.ReasonRoundUnderWay)
	}
	r.published.changed, r.published.scores = true, nil
}

// find returns the client that a client is, or was. One key may be at several
// windows, so a bike that is waiting goes to the one that comes back for it.
func (r *Referee) find(info ClientInfo, enter *action.RaceEnter) *client {
	found := r.present[info.ID]
	if found != nil || info.Key.IsZero() {
		return found
	}
	resuming := enter != nil && enter.Round != 0
	for _, c := range r.clients {
		if c.away && c.Key == info.Key && (found == nil || c.awaited() == resuming) {
			found = c
		}
	}
	return found
}

// resume gives a client that is back its bikes, if it still has their rides.
func (r *Referee) resume(c *client, enter *action.RaceEnter) {
	c.loaded = enter != nil && r.round != nil && enter.Round == r.round.name
	c.stamp, c.ready = 0, false
	if !c.loaded {
		r.withdraw(c)
		return
	}
	for seat := 0; c.bike(seat) != nil; seat++ {
		c.bike(seat).queue.resend()
		if r.underWay() {
			c.bike(seat).unpark()
		}
	}
}

// makeRoom reports whether a client, which may be nil, can have so many seats.
// It forgets those who are away if it must.
func (r *Referee) makeRoom(c *client, seats int) bool {
	taken := seats
	for _, other := range r.clients {
		if other != c {
			taken += other.size()
		} else {
			taken += max(len(c.entrants)-seats, 0)
		}
	}
	r.clients = slices.DeleteFunc(r.clients, func(other *client) bool {
		forget := taken > action.MaxEntrants && other != c && other.away && !other.riding()
		if forget {
			taken -= other.size()
		}
		return forget
	})
	return taken <= action.MaxEntrants
}

// Rename changes the name of a client that has no seats' names of its own.
func (r *Referee) Rename(id action.ID, name string) {
	if c := r.present[id]; c != nil && !c.predicts {
		c.Name, c.seats[0].Name, c.entrants[0].Name = name, name, name
		r.dressBots()
		r.published.changed = true
	}
}

// Leave takes a client out of the race. If its connection was lost, its bikes wait for it a little.
func (r *Referee) Leave(id action.ID, lost bool) {
	c := r.present[id]
	if c == nil {
		return
	}
	delete(r.present, id)
	c.away, c.lost = true, lost && c.predicts
	if !c.lost {
		r.withdraw(c)
	}
	if c.Key.IsZero() {
		r.rules.Forfeit(&c.entrants[0].Account)
	}
	if c.Key.IsZero() || r.phase == action.Lobby {
		r.clients = slices.DeleteFunc(r.clients, func(other *client) bool { return other == c })
	}
	if c.Host && r.phase == action.Lobby {
		r.rotation.setPlan(r.settings.Plan, false)
	}
	r.published.changed, r.published.scores = true, nil
}

// withdraw ends a client's rides.
func (r *Referee) withdraw(c *client) {
	for seat := 0; c.bike(seat) != nil; seat++ {
		if b := c.bike(seat); b.live {
			r.end(b, action.Retired)
		}
	}
}
