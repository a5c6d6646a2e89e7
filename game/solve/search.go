// Package solve rides levels without a player. [Search] finds a quick run that a
// keyboard could have made, and [Novice] rides as badly as a beginner does, which
// shows how forgiving a level is. Both follow a [Route]. [Blind] does not look at all.
package solve

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/run"
	"berm/game/world"
)

const (
	beat       = 16 // ticks from one change of keys to the next
	firstWidth = 24 // runs kept after each beat
	lastWidth  = 400
	patience   = 40 // beats without getting further before the search backs up
	setback    = 14 // beats that it backs up by, and more each time
)

// What a run is charged, in metres of progress, so that it rides like a person
// and does not gain a hundredth by hammering the keys.
const (
	changeCost = 0.04
	leanCost   = 0.3
	turnCost   = 0.5
	asideCost  = 0.15 // for each metre that it is off the route now
	askewCost  = 1.0  // if it now points across the route, and twice that if against it
)

// What a keyboard makes of each axis.
const (
	drive, brake        = run.Full, -run.Full
	leanLeft, leanRight = run.Full, -run.Full
)

// foresight is for how many ticks a run's speed is counted as progress already made.
const foresight = 45

// node is a run so far, and the world that it leads to.
type node struct {
	parent *node
	hold   run.Hold
	world  *world.World

	leg         int
	rested      int // beats since it last leaned or turned
	cost, score float64
	progress    float64
	doubtful    bool // its world is a copy that has missed what a script or a rigid body did
}

// Search looks for a run that finishes the level. It is a beam search: it keeps
// the best few runs that differ from one another, and tries every set of keys on
// each. Where all of them crash or stall, it backs up and keeps more.
func Search(route *Route) (run.Holds, error) {
	s := search{route: route, barred: func(run.Input) bool { return false }}
	return s.run(lastWidth)
}

// SearchWithout is like [Search], but never presses the keys that barred reports. It shows whether
// a level demands them. As it is expected to fail, it gives up sooner.
func SearchWithout(route *Route, barred func(run.Input) bool) (run.Holds, error) {
	s := search{route: route, barred: barred}
	return s.run(2 * firstWidth)
}

func (s *search) run(widest int) (run.Holds, error) {
	root := &node{rested: 2}
	if err := root.rebuild(s.route); err != nil {
		return nil, err
	}
	beams := [][]*node{{root}}
	width, back := firstWidth, setback
	best, bestBeat := root, 0 // of this attempt
	obstacle := 0.0           // the progress at which the search last had to back up
	for {
		beam, err := s.extend(beams[len(beams)-1], width)
		if err != nil {
			return nil, err
		}
		for _, n := range beam {
			if n.world.Riders[0].Finished {
				return n.holds(), nil
			}
			if n.progress > best.progress+0.3 {
				best, bestBeat = n, len(beams)
			}
		}
		if len(beam) > 0 && len(beams)-bestBeat < patience {
			beams = append(beams, beam)
			if best.progress > obstacle+10 {
				width, back = firstWidth, setback
			}
			continue
		}
		width *= 2
		if width > widest {
			at := best.world.Riders[0].Bike.Frame().Pos
			return nil, fmt.Errorf("found no way on from %.1f,%.1f", at.X, at.Y)
		}
		obstacle = max(obstacle, best.progress)
		bestBeat = max(bestBeat-back, 0)
		beams, back = beams[:bestBeat+1], back+setback/2
		best = beams[bestBeat][0]
	}
}

// search holds the worlds of runs that were not kept, to be used again.
type search struct {
	route  *Route
	barred func(run.Input) bool
	spare  []*world.World
}

