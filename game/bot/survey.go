package bot

import (
	"math"
	"slices"

	"berm/game/event"
	"berm/game/geom"
	"berm/game/ground"
	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
)

// survey looks at the ground beneath a run, for the places that cannot be taken slowly.
type survey struct {
	terrain ground.Terrain

	ticks    int
	trigger  int // the point that set off the last countdown
	deadline int // the clock at which that runs out

	// Of its last look down.
	from, foot geom.Vec // the bike's place, and the ground's
	found      bool     // the ground was near, and stood still
	slope      float64
	risky      bool
}

// inspect fills in p's slope and risk. P follows the last point, and scene is as it was after p's tick.
func (s *survey) inspect(scene *world.Scene, p *point) {
	const spacing = 1.0 // metres between two looks
	switch {
	case s.ticks == 0:
		s.from = p.pos
		s.foot, s.found = s.groundBelow(scene, p.pos, p.gravity.Unit())
	case p.pos.Sub(s.from).Len() >= spacing:
		s.look(scene, p)
	}
	p.slope, p.risky = s.slope, s.risky || p.airborne && scene.Strawberries < p.strawberries
	s.listen(scene)
	if scene.Clock < s.deadline {
		p.trigger, p.risky = s.trigger, true
	}
	s.ticks++
}

// listen notices when the run makes a script move a block later on, which may well shut the way.
func (s *survey) listen(scene *world.Scene) {
	const later = 2 * world.TicksPerSecond
	for i := range scene.Events {
		if e := &scene.Events[i]; e.Kind == event.ShuttleBlock && e.Start >= later && s.ticks > run.PreviewTicks {
			s.trigger, s.deadline = s.ticks, max(s.deadline, scene.Clock+e.Start)
		}
	}
}

func (s *survey) look(scene *world.Scene, p *point) {
	const (
		climbable = 0.6 // the sine of a slope that needs no run-up
		wall      = 0.8 // and of one that is no ground to land on
		upright   = 0.3 // the cosine of a tilt that only speed keeps up
	)
	down := p.gravity.Unit()
	foot, found := s.groundBelow(scene, p.pos, down)
	along := foot.Sub(s.foot).Unit()
	s.risky = !found || -along.Dot(down) > climbable || down.Cross(geom.Rot(p.angle)) < upright || hazardNear(scene, foot)
	s.slope = p.angle
	if found && s.found && math.Abs(along.Dot(down)) < wall {
		if along.Cross(down) > 0 {
			along = along.Scale(-1)
		}
		s.slope = math.Atan2(along.Y, along.X)
	}
	s.from, s.foot, s.found = p.pos, foot, found
}

// groundBelow returns the ground under a place, unless that is too far to drop.
func (s *survey) groundBelow(scene *world.Scene, pos, down geom.Vec) (foot geom.Vec, found bool) {
	const step, deepest = 0.1, 4.5
	scene.PlaceTerrain(&s.terrain)
	for depth := step; depth < deepest; depth += step {
		foot = pos.Add(down.Scale(depth))
		if contacts := s.terrain.Contacts(foot, step); len(contacts) > 0 {
			return foot, !contacts[0].Moving
		}
	}
	return foot, false
}

// hazardNear reports whether a wrecker lies where a slow bike would roll.
func hazardNear(scene *world.Scene, foot geom.Vec) bool {
	const reach = 1.2
	entities := scene.Level().Entities
	for i := range entities {
		if entities[i].Kind != level.Wrecker {
			continue
		}
		if pos, _ := scene.Entity(i); pos.Sub(foot).Len() < entities[i].Radius+reach {
			return true
		}
	}
	return false
}

// markFlights makes the whole of a flight risky if a part is, since it cannot be mended once it has begun.
func (l *Line) markFlights() {
	takeOff := 0
	for i := range l.points {
		if l.points[i].airborne && i < len(l.points)-1 {
			continue
		}
		flight := l.points[takeOff : i+1]
		if len(flight) > hop {
			risky := slices.ContainsFunc(flight, func(p point) bool { return p.risky })
			for j := range flight {
				flight[j].flying, flight[j].risky = true, risky
			}
		}
		takeOff = i
	}
}

// planRunUps works out each point's least speed, backwards from the risky ones: a bike
// must be as quick as the run there, and needs room to gather that speed.
func (l *Line) planRunUps() {
	const (
		weight   = 0.006 * 0.006 // turns gravity into metres a tick each tick
		engine   = 5e-4          // the same for what the engine adds from a standstill
		topSpeed = 0.13          // at which it adds nothing
	)
	least := 0.0
	for i := len(l.points) - 1; i >= 0; i-- {
		p, next := &l.points[i], l.at(i+1)
		step := next.pos.Sub(p.pos)
		gained := weight * p.gravity.Dot(step)
		if !p.flying {
			gained += engine * (1 - least/topSpeed) * step.Len()
		}
		least = min(math.Sqrt(max(least*least-2*gained, 0)), p.speed)
		if p.risky {
			least = p.speed
		}
		p.least = least
	}
}
