package server

import (
	"time"

	"berm/netcode/internal/alarm"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// A datagram costs the same whatever it holds, so a large room or a busy server collects frames for a moment and sends
// them in batches. A small game sends each frame at once. A batch gathers for as long as the target for delay
// allows, since the system call is most of what a frame costs.
const (
	smallRoom   = 16  // clients
	smallServer = 256 // clients in all rooms
	batchTime   = 22500 * time.Microsecond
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
	alarm  alarm.Alarm
	due    time.Time // when the alarm runs out: the first of the groups' times, or zero
	fanout conn.Fanout
	picks  []int
	far    []int
}

// roomGroup is the rooms of one group that have frames waiting.
type roomGroup struct {
	rooms     []*room
	due       time.Time // of its next batch; zero if there is none
	period    time.Duration
	lastFrame time.Time
}

func (out *relay) newRoom() *room {
	out.opened++
	return &room{group: out.opened % roomGroups}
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
	if g.due.IsZero() {
		g.due = s.nextBatch(now, r.group)
		s.relay.wakeAt(g.due)
	}
}

// nextBatch returns a group's first turn after now.
func (s *Server) nextBatch(now time.Time, group int) time.Time {
	period := s.relay.groups[group].period
	return now.Add(period - (now.Sub(s.stats.Started)+period*time.Duration(group)/roomGroups)%period)
}

// wakeAt brings the alarm forward, if need be.
func (out *relay) wakeAt(due time.Time) {
	if out.due.IsZero() || due.Before(out.due) {
		out.due = due
		out.alarm.Set(time.Until(due))
	}
}

// firstDue returns the group whose batch is next, or -1.
func (out *relay) firstDue() int {
	first := -1
	for i := range out.groups {
		if due := out.groups[i].due; !due.IsZero() && (first < 0 || due.Before(out.groups[first].due)) {
			first = i
		}
	}
	return first
}

// sendNextBatch takes the lock. It sends one group's batch even if several are overdue, so that on a server that has fallen
// behind nothing else waits for them all, and each still has the newest frames.
func (s *Server) sendNextBatch() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.readHeld()
	out, now := &s.relay, time.Now()
	if group := out.firstDue(); group >= 0 && !now.Before(out.groups[group].due) {
		s.sendBatch(now, group)
	}
	out.due = time.Time{}
	if group := out.firstDue(); group >= 0 {
		out.wakeAt(out.groups[group].due)
	}
	s.updateHolding()
}

func (s *Server) sendBatch(now time.Time, group int) {
	g := &s.relay.groups[group]
	for _, r := range g.rooms {
		r.waiting = false
		s.flush(now, r)
	}
	clear(g.rooms)
	g.rooms, g.due = g.rooms[:0], time.Time{}
	if s.holding.port != nil && now.Sub(g.lastFrame) < lingerTime {
		g.due = s.nextBatch(now, group)
	}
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