// extend returns up to width runs that are a beat longer than those of beam.
func (s *search) extend(beam []*node, width int) ([]*node, error) {
	var tried []*node
	for _, parent := range beam {
		for _, keys := range slices.DeleteFunc(s.choices(parent), s.barred) {
			if n := s.try(parent, keys); !n.lost(s.route) {
				tried = append(tried, n)
			} else {
				s.spare = append(s.spare, n.world)
			}
		}
	}
	rank(tried)
	kept := tried[:min(width, len(tried))]
	for _, n := range tried[len(kept):] {
		s.spare = append(s.spare, n.world)
	}
	for _, n := range kept {
		if n.doubtful {
			if err := n.rebuild(s.route); err != nil {
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(kept), func(n *node) bool { return n.lost(s.route) }), nil
}

// choices returns the keys worth trying after n.
func (s *search) choices(n *node) []run.Input {
	choices := []run.Input{{Drive: drive}, {}, {Drive: brake}}
	if n.rested < 1 {
		return choices
	}
	choices = append(choices, run.Input{Drive: drive, Pull: leanLeft}, run.Input{Drive: drive, Pull: leanRight},
		run.Input{Pull: leanLeft}, run.Input{Pull: leanRight})
	if heading(n.world).Dot(s.route.ahead(n.leg, n.progress+2).along) < -0.2 {
		choices = append(choices, run.Input{Drive: drive, Turn: true}, run.Input{Turn: true})
	}
	return choices
}

// try holds keys for a beat, in a copy of parent's world.
func (s *search) try(parent *node, keys run.Input) *node {
	n := &node{parent: parent, hold: run.Hold{Input: keys}, leg: parent.leg, rested: parent.rested + 1, cost: parent.cost}
	if last := len(s.spare) - 1; last >= 0 {
		n.world, s.spare = s.spare[last], s.spare[:last]
	} else {
		n.world = new(world.World)
	}
	parent.world.CopyTo(n.world)
	// A copy has no script, and only a script can fail.
	_ = run.Holds{{Input: keys, Ticks: beat}}.Play(n.world, func() {
		n.hold.Ticks++
		n.leg = s.route.advance(n.leg, n.world)
		n.doubtful = n.doubtful || s.callsScript(parent.world, n.world)
	})
	n.doubtful = n.doubtful || nearRigidBody(n.world)

	if keys != parent.hold.Input {
		n.cost += changeCost
	}
	if keys.Pull != 0 {
		n.cost, n.rested = n.cost+leanCost, 0
	}
	if keys.Turn {
		n.cost, n.rested = n.cost+turnCost, 0
	}
	n.rate(s.route)
	return n
}

// callsScript reports whether a rider has done what a script may answer, between two states
// of a world: come into or out of a zone, or reached a switch.
func (s *search) callsScript(before, after *world.World) bool {
	rider := &after.Riders[0]
	return rider.Zones() != before.Riders[0].Zones() ||
		slices.ContainsFunc(s.route.switches, func(i int) bool { return touches(after, i) && !touches(before, i) })
}

func nearRigidBody(w *world.World) bool {
	if !w.Scene.Level().Physics {
		return false
	}
	near := w.Riders[0].Bike.Bounds().Grow(0.5)
	for i, block := range w.Scene.Level().Blocks {
		if !block.Physics {
			continue
		}
		place := w.Scene.Block(i)
		for from, to := range block.Sides() {
			if geom.Between(place.Apply(from), place.Apply(to)).Overlaps(near) {
				return true
			}
		}
	}
	return false
}

// rebuild replaces n's world with one that has run the script and the rigid bodies.
func (n *node) rebuild(route *Route) error {
	w, leg, err := route.start()
	if err != nil {
		return err
	}
	holds, ticks := n.holds(), 0
	if err := holds.Play(w, func() { leg, ticks = route.advance(leg, w), ticks+1 }); err != nil {
		return err
	}
	n.world, n.leg = new(world.World), leg
	w.CopyTo(n.world)
	n.hold.Ticks -= holds.Ticks() - ticks // it may have finished sooner than the copy
	n.rate(route)
	return nil
}

func (n *node) rate(route *Route) {
	b, l := &n.world.Riders[0].Bike, &route.legs[n.leg]
	_, aside := l.locate(b.Frame().Pos)
	n.progress = l.progress(b.Frame().Pos)
	expected := min(n.progress+foresight*b.Velocity().Dot(l.along), l.stop)
	n.score = expected - n.cost - asideCost*aside - askewCost*(1-heading(n.world).Dot(l.along))
	if n.world.Riders[0].Finished {
		n.score = math.MaxInt32 - float64(n.hold.Ticks)
	}
}

// lost reports whether n has crashed, or gone past a strawberry or the finish.
func (n *node) lost(route *Route) bool {
	r, l := &n.world.Riders[0], &route.legs[n.leg]
	return r.Dead() || l.missed(r.Bike.Frame().Pos)
}

func (n *node) holds() run.Holds {
	if n.parent == nil {
		return nil
	}
	return n.parent.holds().Add(n.hold)
}

// rank sorts runs by their score, less a handicap for each better run that is in
// much the same state. The quickest runs tend to be about to crash together.
func rank(nodes []*node) {
	const twinCost, paceCost = 2.0, 0.5
	type state struct{ pace, tilt, spin, facing, place int }
	byScore := func(a, b *node) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(nodes, byScore)
	twins, paces := map[state]float64{}, map[int]float64{}
	for _, n := range nodes {
		b := &n.world.Riders[0].Bike
		cell := func(value, size float64) int { return int(math.Round(value / size)) }
		s := state{cell(b.Velocity().Len(), 0.01), cell(b.Frame().Angle, 0.3), cell(b.Spin(), 0.008), int(b.Facing()), cell(n.progress, 1)}
		n.score -= twinCost*twins[s] + paceCost*paces[s.pace]
		twins[s]++
		paces[s.pace]++
	}
	slices.SortStableFunc(nodes, byScore)
}
