package solve

import (
	"math"
	"slices"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/ground"
	"berm/game/run"
	"berm/game/world"
)

// What a novice believes of its bike.
const (
	thrust  = 4.0 // metres a second that Drive adds each second
	braking = 8.0 // the same that Brake takes away
	slowing = 2.0 // the same that it counts on when it must slow down in time
	kick    = 2.8 // radians a second that a lean adds in the air
)

// slowMotion is the seconds of physics that pass in a second of the clock.
const slowMotion = 0.6

// The standard deviations of a novice's errors.
const (
	speedError  = 0.08 // a share of the speed, for as long as one piece of advice holds
	tiltError   = 0.12 // radians
	timingError = 0.05 // seconds
)

// mind is what a novice carries from one decision to the next.
type mind struct {
	pending   []run.Input // for each coming tick, the keys that it has already decided on
	decided   run.Holds   // all that it has decided on since it set off
	settled   int         // the clock from which it will have seen what its last lean or turn did
	counter   int8        // the lean that will end the spin of its last one, or 0
	counterAt int         // the clock at which to decide on that
	cued      int         // the last leg whose cue it has taken
	waited    int         // the last leg for which it has waited long enough
	sawGap    bool        // while waiting; a way that is already level may be about to go
	advice    float64     // the speed that it last meant to ride at
	misjudged float64     // the share by which it gets that speed wrong
	terrain   ground.Terrain
}

// sight is what a novice sees of its bike, in metres and seconds.
type sight struct {
	*bike.Bike
	velocity, nose, gravity geom.Vec
	spin                    float64
	progress                float64
	delay                   float64 // until its keys take effect
	rear, front             bool    // the driven wheel and the other one are on the ground
}

func (a *attempt) look() sight {
	b := &a.world.Riders[0].Bike
	a.world.Scene.PlaceTerrain(&a.mind.terrain)
	_, rear := slopeNear(&a.mind.terrain, b.Wheel(b.Driven()))
	_, front := slopeNear(&a.mind.terrain, b.Wheel(bike.Rear+bike.Front-b.Driven()))
	return sight{
		Bike: b, velocity: b.Velocity().Scale(world.TicksPerSecond), nose: heading(a.world), spin: b.Spin() * world.TicksPerSecond,
		progress: a.route.legs[a.leg].progress(b.Frame().Pos), delay: float64(a.Reaction) / world.TicksPerSecond,
		rear: rear, front: front, gravity: a.world.Scene.Gravity.Scale(slowMotion * slowMotion),
	}
}

// decide chooses the keys for one glance, which begins a reaction time from now.
func (a *attempt) decide() {
	m, s, now := &a.mind, a.look(), a.world.Scene.Clock
	keys, tilt := a.keys(&s)
	switch cue, due := a.cue(&s); {
	case due:
		keys.Pull, keys.Turn, m.counter = cue.Pull, cue.Turn, 0
	case m.counter != 0 && now >= m.counterAt:
		keys.Pull, keys.Turn, m.counter = m.counter, false, 0
	case m.counter != 0 || now < m.settled:
		keys.Turn = false
	case tilt != 0:
		keys.Pull = a.lean(&s, tilt)
	}
	if keys.Pull != 0 || keys.Turn {
		m.settled = now + a.Reaction + glance
	}
	m.decided = m.decided.Add(run.Hold{Input: keys, Ticks: glance})
	for range glance {
		m.pending = append(m.pending, keys)
		keys = keys.Held()
	}
}

// lean returns the lean against a tilt. Unless that only stops a spin, it plans the opposite lean for when the tilt is made good.
func (a *attempt) lean(s *sight, tilt float64) int8 {
	pull := int8(leanLeft)
	if tilt > 0 {
		pull = leanRight
	}
	if s.spin*math.Copysign(1, tilt) < kick/3 {
		seconds := math.Abs(tilt)/kick + timingError*a.dice.NormFloat64()
		a.mind.counter, a.mind.counterAt = -pull, a.world.Scene.Clock+int(seconds*world.TicksPerSecond)-glance/2
	}
	return pull
}

// cue returns the move that the route advises, once the rider expects to be at its place.
func (a *attempt) cue(s *sight) (keys run.Input, due bool) {
	expected := s.progress + s.velocity.Dot(a.route.legs[a.leg].along)*(s.delay+timingError*a.dice.NormFloat64())
	for i := a.mind.cued + 1; i < len(a.route.legs) && (i <= a.leg || a.route.legs[i].before <= expected); i++ {
		a.mind.cued = i
		if cue := a.route.legs[i].cue; cue != (run.Input{}) {
			return cue, true
		}
	}
	return keys, false
}

