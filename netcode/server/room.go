package server

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/protocol/action"
)

// room is the clients that ride one level freely, in any of its versions.
type room struct {
	clients  []*Client
	pending  []queuedFrame
	packaged packaged
	group    int
	waiting  bool // for its group's next batch

	pingsShared time.Time
}

// queuedFrame is a frame on its way to a room.
type queuedFrame struct {
	from  *Client
	seat  uint8
	frame frame.Frame
	toAll bool // even in a crowd
}

// seatFrames is one seat of a client that has sent frames.
type seatFrames struct {
	limit     rate.Limiter
	x         float32
	seen      time.Time
	seenByAll time.Time
}

// setLevel moves a client to a level, and to its room unless it races there.
func (s *Server) setLevel(c *Client, ref level.Ref) {
	if ref == c.level {
		return
	}
	s.leaveRoom(c)
	c.level, c.version = ref, versionOf(ref.Version)
	s.announce(c)
	if ref.ID == "" || c.mode != action.ModeGhost {
		return
	}
	r := s.rooms[ref.ID]
	if r == nil {
		r = s.relay.newRoom()
		s.rooms[ref.ID] = r
	}
	c.room, r.clients = r, append(r.clients, c)
	s.riding++
	if ref.Version.IsZero() {
		s.askPackaged(r, ref.ID)
	}
}

func (s *Server) leaveRoom(c *Client) {
	r := c.room
	if r == nil {
		return
	}
	c.room, r.clients = nil, slices.DeleteFunc(r.clients, func(other *Client) bool { return other == c })
	r.pending = slices.DeleteFunc(r.pending, func(f queuedFrame) bool { return f.from == c })
	s.riding--
	if len(r.clients) == 0 {
		delete(s.rooms, c.level.ID)
	}
}

func (s *Server) takeFrame(now time.Time, c *Client, seat uint8, f *action.Frame) {
	s.stats.FramesIn++
	if c.room == nil || !c.named() {
		return
	}
	for len(c.frames) <= int(seat) {
		s.noticeSeat(c, seat)
		c.frames = append(c.frames, seatFrames{limit: *rate.NewLimiter(FrameRate, FrameBurst)})
	}
	sent := &c.frames[seat]
	if !sent.limit.AllowN(now, 1) {
		s.stats.FramesDropped++
		return
	}
	sent.x, sent.seen = f.X, now
	c.room.pending = append(c.room.pending, queuedFrame{from: c, seat: seat, frame: f.Frame})
}

func (s *Server) takeOutcome(c *Client, seat uint8, outcome *action.Outcome) {
	if r := c.room; r != nil && c.named() {
		s.flush(time.Now(), r)
		viewers := only(r.clients, func(viewer *Client) bool { return r.shows(viewer, c) })
		s.broadcast(viewers, action.Packet{From: action.Rider{Client: c.id, Seat: seat}, Action: outcome})
	}
}
