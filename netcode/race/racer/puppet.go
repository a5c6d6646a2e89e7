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

	ghost        interpolate.Buffer
	epoch, heard time.Time // when the first frame came, and the newest
	last, shown  bike.Pose
}

func newServerBike(track *world.Track, early []*action.GameEvents) *serverBike {
	start := bike.New(track.Level.Start(), bike.Right)
	p := &serverBike{scene: world.NewScene(track), fate: action.Riding, last: start.Pose(), shown: start.Pose()}
	for _, events := range early {
		p.apply(events)
	}
	return p
}

func (p *serverBike) add(now time.Time, f *frame.Frame) {
	if p.fate == action.Finished {
		return
	}
	if p.epoch.IsZero() {
		p.epoch = now
	}
	p.ghost.Add(now.Sub(p.epoch).Seconds(), f)
	if clock := int(min(f.Time*world.TicksPerSecond, world.MaxClock)); clock > p.scene.Clock {
		p.heard, p.scene.Clock, p.last, p.fate = now, clock, f.Pose(), action.Riding
		if p.atFinish(0) {
			p.end(false)
		}
	}
}

func (p *serverBike) apply(a *action.GameEvents) {
	events, _ := event.Parse(a.Events) // what comes before a damaged event still counts
	p.scene.Events = p.scene.Events[:0]
	for _, e := range events {
		p.scene.Apply(e, p.last.Frame.Pos)
	}
	p.events = append(p.events, p.scene.Events...)
}

// atFinish reports whether the newest frame is within reach of a flower that may be taken.
func (p *serverBike) atFinish(reach float64) bool {
	if p.scene.Strawberries > 0 {
		return false
	}
	entities := p.scene.Level().Entities
	for i := range entities {
		e := &entities[i]
		near := func(part geom.Vec, radius float64) bool { return part.Sub(e.Pos).Len() < e.Radius+radius+reach }
		if e.Kind == level.Finish && (near(p.last.Rear.Pos, bike.WheelRadius) || near(p.last.Front.Pos, bike.WheelRadius) ||
			near(p.last.Head(), bike.HeadRadius) || near(p.last.Hand, 0) || near(p.last.Hip, 0) || near(p.last.Foot, 0)) {
			return true
		}
	}
	return false
}

// end decides how the ride ended.
func (p *serverBike) end(idling bool) {
	switch {
	case p.fate != action.Riding:
	case p.atFinish(lastStride):
		p.fate, p.events = action.Finished, append(p.events, event.Event{Kind: event.Finish, Vec: p.last.Frame.Pos})
	case idling:
		p.fate = action.Idled
	default:
		p.fate, p.events = action.Crashed, append(p.events, event.Event{Kind: event.Die, Vec: p.last.Head()})
	}
}

func (p *serverBike) show(now time.Time, idling bool) Seat {
	if !p.heard.IsZero() && now.Sub(p.heard) > silence {
		p.end(idling)
	}
	if at := now.Sub(p.epoch).Seconds(); p.ghost.Visible(at) {
		p.shown, _ = p.ghost.Show(at)
	}
	seat := Seat{Fate: p.fate, Time: world.Duration(p.scene.Clock), Previous: &p.scene, Scene: &p.scene, Pose: p.shown, Events: p.events}
	p.events = nil
	return seat
}
