package world

import (
	"math"
	"slices"

	"berm/game/event"
	"berm/game/geom"
)

// MaxMotions is how many motions may be under way at once.
const MaxMotions = 10_000

// pushForce turns the move of a shuttle into a force on a physics block.
const pushForce = 25_000

// motion is a movement that a script has set going. It moves its target by
// increments, so that several add up.
type motion struct {
	event.Event     // that started it; Index is the entity, or the block's slot
	age, acted  int // ticks since then, and how many of them it acted on

	step, covered geom.Vec // of a shuttle
	backwards     bool
	offset        geom.Vec // of an orbit, from the circle's centre
}

// shove is a force and a torque for a physics block's next step.
type shove struct {
	block  int
	force  geom.Vec
	torque float64
}

// Motions returns how many motions are under way, each of which costs time in every tick.
func (s *Scene) Motions() int { return len(s.motions) }

func movesEntity(k event.Kind) bool {
	return k == event.ShuttleEntity || k == event.OrbitEntity || k == event.SpinEntity
}

// startOrStopMotion returns false if e asks for a motion that cannot be.
func (s *Scene) startOrStopMotion(e *event.Event) bool {
	m := motion{Event: *e}
	switch e.Kind {
	case event.StopBlock, event.StopEntity:
		s.motions = slices.DeleteFunc(s.motions, func(m motion) bool { return m.ID == e.ID })
		return true
	case event.ShuttleEntity, event.OrbitEntity, event.SpinEntity:
		m.Index = s.track.EntityIndex(e.ID)
	case event.ShuttleBlock, event.OrbitBlock, event.SpinBlock, event.PushBlock, event.TwistBlock:
		m.Index = s.track.slot(e.ID)
	default:
		return true
	}
	if m.Index == None || len(s.motions) == MaxMotions {
		return false
	}
	m.offset = geom.Rot(e.Value).Scale(e.Radius)
	// Rounding decides on which tick a shuttle turns, so this is X-Moto's own.
	if length := geom.Single(e.Vec.Len()); length != 0 && e.Period != 0 {
		along := e.Vec.Scale(geom.Single(2 * length / float64(e.Period))).Single()
		m.step = geom.V(along.X/length, along.Y/length).Single()
	}
	s.motions = append(s.motions, m)
	return true
}

func (s *Scene) runMotions(ticks int) {
	s.moved += ticks
	s.shoves = s.shoves[:0]
	ended := false
	for i := range s.motions {
		m := &s.motions[i]
		for tick := range ticks {
			if m.age >= m.Start && !m.over() {
				s.act(m, tick == ticks-1)
			}
			m.age++
		}
		ended = ended || m.over()
	}
	if ended {
		s.motions = slices.DeleteFunc(s.motions, func(m motion) bool { return m.over() })
	}
}

func (m *motion) over() bool { return m.End != 0 && m.age >= m.End }

// act runs one tick of a motion. Of several ticks in one step, as after a
// penalty, only the last turns or shoves anything.
func (s *Scene) act(m *motion, last bool) {
	var target *placement
	switch {
	case !movesEntity(m.Kind):
		target = &s.blocks[m.Index]
	case s.Gone(m.Index):
		return
	default:
		target = s.movable(m.Index)
	}
	switch m.Kind {
	case event.ShuttleBlock, event.ShuttleEntity:
		target.move(m.shuttle())
	case event.OrbitBlock, event.OrbitEntity:
		target.move(m.orbit())
	case event.SpinBlock, event.SpinEntity:
		if last && m.Period != 0 {
			target.angle += 2 * math.Pi / float64(m.Period)
		}
	case event.PushBlock:
		if force := m.shuttle().Scale(pushForce); last {
			s.shoves = append(s.shoves, shove{block: s.track.movers[m.Index].block, force: force})
		}
	case event.TwistBlock:
		if last {
			s.shoves = append(s.shoves, shove{block: s.track.movers[m.Index].block, torque: m.Value})
		}
	}
	m.acted++
}

// shuttle returns the next move to and fro. It turns only after passing an end.
func (m *motion) shuttle() geom.Vec {
	sign := 1.0
	if m.backwards {
		sign = -1
	}
	m.covered = m.covered.Add(geom.V(math.Abs(m.step.X), math.Abs(m.step.Y)).Scale(sign)).Single()
	if c := m.covered; c.X < 0 || c.Y < 0 || c.X > math.Abs(m.Vec.X) || c.Y > math.Abs(m.Vec.Y) {
		m.backwards = !m.backwards
	}
	return m.step.Scale(sign)
}

// orbit returns the next move round a circle.
func (m *motion) orbit() geom.Vec {
	if m.Period == 0 {
		return geom.Vec{}
	}
	from := m.offset
	m.offset = geom.Rot(m.Value + 2*math.Pi*float64(m.acted%m.Period)/float64(m.Period)).Scale(m.Radius)
	return m.offset.Sub(from)
}
