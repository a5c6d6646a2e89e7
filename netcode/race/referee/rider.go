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

// player returns who is in one of a member's seats.
func (m *client) player(seat action.Seat) player {
	switch {
	case m.Key.IsZero():
		return player{client: m.ID}
	case seat.Profile.IsZero():
		return player{key: m.Key, guest: seat.Name}
	}
	return player{key: m.Key, profile: seat.Profile}
}

// entrant is a player's part in a cup. It is in a member's seat, or else among the referee's unseated.
type entrant struct {
	action.Seat
	score.Account
	player player
	bike   *racingBike // nil unless it started the last round
}

// unseat takes a member's riders out of their seats.
func (r *Referee) unseat(m *client) {
	r.unseated = append(r.unseated, m.riders...)
	m.riders = nil
}

// seat gives some members the riders of the players who are in their seats now, with no bikes yet.
func (r *Referee) seat(members ...*client) {
	for _, m := range members {
		r.unseat(m)
		// A profile may have moved here from another window of the same installation.
		for _, other := range r.members {
			if other.away && other.Key == m.Key && !other.riding() {
				r.unseat(other)
				other.seats = nil
			}
		}
	}
	for _, m := range members {
		for _, seat := range m.seats {
			rider := r.claim(m.player(seat), seat.Name)
			rider.Seat, rider.bike = seat, nil
			m.riders = append(m.riders, rider)
		}
	}
	r.unseated = slices.DeleteFunc(r.unseated, func(rider *entrant) bool {
		return r.phase == action.Lobby || rider.Points == 0 && rider.bike == nil
	})
}

// claim returns a player's rider from among the unseated, or a new one. A
// profile that has raced at two windows at once has two, which differ in name.
func (r *Referee) claim(p player, name string) *entrant {
	at := slices.IndexFunc(r.unseated, func(rider *entrant) bool { return rider.player == p && rider.Name == name })
	if at < 0 {
		at = slices.IndexFunc(r.unseated, func(rider *entrant) bool { return rider.player == p })
	}
	if at < 0 {
		return &entrant{player: p}
	}
	claimed := r.unseated[at]
	r.unseated = slices.Delete(r.unseated, at, at+1)
	return claimed
}

// relabel shows the new names and colours of riders who must keep their seats until the next round.
func (m *client) relabel() {
	for _, rider := range m.riders {
		if at := slices.IndexFunc(m.seats, func(seat action.Seat) bool { return m.player(seat) == rider.player }); at >= 0 {
			rider.Seat = m.seats[at]
		}
	}
}

// trimUnseated keeps the cup within its limit, by forgetting those who left their seats first.
func (r *Referee) trimUnseated() {
	room := action.MaxEntrants
	for _, m := range r.members {
		room -= m.size()
	}
	r.unseated = slices.Delete(r.unseated, 0, max(len(r.unseated)-room, 0))
}

// reseat readies the riders for a round. The first of a cup wipes the points.
func (r *Referee) reseat() {
	for _, rider := range r.riders() {
		rider.bike, rider.Gained = nil, 0
		if r.number == 0 {
			rider.Points = 0
		}
	}
	r.seat(slices.DeleteFunc(slices.Clone(r.members), func(m *client) bool { return m.away })...)
	r.trimUnseated()
}

// riders returns every rider of the cup, by the number that clients know it by. The unseated have the server's.
func (r *Referee) riders() iter.Seq2[action.Rider, *entrant] {
	return func(yield func(action.Rider, *entrant) bool) {
		for _, m := range r.members {
			for seat, rider := range m.riders {
				if !yield(action.Rider{Client: m.ID, Seat: uint8(seat)}, rider) {
					return
				}
			}
		}
		for _, rider := range r.unseated {
			if !yield(action.Rider{Client: action.Server}, rider) {
				return
			}
		}
	}
}
