package session

import (
	"slices"

	"berm/netcode/protocol/action"
)

// ownSeats is who sits at this machine. Both slices are replaced, never changed.
type ownSeats struct {
	wishes  []action.Seat
	granted []action.Seat // as long as wishes, which stand in until the server has answered
	// settled is set once the names have been held against a classic server's first roster. Whoever
	// has one of them after that is a latecomer, or what is left of our own last connection.
	settled bool
}

// SetName renames the first seat. Like the level and the seats, the name holds across connections.
func (s *Session) SetName(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wishes := slices.Clone(s.seats.wishes)
	wishes[0].Name = name
	s.setSeats(wishes)
}

// SetSeats says who sits at this machine, and what name and livery each wishes for.
func (s *Session) SetSeats(seats []action.Seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.setSeats(seats)
}

// Own returns this machine's seats as the others see them, in the order in which
// they were set. The slice is shared and never changes.
func (s *Session) Own() []action.Seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.seats.granted
}

func (s *Session) setSeats(wishes []action.Seat) {
	wishes = action.CleanSeats(wishes)
	old := s.seats
	if len(wishes) == 0 || wishes[0].Name == "" || slices.Equal(wishes, old.wishes) {
		return
	}
	s.seats = ownSeats{wishes: wishes, granted: slices.Clone(wishes), settled: old.settled}
	var fresh []int
	for i, wish := range wishes {
		same := func(was action.Seat) bool { return was.Profile == wish.Profile && was.Name == wish.Name }
		if at := slices.IndexFunc(old.wishes, same); at >= 0 {
			s.seats.granted[i].Name = old.granted[at].Name
		} else {
			fresh = append(fresh, i)
		}
		if at := slices.Index(old.wishes, wish); at >= 0 {
			s.seats.granted[i].Livery = old.granted[at].Livery
		}
	}
	if s.current != nil {
		s.current.sendSeats(fresh)
	}
}

// sendSeats tells the server of the seats, of which some have new names.
func (c *connection) sendSeats(fresh []int) {
	s := c.session
	if c.conn.Can(action.KindSeats) {
		s.send(&action.Seats{Seats: s.seats.wishes})
		return
	}
	s.makeNamesUnique(fresh)
	if name := s.seats.granted[0].Name; name != c.name {
		c.name = name
		s.send(&action.ChangeName{Name: name})
	}
}

// makeNamesUnique finds names that nobody else has for some seats, since X-Moto's server grants none.
func (s *Session) makeNamesUnique(seats []int) {
	granted, taken := slices.Clone(s.seats.granted), map[string]bool{}
	for _, player := range s.roster.players {
		taken[action.NameKey(player.Name)] = true
	}
	for i, seat := range granted {
		if !slices.Contains(seats, i) {
			taken[action.NameKey(seat.Name)] = true
		}
	}
	for _, i := range seats {
		for number := 2; taken[action.NameKey(granted[i].Name)]; number++ {
			granted[i].Name = action.NumberedName(s.seats.wishes[i].Name, number)
		}
		taken[action.NameKey(granted[i].Name)] = true
	}
	s.seats.granted = granted
}

// takeGrant notes the server's answer to the wishes, unless it answers older ones with other players in them.
func (s *ownSeats) takeGrant(granted []action.Seat) {
	if slices.EqualFunc(granted, s.wishes, func(a, b action.Seat) bool { return a.Profile == b.Profile }) {
		s.granted = granted
	}
}

// settleSeats takes in what a packet, which the roster has cleaned, means for this machine's seats.
func (c *connection) settleSeats(p action.Packet) {
	switch a := p.Action.(type) {
	case *action.Seats:
		if p.From.Client == c.welcome.Client {
			c.session.seats.takeGrant(a.Seats)
		}
	case *action.ChangeClients:
		if seats := &c.session.seats; !seats.settled && !c.conn.Can(action.KindSeats) {
			seats.settled = true
			c.sendSeats([]int{0, 1, 2, 3}[:len(seats.wishes)])
		}
	}
}
