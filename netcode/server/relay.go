package server

import (
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// A datagram costs the same whatever it holds, so a large room or a busy server collects frames for a moment and sends
// them in batches. A small game sends each frame at once. A batch gathers for as long as the target for delay
// allows, since the system call is most of what a frame costs.
const (
	smallRoom   = 16  // clients
	smallServer = 256 // clients in all rooms
	batchTime   = 21 * time.Millisecond
	busyServer  = 1024
	busyTime    = 50 * time.Millisecond
	// roomGroups is into how many groups the rooms fall. Each group sends its batches at a different moment: if all
	// rooms sent together, each would wait for all the others.
	roomGroups = 20
)

// relay sends the rooms' frames. It keeps its scratch space, so that none allocates.
type relay struct {
	groups [roomGroups]roomGroup
	opened int // rooms so far
	fanout conn.Fanout
	picks  []int
	far    []int
}

// roomGroup is the rooms of one group that have frames waiting.
type roomGroup struct {
	rooms []*room
	timer timer
}

func (s *Server) initRelay() {
	for i := range s.relay.groups {
		t := &s.relay.groups[i]
		t.timer.init(&s.mu, func() { s.flushGroup(t) })
	}
}

func (out *relay) newRoom() *room {
	out.opened++
	return &room{group: out.opened % roomGroups}
}

// deliver sees to it that a room's frames go out, now or soon. The room may be nil.
func (s *Server) deliver(now time.Time, r *room) {
	switch {
	case r == nil || len(r.pending) == 0 || r.waiting:
	case s.riding > busyServer:
		s.batch(now, r, busyTime)
	case s.riding > smallServer || len(r.clients) > smallRoom:
		s.batch(now, r, batchTime)
	default:
		s.flush(now, r)
	}
}

func (s *Server) batch(now time.Time, r *room, period time.Duration) {
	t := &s.relay.groups[r.group]
	r.waiting, t.rooms = true, append(t.rooms, r)
	t.timer.set(period - (now.Sub(s.stats.Started)+period*time.Duration(r.group)/roomGroups)%period)
}

func (s *Server) flushGroup(t *roomGroup) {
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
	for _, c := range r.clients {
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
