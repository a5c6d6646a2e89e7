package server

import (
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// A datagram costs the same whatever it holds, so where there are many to send
// frames wait for company. A small game's never do.
const (
	smallRoom   = 16  // clients
	smallServer = 256 // clients in all rooms
	gatherTime  = 21 * time.Millisecond
	busyServer  = 1024
	busyTime    = 50 * time.Millisecond
	// turns is into how many groups the rooms fall. Each is sent at its own point of
	// the beat: if rooms fell into step, each would wait for all the others.
	turns = 20
)

// relay sends the rooms' frames. It keeps its scratch space, so that none allocates.
type relay struct {
	turns  [turns]turn
	opened int // rooms so far
	fanout conn.Fanout
	picks  []int
	far    []int
}

// turn is the rooms of one group that have frames waiting.
type turn struct {
	rooms []*room
	alarm alarm
}

func (s *Server) initRelay() {
	for i := range s.relay.turns {
		t := &s.relay.turns[i]
		t.alarm.init(&s.mu, func() { s.takeTurn(t) })
	}
}

func (out *relay) newRoom() *room {
	out.opened++
	return &room{turn: out.opened % turns}
}

// deliver sees to it that a room's frames go out, now or soon. The room may be nil.
func (s *Server) deliver(now time.Time, r *room) {
	switch {
	case r == nil || len(r.pending) == 0 || r.waiting:
	case s.riding > busyServer:
		s.gather(now, r, busyTime)
	case s.riding > smallServer || len(r.members) > smallRoom:
		s.gather(now, r, gatherTime)
	default:
		s.flush(now, r)
	}
}

func (s *Server) gather(now time.Time, r *room, beat time.Duration) {
	t := &s.relay.turns[r.turn]
	r.waiting, t.rooms = true, append(t.rooms, r)
	t.alarm.set(beat - (now.Sub(s.stats.Started)+beat*time.Duration(r.turn)/turns)%beat)
}

func (s *Server) takeTurn(t *turn) {
	now := time.Now()
	for _, r := range t.rooms {
		r.waiting = false
		s.flush(now, r)
	}
	clear(t.rooms)
	t.rooms = t.rooms[:0]
}

func (s *Server) flush(now time.Time, r *room) {
	out := &s.relay
	crowded := out.sortCrowd(now, r)
	for i := range r.pending {
		f := &r.pending[i]
		out.fanout.Add(action.Rider{Client: f.from.id, Seat: f.seat}, &f.frame)
	}
	for _, c := range r.members {
		out.picks = out.picks[:0]
		if crowded {
			out.pickNearest(now, r, c)
		} else {
			for i := range r.pending {
				if r.shows(c, r.pending[i].from) {
					out.picks = append(out.picks, i)
				}
			}
		}
		out.fanout.Send(c.conn, out.picks)
		s.stats.FramesRelayed += uint64(len(out.picks))
	}
	out.fanout.Flush()
	clear(r.pending)
	r.pending = r.pending[:0]
}
