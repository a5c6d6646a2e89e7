package session

import (
	"time"

	"berm/game/frame"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// The time between a seat's frames.
const (
	frameTime        = time.Second / 30
	classicFrameTime = time.Second / 10 // as X-Moto sends
	// turnTime is the least time between two frames to X-Moto's server, which
	// passes on one per 66 ms from a connection, whatever its seat.
	turnTime = 72 * time.Millisecond
)

// pacer decides which frames go out, and sends them.
type pacer struct {
	due    time.Time
	turn   int // the seat whose frame went last, where seats take turns
	fanout conn.Fanout
	picks  []int
}

// SendFrames offers each seat's frame, or nil for a seat that is not riding.
// Call it at least 30 times a second: it sends as many as the server should get.
func (s *Session) SendFrames(now time.Time, seats []*frame.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.current
	if c == nil || now.Before(c.pacer.due) {
		return
	}
	p, seats := &c.pacer, seats[:min(len(seats), action.MaxSeats)]
	p.picks = p.picks[:0]
	for i := range seats {
		// From the seat after the one whose turn it was.
		if seat := (p.turn + 1 + i) % len(seats); seats[seat] != nil {
			p.picks = append(p.picks, seat)
		}
	}
	switch {
	case len(p.picks) == 0:
		return
	case c.conn.Secure():
		p.keepRate(now, frameTime)
	case c.bermServer():
		p.keepRate(now, classicFrameTime)
	default:
		p.due = now.Add(max(turnTime, classicFrameTime/time.Duration(len(p.picks))))
		p.turn, p.picks = p.picks[0], p.picks[:1]
	}
	for i, seat := range p.picks {
		p.picks[i] = p.fanout.Add(action.Rider{Seat: uint8(seat)}, seats[seat])
	}
	p.fanout.Send(c.conn, p.picks)
	p.fanout.Flush()
}

// keepRate holds a rate whatever the caller's, without catching up after a pause.
func (p *pacer) keepRate(now time.Time, interval time.Duration) {
	p.due = p.due.Add(interval)
	if p.due.Before(now) {
		p.due = now.Add(interval / 2)
	}
}
