package racer

import (
	"time"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/session/interpolate"
)

const (
	// silence is how long the frames must have stopped for the ride to be over.
	silence = time.Second
	// lastStride is how far, in metres, a bike may go after its last frame.
	lastStride = 0.4
)

// serverBike is our bike as X-Moto's server rides it. That server announces no crash
// or finish, so they are read from where the frames stop.
type serverBike struct {
	scene  world.Scene   // its clock is the newest frame's
	events []event.Event // not shown yet
	fate   action.Fate

	frames       interpolate.Buffer
	epoch, heard time.Time // when the first frame came, and the newest
	last, shown  bike.Pose
}

func newServerBike(track *world.Track, early []*action.GameEvents) *serverBike {
	start := bike.New(track.Level.Start(), bike.Right)
	b := &serverBike{scene: world.NewScene(track), fate: action.Riding, last: start.Pose(), shown: start.Pose()}
	for _, events := range early {
		b.apply(events)
	}
	return b
}

func (b *serverBike) add(now time.Time, f *frame.Frame) {
	if b.fate == action.Finished {
		return
	}
	if b.epoch.IsZero() {
		b.epoch = now
	}
	b.frames.Add(now.Sub(b.epoch).Seconds(), f)
	if clock := int(min(f.Time*world.TicksPerSecond, world.MaxClock)); clock > b.scene.Clock {
		b.heard, b.scene.Clock, b.last, b.fate = now, clock, f.Pose(), action.Riding
		if b.atFinish(0) {
			b.end(false)
		}
	}
}

func (b *serverBike) apply(a *action.GameEvents) {
	events, _ := event.Parse(a.Events) // what comes before a damaged event still counts
	b.scene.Events = b.scene.Events[:0]
	for _, e := range events {
		b.scene.Apply(e, b.last.Frame.Pos)
	}
	b.events = append(b.events, b.scene.Events...)
}

// atFinish reports whether the newest frame is within reach of a flower that may be taken.
func (b *serverBike) atFinish(reach float64) bool {
	if b.scene.Strawberries > 0 {
		return false
	}
	entities := b.scene.Level().Entities
	for i := range entities {
		e := &entities[i]
		near := func(part geom.Vec, radius float64) bool { return part.Sub(e.Pos).Len() < e.Radius+radius+reach }
		if e.Kind == level.Finish && (near(b.last.Rear.Pos, bike.WheelRadius) || near(b.last.Front.Pos, bike.WheelRadius) ||
			near(b.last.Head(), bike.HeadRadius) || near(b.last.Hand, 0) || near(b.last.Hip, 0) || near(b.last.Foot, 0)) {
			return true
		}
	}
	return false
}

// end decides how the ride ended.
func (b *serverBike) end(idling bool) {
	switch {
	case b.fate != action.Riding:
	case b.atFinish(lastStride):
		b.fate, b.events = action.Finished, append(b.events, event.Event{Kind: event.Finish, Vec: b.last.Frame.Pos})
	case idling:
		b.fate = action.Idled
	default:
		b.fate, b.events = action.Crashed, append(b.events, event.Event{Kind: event.Die, Vec: b.last.Head()})
	}
}

func (b *serverBike) show(now time.Time, idling bool) Seat {
	if !b.heard.IsZero() && now.Sub(b.heard) > silence {
		b.end(idling)
	}
	if at := now.Sub(b.epoch).Seconds(); b.frames.Visible(at) {
		b.shown, _ = b.frames.Show(at)
	}
	seat := Seat{Fate: b.fate, Time: world.Duration(b.scene.Clock), Previous: &b.scene, Scene: &b.scene, Pose: b.shown, Events: b.events}
	b.events = nil
	return seat
}
