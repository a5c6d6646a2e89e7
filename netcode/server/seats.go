package server

import (
	"cmp"
	"slices"
	"time"

	"berm/netcode/protocol/action"
)

// knowsSeats reports whether a client speaks of seats. One that does not, like X-Moto, has only a name.
func (c *Client) knowsSeats() bool { return c.conn.Can(action.KindSeats) }

func (c *Client) wishes() []action.Seat {
	wishes := make([]action.Seat, len(c.grants))
	for i, g := range c.grants {
		wishes[i] = g.wish
	}
	return wishes
}

// renamed returns a client's wishes with another name for its first seat.
func (c *Client) renamed(name string) []action.Seat {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	wishes := c.wishes()
	if len(wishes) == 0 {
		wishes = []action.Seat{{}}
	}
	if !c.knowsSeats() {
		return classicWishes(name, len(wishes))
	}
	wishes[0].Name = name
	return wishes
}

// classicWishes returns the wishes of a client that has only a name.
func classicWishes(name string, seats int) []action.Seat {
	wishes := make([]action.Seat, seats)
	for i := range wishes {
		wishes[i] = action.Seat{Name: action.SeatName(name, uint8(i)), Livery: anyLivery}
	}
	return wishes
}

// checkWishes cleans a client's wishes, and has them admitted. It returns none if they name nobody.
func (c *Client) checkWishes(wishes []action.Seat) ([]action.Seat, error) {
	if c.knowsSeats() {
		wishes = action.CleanSeats(wishes)
	}
	if len(wishes) == 0 || wishes[0].Name == "" {
		return nil, nil
	}
	for i := range wishes {
		wishes[i].Name = cmp.Or(wishes[i].Name, action.SeatName(wishes[0].Name, uint8(i)))
	}
	if admit := c.server.Hooks.Admit; admit != nil {
		return wishes, asRefusal(admit(c, wishes))
	}
	return wishes, nil
}

// wish gives a client new seats, if it may have them. It must be called without the lock.
func (c *Client) wish(wishes []action.Seat) error {
	wishes, err := c.checkWishes(wishes)
	if err != nil {
		return err
	}
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if !c.gone {
		s.seat(c, wishes)
	}
	return nil
}

// seat grants wishes that have been screened, and has everybody told.
func (s *Server) seat(c *Client, wishes []action.Seat) {
	if len(wishes) == 0 || slices.Equal(wishes, c.wishes()) {
		return
	}
	c.grants = s.grants.change(time.Now(), c.hello.Key, c.grants, wishes)
	c.seats = make([]action.Seat, len(c.grants))
	for i, g := range c.grants {
		c.seats[i] = g.seat
	}
	_ = c.conn.Send(action.From(c.id, &action.Seats{Seats: c.seats})) // X-Moto is not sent it
	if name := c.seats[0].Name; name != c.name {
		s.rename(c, name)
	}
	s.announce(c)
}

func (s *Server) rename(c *Client, name string) {
	if c.named() {
		s.log.Info("renamed", "id", c.id, "was", c.name, "name", name)
	} else {
		s.log.Info("joined", "id", c.id, "name", name, "address", c.remote,
			"dialect", c.conn.Dialect(), "path", c.linkPath(), "program", c.hello.Program)
	}
	c.name = name
	if wish := c.grants[0].wish.Name; name != wish && !c.knowsSeats() {
		c.Notify(action.ReasonNameTaken, action.Text(wish), action.Text(name))
	}
	if c.mode == action.ModeRace {
		s.referee.rename(c.id, name)
	}
}

// noticeSeat makes room for a rider of X-Moto's split screen, who shows only by sending frames.
func (s *Server) noticeSeat(c *Client, seat uint8) {
	if !c.knowsSeats() && int(seat) >= len(c.grants) {
		s.seat(c, classicWishes(c.grants[0].wish.Name, int(seat)+1))
	}
}

// unseat frees the names and liveries of a client that has gone. Those of a Berm player who has not said goodbye
// wait a while for them to come back.
func (s *Server) unseat(c *Client) {
	s.grants.release(c.grants)
	if !c.hello.Key.IsZero() && !c.leaving {
		s.grants.reserve(time.Now(), c.hello.Key, c.grants)
	}
}
