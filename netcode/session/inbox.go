package session

import (
	"time"

	"berm/netcode/protocol/action"
)

// How many events may wait for Drain. Past the first, those that may be lost
// are dropped; past the second, the connection is.
const (
	maxLossyEvents = 8192
	maxEvents      = 65536
)

// EventKind says what an [Event] is about.
type EventKind uint8

// The kinds of event.
const (
	Received     EventKind = iota // a packet
	Joined                        // a new connection, with new ids and an empty roster
	Disconnected                  // the end of one
)

// Event is something that happened to a session.
type Event struct {
	At   time.Time
	Kind EventKind
	// Packet is what was received, with its text cleaned and all chat as
	// [action.Chat]. When Joined, it holds an [action.Welcome], which is empty in the classic dialect.
	action.Packet
	// Name is the name that the packet's source had until then or, for chat, that of the seat that spoke.
	Name string
}

// inbox is two buffers: the session fills one while the caller reads the other.
type inbox struct{ filling, drained batch }

type batch struct {
	events []Event
	frames []action.Frame // for the events whose action is nil, in order
}

func (in *inbox) len() int { return len(in.filling.events) }

func (in *inbox) add(e Event) {
	b := &in.filling
	if f, ok := e.Action.(*action.Frame); ok {
		b.frames, e.Action = append(b.frames, *f), nil
	}
	b.events = append(b.events, e)
}

// Drain returns what has happened since its last call, in order. The slice and
// the frames in it are valid until the next call. It allocates nothing.
func (s *Session) Drain() []Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	in := &s.inbox
	clear(in.drained.events)
	in.drained, in.filling = in.filling, batch{in.drained.events[:0], in.drained.frames[:0]}
	frames := in.drained.frames
	for i := range in.drained.events {
		if e := &in.drained.events[i]; e.Kind == Received && e.Action == nil {
			e.Action, frames = &frames[0], frames[1:]
		}
	}
	return in.drained.events
}
