package server

import (
	"slices"
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

const (
	// rosterPage is how many changes fit one classic packet, whatever their names.
	rosterPage = 100
	// On a server with more than promptUpdates clients, updates are collected for updateDelay times the number of clients.
	// A wave of joins then costs a write for each client and batch, not for each pair of clients.
	promptUpdates = 64
	updateDelay   = 250 * time.Microsecond
)

// rosterUpdates is what the clients have yet to hear of each other.
type rosterUpdates struct {
	timer     timer
	left      []action.ClientChange
	newcomers []*Client // have no roster yet
	changed   []*Client
}

// announce has the others told of a change to a client's appearance.
func (s *Server) announce(c *Client) {
	if c.named() && !c.changed {
		c.changed, s.updates.changed = true, append(s.updates.changed, c)
		s.schedule()
	}
}

func (s *Server) schedule() {
	if n := len(s.clients); n > promptUpdates {
		s.updates.timer.set(time.Duration(n) * updateDelay)
	} else {
		s.publish()
	}
}

// publish sends all the updates. In this order nobody hears of itself, or of a stranger leaving.
func (s *Server) publish() {
	n := &s.updates
	n.timer.stop()
	if len(n.left) > 0 {
		s.publishDepartures()
	}
	if len(n.newcomers) > 0 {
		s.publishRoster()
	}
	if len(n.changed) > 0 {
		s.publishArrivals()
		s.publishChanges()
	}
	n.left, n.newcomers, n.changed = nil, nil, nil
}

func (s *Server) publishDepartures() {
	var b conn.Broadcast
	addChanges(&b, s.updates.left)
	for _, c := range s.clients {
		if c.listening {
			b.Send(c.conn)
		}
	}
}

// publishRoster tells the newcomers what the others have been told so far.
func (s *Server) publishRoster() {
	var arrivals []action.ClientChange
	for _, c := range s.clients {
		if c.told.name != "" {
			arrivals = append(arrivals, action.ClientChange{Client: c.id, Name: c.told.name})
		}
	}
	var b conn.Broadcast
	addChanges(&b, arrivals)
	if len(arrivals) == 0 {
		b.Add(action.FromServer(&action.ChangeClients{}))
	}
	for _, c := range s.clients {
		addDetails(&b, c.id, appearance{}, c.told)
	}
	for _, c := range s.updates.newcomers {
		c.listening = !c.gone
		if c.listening {
			b.Send(c.conn)
		}
	}
}

// publishArrivals tells of those who have got their first name. The others share
// packets that list many; one who is among them gets a packet for each but itself.
func (s *Server) publishArrivals() {
	var arrivals []action.ClientChange
	var single, paged conn.Broadcast
	place := map[*Client]int{}
	for _, c := range s.updates.changed {
		if !c.gone && c.told.name == "" {
			c.told.name, place[c] = c.name, len(arrivals)
			arrivals = append(arrivals, action.ClientChange{Client: c.id, Name: c.name})
			addChanges(&single, arrivals[place[c]:])
		}
	}
	addChanges(&paged, arrivals)
	if len(arrivals) == 0 {
		return
	}
	for _, c := range s.clients {
		if at, arrives := place[c]; arrives {
			single.SendExcept(c.conn, at, at+1)
		} else {
			paged.Send(c.conn)
		}
	}
}

func (s *Server) publishChanges() {
	var b conn.Broadcast
	own := make(map[*Client][2]int, len(s.updates.changed)) // where each one's packets start and end
	for _, c := range s.updates.changed {
		if c.gone {
			continue
		}
		start := b.Len()
		if c.told.name != c.name {
			b.Add(action.From(c.id, &action.ChangeName{Name: c.name}))
		}
		addDetails(&b, c.id, c.told, c.appearance)
		c.told, c.changed, own[c] = c.appearance, false, [2]int{start, b.Len()}
	}
	for _, c := range s.clients {
		b.SendExcept(c.conn, own[c][0], own[c][1])
	}
}

func addChanges(b *conn.Broadcast, changes []action.ClientChange) {
	for page := range slices.Chunk(changes, rosterPage) {
		b.Add(action.FromServer(&action.ChangeClients{Changes: page}))
	}
}

func addDetails(b *conn.Broadcast, id action.ID, was, now appearance) {
	if !slices.Equal(was.seats, now.seats) {
		b.Add(action.From(id, &action.Seats{Seats: now.seats}))
	}
	if racing := now.mode == action.ModeRace; racing != (was.mode == action.ModeRace) {
		b.Add(action.From(id, &action.RaceMode{Racing: racing}))
	}
	if was.level != now.level {
		b.Add(action.From(id, &action.PlayingLevel{Level: now.level}))
	}
	if now.host && !was.host { // last, so that whoever knows the host also knows where they are
		b.Add(action.From(id, &action.Host{}))
	}
}
