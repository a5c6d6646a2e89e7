package server

import (
	"errors"
	"math"
	"slices"
	"time"

	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

const (
	upkeepTime = 500 * time.Millisecond
	pingTime   = 5 * time.Second
	// upkeepBatch is how many clients are checked under one hold of the lock. Checking thousands would delay their frames.
	upkeepBatch = 128
	// Pings are shared every sharePings while any has changed. On a server of more than
	// smallServer clients, each gets only those of its room, every pingTime.
	sharePings = 2 * time.Second
)

var errSilent = errors.New("it has stopped answering")

// upkeep is the periodic work. It runs only while there are clients.
type upkeep struct {
	timer  timer
	left   int // clients that this pass has yet to check
	shared time.Time
	fresh  bool // a ping has been measured since then
}

// liveness is how a client shows that it is alive.
type liveness struct {
	heard, pinged time.Time
	number        int32 // of the ping that awaits its pong
	rtt           time.Duration
}

func (s *Server) runUpkeep() {
	u, now := &s.upkeep, time.Now()
	u.left = min(u.left, len(s.clients))
	if u.left == 0 {
		u.left = len(s.clients)
	}
	// From the end, since dismissing a client moves those after it.
	for range min(u.left, upkeepBatch) {
		u.left--
		s.maintain(now, s.clients[u.left])
	}
	if u.fresh && now.Sub(u.shared) >= sharePings && len(s.clients) <= smallServer {
		u.fresh, u.shared = false, now
		s.sharePingsAmong(s.clients)
	}
	if batches := (len(s.clients) + upkeepBatch - 1) / upkeepBatch; batches > 0 {
		u.timer.set(upkeepTime / time.Duration(batches))
	}
}

func (s *Server) maintain(now time.Time, c *Client) {
	switch {
	case !c.named() && now.Sub(c.joined) >= HandshakeTime:
		s.disconnect(c, conn.Refuse(action.ReasonNoName))
	case c.liveness.rtt > 0 && now.Sub(c.liveness.heard) > SilenceTime && c.linkPath() == link.Direct:
		s.disconnect(c, errSilent)
	default:
		s.keepPath(now, c)
		c.keepPinging(now)
	}
	if r := c.room; r != nil && len(s.clients) > smallServer && now.Sub(r.pingsShared) >= pingTime {
		r.pingsShared = now
		for clients := range slices.Chunk(r.clients, smallServer) {
			s.sharePingsAmong(clients)
		}
	}
}

func (c *Client) keepPinging(now time.Time) {
	if p := &c.liveness; now.Sub(p.pinged) >= pingTime {
		p.pinged, p.number = now, p.number+1
		c.send(&action.Ping{Number: p.number})
	}
}

func (c *Client) takePing(now time.Time, a *action.Ping) {
	switch p := &c.liveness; {
	case !a.Pong:
		c.send(&action.Ping{Pong: true, Number: a.Number})
	case a.Number == p.number && !p.pinged.IsZero():
		p.rtt, p.number = max(now.Sub(p.pinged), time.Microsecond), p.number+1
		c.server.upkeep.fresh = true
	}
}

// sharePingsAmong leaves out those who are still to be introduced. To publish the roster's updates first, as for chat, would
// undo their batching, since a large server shares some room's pings all the time.
func (s *Server) sharePingsAmong(clients []*Client) {
	var pings action.Pings
	for _, c := range clients {
		if rtt := c.liveness.rtt; rtt > 0 && c.told.name != "" {
			pings.Pings = append(pings.Pings, action.ClientPing{
				Client: c.id, Millis: uint16(min(max(rtt.Milliseconds(), 1), math.MaxUint16)),
			})
		}
	}
	var b conn.Broadcast
	b.Add(action.FromServer(&pings))
	for _, c := range clients {
		if c.listening {
			b.Send(c.conn)
		}
	}
}
