package solve

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
)

const (
	// reach is how far to the side of a waypoint, in metres, a bike may pass it.
	reach = 5.0
	// early is how far before a waypoint it counts as passed, so that corners can be cut.
	early = 0.5
)

// Route is the way through a level, as points a few metres apart that the bike's
// frame passes in order. It starts at the start and ends at the finish.
type Route struct {
	track    *world.Track
	legs     []leg
	switches []int // entities
	// prelude, unless it is empty, is ridden first and ends with a return to the checkpoint.
	prelude run.Holds
}

// leg is the straight part of a route that leads to one waypoint.
type leg struct {
	from, along geom.Vec // along has length one
	length      float64
	before      float64 // the length of the route up to from
	stop        float64 // the same up to the next point where the route doubles back
	strawberry  int     // the entity that must be taken to end the leg, or world.None
	button      int     // the switch that must be touched to end it, or world.None
	advice
}

// advice is what a rider who has learnt the level knows of a leg. The search does not heed it.
type advice struct {
	pace float64   // the speed to ride at, or 0 for any
	cue  run.Input // a lean or a turn to make as the leg begins
	wait bool      // the leg begins only once there is ground to ride on
	hang bool      // the bike is to be left to swing from a wheel
}

// read takes a word of advice, and reports whether it was one.
func (a *advice) read(word string) bool {
	switch word {
	case "@":
		a.pace = 0
	case "left":
		a.cue.Pull = leanLeft
	case "right":
		a.cue.Pull = leanRight
	case "turn":
		a.cue.Turn = true
	case "wait":
		a.wait = true
	case "hang":
		a.hang = true
	default:
		_, err := fmt.Sscanf(word, "@%f", &a.pace)
		return err == nil
	}
	return true
}

// NewRoute reads waypoints, each "x,y" or the id of an entity.
// A strawberry is passed only by taking it, and a switch only by touching it.
//
// Between them may stand advice for a [Novice]. "@4" is a speed in metres a second, which
// holds until the next, or until "@" alone. "left" and "right" are a lean to make there, and
// "turn" a turn. At "wait" it stands until a moving block makes the way on level. After "hang"
// it touches no key up to the next waypoint.
func NewRoute(track *world.Track, waypoints []string) (*Route, error) {
	r := &Route{track: track, switches: switches(track.Level)}
	from, before := track.Level.Start().Add(geom.V(0, 1)), 0.0
	var advised advice
	for _, word := range waypoints {
		if advised.read(word) {
			continue
		}
		var to geom.Vec
		strawberry, button := world.None, world.None
		if i := track.EntityIndex(word); i != world.None {
			to = track.Level.Entities[i].Pos
			if track.Level.Entities[i].Kind == level.Strawberry {
				strawberry = i
			} else if slices.Contains(r.switches, i) {
				button = i
			}
		} else if _, err := fmt.Sscanf(word, "%f,%f", &to.X, &to.Y); err != nil {
			return nil, fmt.Errorf("the waypoint %q is neither x,y nor an entity of the level", word)
		}
		span := to.Sub(from)
		r.legs = append(r.legs, leg{
			from: from, along: span.Unit(), length: span.Len(), before: before,
			strawberry: strawberry, button: button, advice: advised,
		})
		from, before, advised = to, before+span.Len(), advice{pace: advised.pace}
	}
	if len(r.legs) == 0 {
		return nil, errors.New("the route has no waypoints")
	}
	stop := math.Inf(1)
	for i := len(r.legs) - 1; i >= 0; i-- {
		l := &r.legs[i]
		if i+1 < len(r.legs) && l.along.Dot(r.legs[i+1].along) < -0.5 {
			stop = l.before + l.length
		}
		l.stop = stop
	}
	return r, nil
}

// switches returns the scenery that a script may be waiting for a rider to touch: that which was given a size for it.
func switches(l *level.Level) (entities []int) {
	const usualRadius = 0.21
	for i, e := range l.Entities {
		if l.Scripted && e.Kind == level.Decoration && e.Radius > usualRadius {
			entities = append(entities, i)
		}
	}
	return entities
}

func touches(w *world.World, entity int) bool {
	pos, _ := w.Scene.Entity(entity)
	return w.Riders[0].Bike.Touches(pos, w.Scene.Level().Entities[entity].Radius)
}

// NeedsPatience reports whether a rider must wait or hang somewhere. [Search] is too greedy for that.
func (r *Route) NeedsPatience() bool {
	return slices.ContainsFunc(r.legs, func(l leg) bool { return l.wait || l.hang })
}

// Restarts returns, for each checkpoint that holds touch, the route of a rider who
// has come that far and then returned to it, and so stands still there.
func (r *Route) Restarts(holds run.Holds) ([]*Route, error) {
	w, err := world.New(r.track, world.Options{})
	if err != nil {
		return nil, err
	}
	var restarts []*Route
	var touched []int
	ticks := 0
	err = holds.Play(w, func() {
		ticks++
		if at := w.Scene.Checkpoint; at != world.None && !slices.Contains(touched, at) {
			touched = append(touched, at)
			restarts = append(restarts, &Route{track: r.track, legs: r.legs, switches: r.switches, prelude: holds.First(ticks)})
		}
	})
	return restarts, err
}

// start returns a world whose rider is about to set off, and the leg that it is on.
func (r *Route) start() (w *world.World, leg int, err error) {
	w, err = world.New(r.track, world.Options{})
	if err != nil {
		return nil, 0, err
	}
	err = r.prelude.Play(w, func() { leg = r.advance(leg, w) })
	w.ReturnToCheckpoint()
	return w, leg, err
}

// advance returns the leg that w's rider is on, given the one it was on.
func (r *Route) advance(on int, w *world.World) int {
	for ; on < len(r.legs)-1; on++ {
		l := &r.legs[on]
		along, aside := l.locate(w.Riders[0].Bike.Frame().Pos)
		passed := along >= l.length-early && aside < reach
		if l.strawberry != world.None {
			passed = w.Scene.Gone(l.strawberry)
		} else if l.button != world.None {
			passed = touches(w, l.button)
		}
		if !passed {
			break
		}
	}
	return on
}

// locate returns how far a point is along l, and how far to either side.
func (l *leg) locate(p geom.Vec) (along, aside float64) {
	offset := p.Sub(l.from)
	return l.along.Dot(offset), math.Abs(l.along.Cross(offset))
}

// missed reports whether a bike at p has gone past the end of l without ending it, as by missing a strawberry.
func (l *leg) missed(p geom.Vec) bool {
	const overshoot = 3 // metres
	along, _ := l.locate(p)
	return along > l.length+overshoot
}

// progress returns how much of the route lies behind a bike at p. Going past the
// end of a leg without ending it, as by missing a strawberry, counts as going back.
func (l *leg) progress(p geom.Vec) float64 {
	along, _ := l.locate(p)
	return l.before + l.length - math.Abs(l.length-along)
}

// ahead returns the leg that holds the point a distance along the route, from leg on onwards.
func (r *Route) ahead(on int, distance float64) *leg {
	for on < len(r.legs)-1 && r.legs[on+1].before < distance {
		on++
	}
	return &r.legs[on]
}

// heading returns the direction in which w's bike points.
func heading(w *world.World) geom.Vec {
	b := &w.Riders[0].Bike
	return geom.Rot(b.Frame().Angle).Scale(b.Facing().Sign())
}
