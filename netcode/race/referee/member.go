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

	// predicts is set for a client that rides its own bikes ahead of the server. The others,
	// like X-Moto, steer by remote control: one rider, always ready, shown its own frames.
	predicts bool
	levels   []uint32      // the keys of its levels, sorted; nil until it has said
	seats    []action.Seat // for the next round
	riders   []*entrant    // by seat

	ready   bool
	loaded  bool // has the round's level
	noticed bool // has been told that there is no level for it

	borrowed int // bytes of the round's level that it has been sent

	stamp, heard int // of the newest input, as in RaceProgress
}

func (m *client) bike(seat int) *racingBike {
	if seat < len(m.riders) {
		return m.riders[seat].bike
	}
	return nil
}

func (m *client) inRound() bool { return m.bike(0) != nil }

func (m *client) riding() bool {
	return slices.ContainsFunc(m.riders, func(r *entrant) bool { return r.bike != nil && r.bike.riding() })
}

// size is how many of the race's places the member holds.
func (m *client) size() int { return max(len(m.seats), len(m.riders)) }

// Enter takes a client into the race. Enter is nil for one that does not predict.
func (r *Referee) Enter(now time.Time, c ClientInfo, enter *action.RaceEnter) {
	if enter == nil && r.present[c.ID] != nil {
		return
	}
	seats := []action.Seat{{}}
	if enter != nil && len(enter.Seats) > 0 {
		seats = slices.Clone(enter.Seats)
	}
	for i := range seats {
		seats[i].Name = cmp.Or(action.CleanName(seats[i].Name), c.Name)
	}
	m := r.find(c, enter)
	if !r.makeRoom(m, len(seats)) {
		r.notify([]action.ID{c.ID}, action.ReasonRaceFull, action.Number(action.MaxEntrants))
		return
	}
	if m == nil {
		m = &client{away: true}
		r.members = append(r.members, m)
	}
	if m.away || !m.predicts {
		r.resume(m, enter)
		r.arrived = now
	}
	m.ClientInfo, m.away, m.lost, m.predicts, m.seats = c, false, false, enter != nil, seats
	r.present[c.ID] = m
	if m.riding() {
		r.out.SetLevel(m.ID, r.round.track.Ref)
	}
	if m.riding() || m.inRound() && m.predicts {
		m.relabel()
	} else {
		r.seat(m)
	}
	r.trimUnseated()
	if r.phase >= action.Results {
		r.correct(now, m, 0) // it may have missed how its rides ended
	}
	if !m.predicts && (r.phase == action.Countdown || r.phase == action.Racing) {
		r.notify([]action.ID{c.ID}, action.ReasonRoundUnderWay)
	}
	r.news.changed, r.news.scores = true, nil
}

// find returns the member that a client is, or was. One key may be at several
// windows, so a bike that is waiting goes to the one that comes back for it.
func (r *Referee) find(c ClientInfo, enter *action.RaceEnter) *client {
	found := r.present[c.ID]
	if found != nil || c.Key.IsZero() {
		return found
	}
	resuming := enter != nil && enter.Round != 0
	for _, m := range r.members {
		if m.away && m.Key == c.Key && (found == nil || m.riding() == resuming) {
			found = m
		}
	}
	return found
}

// resume gives a member that is back its bikes, if it still has their rides.
func (r *Referee) resume(m *client, enter *action.RaceEnter) {
	m.loaded = enter != nil && r.round != nil && enter.Round == r.round.name
	m.stamp, m.ready = 0, false
	if !m.loaded {
		r.withdraw(m)
		return
	}
	for seat := 0; m.bike(seat) != nil; seat++ {
		m.bike(seat).feed.retell()
	}
}

// makeRoom reports whether a member, which may be nil, can have so many seats.
// It forgets those who are away if it must.
func (r *Referee) makeRoom(m *client, seats int) bool {
	taken := seats
	for _, other := range r.members {
		if other != m {
			taken += other.size()
		} else {
			taken += max(len(m.riders)-seats, 0)
		}
	}
	r.members = slices.DeleteFunc(r.members, func(other *client) bool {
		forget := taken > action.MaxEntrants && other != m && other.away && !other.riding()
		if forget {
			taken -= other.size()
		}
		return forget
	})
	return taken <= action.MaxEntrants
}

// Rename changes the name of a client that has no seats' names of its own.
func (r *Referee) Rename(id action.ID, name string) {
	if m := r.present[id]; m != nil && !m.predicts {
		m.Name, m.seats[0].Name, m.riders[0].Name = name, name, name
		r.news.changed = true
	}
}

// Leave takes a client out of the race. If its connection was lost, its bikes wait for it a little.
func (r *Referee) Leave(id action.ID, lost bool) {
	m := r.present[id]
	if m == nil {
		return
	}
	delete(r.present, id)
	m.away, m.lost = true, lost && m.predicts
	if !m.lost {
		r.withdraw(m)
	}
	if m.Key.IsZero() {
		r.rules.Forfeit(&m.riders[0].Account)
	}
	if m.Key.IsZero() || r.phase == action.Lobby {
		r.members = slices.DeleteFunc(r.members, func(other *client) bool { return other == m })
	}
	if m.Host && r.phase == action.Lobby {
		r.rota.setPlan(r.settings.Plan, false)
	}
	r.news.changed, r.news.scores = true, nil
}

// withdraw ends a member's rides.
func (r *Referee) withdraw(m *client) {
	for seat := 0; m.bike(seat) != nil; seat++ {
		if b := m.bike(seat); b.riding() {
			r.end(b, action.Retired)
		}
	}
}
