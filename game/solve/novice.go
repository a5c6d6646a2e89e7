package solve

import (
	"math"
	"math/rand/v2"

	"berm/game/run"
	"berm/game/world"
)

// Novice is a rider with slow reactions and a poor eye, who knows the way but cannot
// try a move before making it. It keeps to the speeds that the route advises, leans
// when it expects to land badly, and brakes and turns where the route doubles back.
type Novice struct {
	Reaction int     // ticks from seeing to doing
	Pace     float64 // in metres a second, where the route gives no advice
	Seed     uint64  // of its misjudgements
}

const (
	// glance is the ticks from one of a novice's decisions to the next.
	glance = 10
	// mostReturns is how often it tries from one checkpoint before it starts afresh, as it may have left a strawberry behind.
	mostReturns = 12
	// stuckTicks is how long a novice gets no further before it gives up.
	stuckTicks = 12 * world.TicksPerSecond
)

// Ride makes one attempt, and returns how the rider ended up.
func (n Novice) Ride(route *Route) (*world.Rider, error) {
	rider, _, err := n.Persist(route, 0)
	return rider, err
}

// Persist is like Ride, but after each failure, up to a number of them, the novice
// returns to its checkpoint or starts again. It also returns how often it did so.
func (n Novice) Persist(route *Route, retries int) (*world.Rider, int, error) {
	a := n.newAttempt(route)
	for retried := 0; ; retried++ {
		if err := a.try(); err != nil {
			return nil, 0, err
		}
		if rider := &a.world.Riders[0]; rider.Finished || retried == retries {
			return rider, retried, nil
		}
	}
}

// Record makes one attempt, and returns the keys that it pressed if it finishes, and otherwise nil.
func (n Novice) Record(route *Route) (run.Holds, error) {
	a := n.newAttempt(route)
	if err := a.try(); err != nil || !a.world.Riders[0].Finished {
		return nil, err
	}
	return a.mind.decided.First(a.world.Riders[0].Time), nil
}

func (n Novice) newAttempt(route *Route) *attempt {
	return &attempt{Novice: n, route: route, dice: rand.New(rand.NewPCG(n.Seed, 0))}
}

// attempt is a novice on its way.
type attempt struct {
	Novice
	route *Route
	world *world.World
	dice  *rand.Rand

	leg           int
	checkpointLeg int // the leg on which it touched its checkpoint
	returns       int // to that checkpoint
	mind          mind
}

// begin puts the rider at its checkpoint, or else at the start.
func (a *attempt) begin() (err error) {
	if a.world != nil && a.returns < mostReturns && a.world.ReturnToCheckpoint() {
		a.leg, a.returns = a.checkpointLeg, a.returns+1
	} else {
		a.world, a.leg, err = a.route.start()
		a.checkpointLeg, a.returns = a.leg, 0
	}
	a.mind = mind{pending: make([]run.Input, a.Reaction), cued: a.leg - 1, waited: -1, decided: run.Holds{{Ticks: a.Reaction}}}
	return err
}

// try sets off, and goes on until the rider has finished, crashed or got stuck.
func (a *attempt) try() error {
	if err := a.begin(); err != nil {
		return err
	}
	w, m := a.world, &a.mind
	furthest, since := math.Inf(-1), w.Scene.Clock
	for tick := 0; !w.Over() && w.Scene.Clock-since < stuckTicks; tick++ {
		if tick%glance == 0 {
			a.decide()
		}
		checkpoint := w.Scene.Checkpoint
		if err := run.Step(w, m.pending[0]); err != nil {
			return err
		}
		m.pending = m.pending[1:]
		a.leg = a.route.advance(a.leg, w)
		if w.Scene.Checkpoint != checkpoint {
			a.checkpointLeg, a.returns = a.leg, 0
		}
		if progress := a.route.legs[a.leg].progress(w.Riders[0].Bike.Frame().Pos); progress > furthest+1 {
			furthest, since = progress, w.Scene.Clock
		}
	}
	return nil
}