// keys returns the pedals and the turn to make, and the tilt that calls for a lean, or 0.
func (a *attempt) keys(s *sight) (keys run.Input, tilt float64) {
	l := &a.route.legs[a.leg]
	way, down := l.along, s.gravity.Unit()
	if l.missed(s.Frame().Pos) {
		way = way.Scale(-1)
	}
	backwards := s.nose.Dot(way) < -0.5
	switch {
	case l.hang && s.front && math.Abs(s.nose.Dot(down)) < 0.08 && s.Frame().Pos.Sub(l.from).Dot(s.nose) < 0: // not at the hook yet
		return run.Input{Drive: max(a.pedals(s), 0)}, 0
	case l.hang:
		return keys, 0
	case s.rear && s.nose.Dot(down) > 0 && s.Head().Sub(s.Frame().Pos).Dot(down) > 0:
		return run.Input{Drive: drive}, 0 // it hangs by the driven wheel, and a lean would swing its head against something
	case s.rear && s.front && backwards && a.forecast(s) > 1.5:
		return run.Input{Drive: a.dab(s)}, 0
	case s.rear && s.front && backwards:
		return run.Input{Turn: true}, 0
	case a.waits(s):
		return run.Input{Drive: a.standStill(s)}, 0
	case s.rear && s.front:
		return run.Input{Drive: a.pedals(s)}, 0
	}
	normal, seconds := a.landing(s)
	tilt = a.tilt(s, normal, max(seconds, s.delay))
	noseUp, tolerance := tilt*s.Facing().Sign(), 1.0
	if seconds > s.delay+0.15 {
		tolerance = 0.7
	} else if !backwards {
		keys.Drive = a.pedals(s)
	}
	// It lets go of the pedal that would lift a wheel higher still.
	switch {
	case noseUp > 0.9 && s.rear:
		keys.Drive = a.dab(s)
	case noseUp > 0.45:
		keys.Drive = min(keys.Drive, 0)
	case noseUp < -0.25:
		keys.Drive = max(keys.Drive, 0)
	}
	if math.Abs(tilt) < tolerance {
		tilt = 0
	}
	return keys, tilt
}

// waits reports whether the rider is waiting for the ground a few metres ahead to be level with its wheels.
func (a *attempt) waits(s *sight) bool {
	l := &a.route.legs[a.leg]
	if !l.wait || a.mind.waited == a.leg {
		return false
	}
	open := l.open(&a.mind.terrain, s.Bike)
	if open && a.mind.sawGap {
		a.mind.waited, a.mind.sawGap = a.leg, false
		return false
	}
	a.mind.sawGap = a.mind.sawGap || !open
	return true
}

func (a *attempt) standStill(s *sight) int8 {
	if s.velocity.Dot(s.nose) > 2 {
		return a.dab(s)
	}
	return brake
}

// tilt returns how far the bike seems set to be turned, counter-clockwise, from standing on a slope some seconds from now.
func (a *attempt) tilt(s *sight, normal geom.Vec, seconds float64) float64 {
	up := geom.Rot(s.Frame().Angle + s.spin*seconds + tiltError*a.dice.NormFloat64()).Perp()
	return math.Atan2(normal.Cross(up), normal.Dot(up))
}

// landing returns the slope that the bike is on or will fall on, and how soon. A wall or a corner is no place to land.
func (a *attempt) landing(s *sight) (normal geom.Vec, seconds float64) {
	const step, longest = 0.05, 4
	gravity, top := s.gravity, geom.Rot(s.Frame().Angle).Perp()
	up := gravity.Unit().Scale(-1)
	for t := 0.0; t < longest; t += step {
		fall := s.velocity.Scale(t).Add(gravity.Scale(t * t / 2))
		for wheel := range 2 {
			normal, found := slopeNear(&a.mind.terrain, s.Wheel(wheel).Add(fall))
			switch {
			case !found || normal.Dot(s.velocity.Add(gravity.Scale(t))) > 1: // it is taking off
			case normal.Dot(up) < 0.75 && normal.Dot(top) < 0.75:
				return up, t
			default:
				return normal, t
			}
		}
	}
	return up, longest
}

// forecast returns the speed that the rider expects when the keys it has already chosen have had their effect.
func (a *attempt) forecast(s *sight) float64 {
	speed := s.velocity.Dot(s.nose) + s.gravity.Dot(s.nose)*s.delay
	for _, keys := range a.mind.pending {
		if keys.Drive > 0 {
			speed += thrust / world.TicksPerSecond
		} else if keys.Drive < 0 {
			speed -= braking / world.TicksPerSecond
		}
	}
	return speed
}

// pedals returns the Drive that brings the bike to the speed that the route advises.
func (a *attempt) pedals(s *sight) int8 {
	m, l := &a.mind, &a.route.legs[a.leg]
	if advice := a.advice(l); advice != m.advice {
		m.advice, m.misjudged = advice, speedError*a.dice.NormFloat64()
	}
	wanted, at := m.advice, s.progress+s.velocity.Len()*s.delay
	inTimeFor := func(speed, place float64) float64 { return math.Sqrt(speed*speed + 2*slowing*max(place-at, 0)) }
	for i := a.leg + 1; i < len(a.route.legs) && a.route.legs[i].before < min(at+25, l.stop); i++ {
		if next := &a.route.legs[i]; next.pace > 0 {
			wanted = min(wanted, inTimeFor(next.pace, next.before))
		}
		if next := &a.route.legs[i]; next.wait {
			wanted = min(wanted, inTimeFor(1, next.before))
		}
	}
	if l.along.Y < 0.3 { // a wall stops it anyway
		wanted = min(wanted, inTimeFor(2.5, l.stop))
	}
	wanted *= 1 + m.misjudged
	slack := 0.6
	if l.pace == 0 && wanted >= m.advice*(1+m.misjudged) {
		slack = 3 // with no reason to slow down, it lets the bike roll
	}
	switch speed := a.forecast(s); {
	case speed < wanted:
		return drive
	case speed > wanted+slack:
		return a.dab(s)
	}
	return 0
}

// dab brakes in every other glance, and less often once the nose dips. Held, the brake would throw the rider over the handlebar.
func (a *attempt) dab(s *sight) int8 {
	recent := a.mind.pending
	if s.spin*s.Facing().Sign() > -0.2 && s.rear {
		recent = recent[max(len(recent)-glance, 0):]
	}
	if s.spin*s.Facing().Sign() < -0.7 || slices.ContainsFunc(recent, func(keys run.Input) bool { return keys.Drive < 0 }) {
		return 0
	}
	return brake
}

func (a *attempt) advice(l *leg) float64 {
	if l.pace > 0 {
		return l.pace
	}
	return a.Pace
}
