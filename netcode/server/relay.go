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
	// lingerTime is how long a group's batches go on after its last frame, since a frame that the port holds starts none.
	lingerTime = time.Second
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
	rooms     []*room
	timer     timer
	period    time.Duration
	lastFrame time.Time
}

func (s *Server) initRelay() {
	for i := range s.relay.groups {
		s.relay.groups[i].timer.init(&s.mu, func() { s.flushGroup(i) })
	}
}

func (out *relay) newRoom() *room {
	out.opened++
	return &room{group: out.opened % roomGroups}
}

// ticking reports whether some group has a next batch.
func (out *relay) ticking() bool {
	for i := range out.groups {
		if out.groups[i].timer.armed {
			return true
		}
	}
	return false
}

// batchPeriod returns the time between a room's batches, or 0 if its frames go out at once.
func (s *Server) batchPeriod(r *room) time.Duration {
	switch {
	case s.riding > busyServer:
		return busyTime
	case s.riding > smallServer || len(r.clients) > smallRoom:
		return batchTime
	}
	return 0
}

// deliver sees to it that a room's frames go out, now or soon. The room may be nil.
func (s *Server) deliver(now time.Time, r *room) {
	if r == nil || len(r.pending) == 0 || r.waiting {
		return
	}
	period := s.batchPeriod(r)
	if period == 0 {
		s.flush(now, r)
		return
	}
	g := &s.relay.groups[r.group]
	r.waiting, g.rooms, g.period, g.lastFrame = true, append(g.rooms, r), period, now
	s.scheduleBatch(r.group)
}

func (s *Server) scheduleBatch(group int) {
	if g := &s.relay.groups[group]; !g.timer.armed {
		g.timer.set(g.period - (time.Since(s.stats.Started)+g.period*time.Duration(group)/roomGroups)%g.period)
	}
}

func (s *Server) flushGroup(group int) {
	g, now := &s.relay.groups[group], time.Now()
	s.readHeld()
	for _, r := range g.rooms {
		r.waiting = false
		s.flush(now, r)
	}
	clear(g.rooms)
	g.rooms = g.rooms[:0]
	if s.holding.port != nil && now.Sub(g.lastFrame) < lingerTime && s.riding > 0 {
		s.scheduleBatch(group)
	}
	s.updateHolding()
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
