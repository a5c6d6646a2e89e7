package server

import (
	"slices"
	"time"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

const (
	// ReserveTime is how long a name and a livery wait for a Berm player whose connection has ended.
	ReserveTime = 2 * time.Minute
	// maxReserved bounds the reservations. Beyond it the oldest ends early.
	maxReserved = 20_000
	// lowNumbers is how far the search for the lowest free number after a name goes.
	// Beyond it a counter gives the number, so that a thousand namesakes cost no more than two.
	lowNumbers = 32
	// firstSpareLivery is where the search for a livery starts. Those before it are what seats wish for by default.
	firstSpareLivery = action.MaxSeats
	// anyLivery is the wish of X-Moto's players, who have none.
	anyLivery = action.Liveries
)

// grant is what a seat has wished for, and what it has got.
type grant struct{ wish, seat action.Seat }

// inherit takes from the same player's earlier grant whatever they still wish for.
func (g *grant) inherit(earlier grant) {
	if earlier.wish.Name == g.wish.Name {
		g.seat.Name = earlier.seat.Name
	}
	if earlier.wish.Livery == g.wish.Livery {
		g.seat.Livery = earlier.seat.Livery
	}
}

// grants hands out names, which are unique, and liveries, which are unique while there are enough.
type grants struct {
	names      map[string]bool // by action.NameKey, reserved ones included
	lastNumber int
	worn, kept [action.Liveries]int // by those who are here, and for those who may come back

	reserved map[claim]*reservation
	queue    []*reservation // oldest first, with some that have been claimed
}

// claim is how a player who comes back finds their reservation.
type claim struct {
	key     identity.Fingerprint
	profile profile.ID
	guest   string // the name of one who has no profile
}

func claimOf(key identity.Fingerprint, wish action.Seat) claim {
	if wish.Profile.IsZero() {
		return claim{key: key, guest: wish.Name}
	}
	return claim{key: key, profile: wish.Profile}
}

type reservation struct {
	claim
	grant
	until time.Time
}

func newGrants() grants {
	return grants{names: map[string]bool{}, lastNumber: lowNumbers, reserved: map[claim]*reservation{}}
}

// change replaces a client's grants by those for its new wishes. A player keeps
// what they have, in whichever seat, for as long as they wish for the same.
func (g *grants) change(now time.Time, key identity.Fingerprint, old []grant, wishes []action.Seat) []grant {
	g.expire(now)
	g.release(old)
	next := carryOver(old, wishes)
	for i := range next {
		if r := g.reserved[claimOf(key, next[i].wish)]; r != nil && next[i].seat.Name == "" {
			g.cancel(r)
			next[i].inherit(r.grant)
			// While there were too few, somebody else may have been given the livery.
			if livery := &next[i].seat.Livery; *livery != anyLivery && g.worn[*livery] > 0 && slices.Contains(g.worn[:], 0) {
				*livery = anyLivery
			}
		}
		g.take(next[i].seat)
	}
	// Wishes that can be met go first, or a stand-in might take one of them.
	for i := range next {
		wish, seat := next[i].wish, &next[i].seat
		if seat.Name == "" && !g.names[action.NameKey(wish.Name)] {
			seat.Name = g.takeName(wish.Name)
		}
		if seat.Livery == anyLivery && wish.Livery != anyLivery && g.worn[wish.Livery]+g.kept[wish.Livery] == 0 {
			seat.Livery = g.takeLivery(wish.Livery)
		}
	}
	for i := range next {
		wish, seat := next[i].wish, &next[i].seat
		if seat.Name == "" {
			seat.Name = g.takeName(g.spareName(wish.Name))
		}
		if seat.Livery == anyLivery {
			seat.Livery = g.takeLivery(g.spareLivery(wish.Livery, next))
		}
	}
	return next
}

// carryOver returns a grant for each wish, with no name and anyLivery where nothing is kept from the old ones.
func carryOver(old []grant, wishes []action.Seat) []grant {
	next, left := make([]grant, len(wishes)), slices.Clone(old)
	for i, wish := range wishes {
		next[i] = grant{wish, action.Seat{Profile: wish.Profile, Livery: anyLivery}}
		// Whole wishes go first, since guests have no profile to be told apart by.
		if at := slices.IndexFunc(left, func(was grant) bool { return was.wish == wish }); at >= 0 {
			next[i] = left[at]
			left = slices.Delete(left, at, at+1)
		}
	}
	for i, wish := range wishes {
		at := slices.IndexFunc(left, func(was grant) bool { return was.wish.Profile == wish.Profile })
		if at < 0 || next[i].seat.Name != "" {
			continue
		}
		next[i].inherit(left[at])
		left = slices.Delete(left, at, at+1)
	}
	return next
}

// take notes as much of a seat as has been decided.
func (g *grants) take(seat action.Seat) {
	if seat.Name != "" {
		g.takeName(seat.Name)
	}
	if seat.Livery != anyLivery {
		g.takeLivery(seat.Livery)
	}
}

func (g *grants) takeName(name string) string {
	g.names[action.NameKey(name)] = true
	return name
}

func (g *grants) takeLivery(livery uint8) uint8 {
	g.worn[livery]++
	return livery
}

func (g *grants) spareName(wish string) string {
	for number := 2; ; number++ {
		if number > lowNumbers {
			g.lastNumber++
			number = g.lastNumber
		}
		if name := action.NumberedName(wish, number); !g.names[action.NameKey(name)] {
			return name
		}
	}
}

// spareLivery returns a livery that nobody has. If there is none, sharing one's
// wish with a stranger is best, and sharing with a neighbour on the sofa is worst.
func (g *grants) spareLivery(wish uint8, neighbours []grant) (best uint8) {
	var lowest []int
	for i := range uint8(action.Liveries) {
		livery := (firstSpareLivery + i) % action.Liveries
		cost := []int{0, min(g.worn[livery], 1), 1, g.worn[livery] + g.kept[livery]}
		if slices.ContainsFunc(neighbours, func(n grant) bool { return n.seat.Livery == livery }) {
			cost[0] = 1
		}
		if livery == wish && g.worn[livery] > 0 {
			cost[2] = 0
		}
		if lowest == nil || slices.Compare(cost, lowest) < 0 {
			best, lowest = livery, cost
		}
	}
	return best
}

func (g *grants) release(old []grant) {
	for _, was := range old {
		delete(g.names, action.NameKey(was.seat.Name))
		g.worn[was.seat.Livery]--
	}
}

// reserve keeps what has just been released for the installation that had it.
func (g *grants) reserve(now time.Time, key identity.Fingerprint, old []grant) {
	for _, was := range old {
		r := &reservation{claimOf(key, was.wish), was, now.Add(ReserveTime)}
		g.cancel(g.reserved[r.claim]) // the same player may have been at two windows
		g.reserved[r.claim], g.queue = r, append(g.queue, r)
		g.takeName(r.seat.Name)
		g.kept[r.seat.Livery]++
	}
	g.expire(now)
}

// cancel ends a reservation, unless it is nil or has ended.
func (g *grants) cancel(r *reservation) {
	if r != nil && g.reserved[r.claim] == r {
		delete(g.reserved, r.claim)
		delete(g.names, action.NameKey(r.seat.Name))
		g.kept[r.seat.Livery]--
	}
}

func (g *grants) expire(now time.Time) {
	for len(g.queue) > maxReserved || len(g.queue) > 0 && !now.Before(g.queue[0].until) {
		g.cancel(g.queue[0])
		g.queue[0], g.queue = nil, g.queue[1:]
	}
}
