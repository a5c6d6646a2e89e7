package solve

import (
	"math"
	"math/rand/v2"

	"berm/game/bike"
	"berm/game/run"
	"berm/game/world"
)

// Novice is a rider with slow reactions and a poor eye, who plans nothing: it
// opens the throttle up to a speed that it likes, leans when the bike is badly
// out of line with the route, and brakes and turns where the route doubles back.
type Novice struct {
	Reaction int     // ticks from seeing to doing, during which it sees nothing new
	Pace     float64 // in metres a second
	Seed     uint64  // of its misjudgements
}

// noviceTicks is when a novice gives up.
const noviceTicks = 120 * world.TicksPerSecond

// Ride makes one attempt, and returns how the rider ended up.
func (n Novice) Ride(route *Route) (*world.Rider, error) {
	w, leg, err := route.start()
	if err != nil {
		return nil, err
	}
	a := attempt{Novice: n, route: route, world: w, leg: leg, dice: rand.New(rand.NewPCG(n.Seed, 0))}
	var keys run.Input
	for !w.Over() && w.Scene.Clock < noviceTicks {
		next := a.decide()
		if keys.Pull != 0 || keys.Turn {
			next.Pull, next.Turn = 0, false // it waits to see what the last one does
		}
		if err := a.hold(keys); err != nil {
			return nil, err
		}
		keys = next
	}
	return &w.Riders[0], nil
}

// attempt is a novice on its way.
type attempt struct {
	Novice
	route *Route
	world *world.World
	dice  *rand.Rand
	leg   int
	angle float64 // of the bike, at the last look
}

// hold holds keys for about one reaction time. It only dabs the brake, which
// would otherwise throw it over the handlebar.
func (a *attempt) hold(keys run.Input) error {
	const dab = 6
	ticks := a.Reaction*3/4 + a.dice.IntN(a.Reaction/2+1)
	holds := run.Holds{{Input: keys, Ticks: dab}, {Input: run.Input{Drive: max(keys.Drive, 0), Pull: keys.Pull}, Ticks: ticks - dab}}
	return holds.Play(a.world, func() { a.leg = a.route.advance(a.leg, a.world) })
}

func (a *attempt) decide() run.Input {
	const (
		tolerance = 0.7 // radians out of line before it leans
		blur      = 0.1 // its error in judging that
		slowing   = 3   // metres a second that it expects to lose each second by braking
	)
	b, l := &a.world.Riders[0].Bike, &a.route.legs[a.leg]
	speed := b.Velocity().Len() * world.TicksPerSecond
	progress, nose := l.progress(b.Frame().Pos), heading(a.world)
	turned := b.Frame().Angle - a.angle
	a.angle = b.Frame().Angle
	if nose.Dot(l.along) < -0.5 && b.Grounded(bike.Rear) && b.Grounded(bike.Front) {
		if speed > 2 && b.Velocity().Dot(nose) > 0 {
			return run.Input{Drive: brake}
		}
		return run.Input{Turn: true}
	}

	keys := run.Input{Drive: drive}
	switch toStop := l.stop - progress; {
	case speed > 3 && speed*speed > 2*slowing*toStop && l.along.Y < 0.3, speed > a.Pace+3:
		keys.Drive = brake
	case speed > a.Pace:
		keys.Drive = 0
	}
	way := a.route.ahead(a.leg, min(progress+speed*0.3, l.stop)).along
	if nose.Dot(way) < -0.5 {
		return run.Input{}
	}
	tilt := math.Atan2(way.Cross(nose), way.Dot(nose)) + turned + blur*a.dice.NormFloat64()
	if tilt*b.Facing().Sign() > tolerance*0.7 {
		keys.Drive = min(keys.Drive, 0) // the front is coming up
	}
	switch {
	case b.Grounded(bike.Rear) && b.Grounded(bike.Front):
	case tilt > tolerance:
		keys.Pull = leanRight
	case tilt < -tolerance:
		keys.Pull = leanLeft
	}
	return keys
}
