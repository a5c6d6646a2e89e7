package session

import (
	"time"

	"berm/netcode/protocol/action"
)

// streamPingTime is the time between pings on the stream. They also keep its NAT mapping.
const streamPingTime = 2 * time.Second

// pings remembers the latest pings, for the round trip and the loss.
type pings struct {
	ring       [64]ping
	count      int32
	rtt        time.Duration
	lastStream time.Time
}

type ping struct {
	number          int32
	sent            time.Time
	probe, answered bool // a probe went as a datagram
}

func (p *pings) next(now time.Time, probe bool) action.Packet {
	p.count++
	*p.slot(p.count) = ping{number: p.count, sent: now, probe: probe}
	return action.Packet{Action: &action.Ping{Number: p.count}}
}

func (p *pings) slot(number int32) *ping { return &p.ring[uint32(number)%uint32(len(p.ring))] }

// loss returns the share of the probes that should have been answered by now and were not.
func (p *pings) loss(now time.Time) float64 {
	var due, lost float64
	for _, ping := range &p.ring {
		if ping.probe && now.Sub(ping.sent) > upkeepTime+2*p.rtt {
			due++
			if !ping.answered {
				lost++
			}
		}
	}
	return lost / max(due, 1)
}

func (c *connection) keepPinging(now time.Time) {
	if now.Sub(c.pings.lastStream) >= streamPingTime {
		c.pingStream(now)
	}
}

func (c *connection) pingStream(now time.Time) {
	c.pings.lastStream = now
	_ = c.conn.Send(c.pings.next(now, false)) // every dialect that a session speaks has pings
}

func (c *connection) takePing(now time.Time, a *action.Ping) {
	if !a.Pong {
		c.session.send(&action.Ping{Pong: true, Number: a.Number})
		return
	}
	p := &c.pings
	sent := p.slot(a.Number)
	if sent.number != a.Number || sent.answered || sent.sent.IsZero() {
		return
	}
	sent.answered = true
	if sent.probe {
		c.path.answered, c.path.unanswered = true, time.Time{}
	}
	if sample := max(now.Sub(sent.sent), time.Microsecond); p.rtt == 0 {
		p.rtt = sample
	} else {
		p.rtt += (sample - p.rtt) / 4
	}
}
