package referee

import (
	"iter"
	"slices"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee/score"
)

// player is who somebody is, whatever their seat or connection. Points and votes go by it.
type player struct {
	key     identity.Fingerprint
	profile profile.ID
	guest   string    // the name of one who has no profile
	client  action.ID // of one who has no key, and so cannot be known again
}

// player returns who is in one of a client's seats.
func (c *client) player(seat action.Seat) player {
	switch {
	case c.Key.IsZero():
		return player{client: c.ID}
	case seat.Profile.IsZero():
		return player{key: c.Key, guest: seat.Name}
	}
	return player{key: c.Key, profile: seat.Profile}
}

// entrant is a player's part in a cup. It is in a client's seat, or else among the referee's unseated.
type entrant struct {
	action.Seat
	score.Account
	player player
	bike   *racingBike // nil unless it started the last round
	out    bool        // of a knockout
	pace   float64     // of a person, in the rounds that had bots; 0 before the first
	outIn  int         // the round that put it out; 0 if it came too late
}

// unseat takes a client's entrants out of their seats.
func (r *Referee) unseat(c *client) {
	r.unseated = append(r.unseated, c.entrants...)
	c.entrants = nil
}

// seat gives some clients the entrants of the players who are in their seats now, with no bikes yet.
func (r *Referee) seat(clients ...*client) {
	for _, c := range clients {
		r.unseat(c)
		// A profile may have moved here from another window of the same installation.
		for _, other := range r.clients {
			if other.away && other.Key == c.Key && !other.riding() {
				r.unseat(other)
				other.seats = nil
			}
		}
	}
	for _, c := range clients {
		for _, seat := range c.seats {
			e := r.claim(c.player(seat), seat.Name)
			e.Seat, e.bike = seat, nil
			c.entrants = append(c.entrants, e)
		}
	}
	r.unseated = slices.DeleteFunc(r.unseated, func(e *entrant) bool {
		return r.phase == action.Lobby || e.Points == 0 && e.bike == nil && e.outIn == 0
	})
}

// claim returns a player's entrant from among the unseated, or a new one. A
// profile that has raced at two windows at once has two, which differ in name.
func (r *Referee) claim(p player, name string) *entrant {
	at := slices.IndexFunc(r.unseated, func(e *entrant) bool { return e.player == p && e.Name == name })
	if at < 0 {
		at = slices.IndexFunc(r.unseated, func(e *entrant) bool { return e.player == p })
	}
	if at < 0 {
		return &entrant{player: p, out: r.mode() == action.Knockout && (r.number > 1 || r.phase >= action.Results)}
	}
	claimed := r.unseated[at]
	r.unseated = slices.Delete(r.unseated, at, at+1)
	return claimed
}

// relabel shows the new names and colours of entrants who must keep their seats until the next round.
func (c *client) relabel() {
	for _, e := range c.entrants {
		if at := slices.IndexFunc(c.seats, func(seat action.Seat) bool { return c.player(seat) == e.player }); at >= 0 {
			e.Seat = c.seats[at]
		}
	}
}

// trimUnseated keeps the cup within its limit, by forgetting those who left their seats first.
func (r *Referee) trimUnseated() {
	room := action.MaxEntrants
	for _, c := range r.clients {
		room -= c.size()
	}
	r.unseated = slices.Delete(r.unseated, 0, max(len(r.unseated)-room, 0))
}

// reseat readies the entrants for a round. The first of a cup wipes the points.
func (r *Referee) reseat() {
	for _, e := range r.allEntrants() {
		e.bike, e.Gained = nil, 0
		if r.number == 0 {
			e.Points, e.out, e.outIn = 0, false, 0
		}
	}
	r.seat(slices.DeleteFunc(slices.Clone(r.clients), func(c *client) bool { return c.away })...)
	r.trimUnseated()
}

// allEntrants returns every entrant of the cup, by the number that clients know it by. The unseated have the server's.
func (r *Referee) allEntrants() iter.Seq2[action.Rider, *entrant] {
	return func(yield func(action.Rider, *entrant) bool) {
		for _, c := range r.clients {
			for seat, e := range c.entrants {
				if !yield(action.Rider{Client: c.ID, Seat: uint8(seat)}, e) {
					return
				}
			}
		}
		for _, e := range r.unseated {
			if !yield(action.Rider{Client: action.Server}, e) {
				return
			}
		}
	}
}
