package referee

import (
	"cmp"
	"math"
	"slices"

	"berm/game/level"
	"berm/netcode/protocol/action"
)

// progress is how far a rider has got.
type progress struct {
	strawberries int
	toGoal       float64 // metres to the next
}

// rank places those who have a time by that, and after them the riding by how
// much they have left to do. It reports whether a place has changed.
func (r *round) rank() (changed bool) {
	for _, b := range r.bikes {
		if b.riding() && !r.rules.TimeAttack {
			b.progress = progress{b.ride.Rider().Strawberries, r.distanceToGoal(b)}
		}
	}
	slices.SortStableFunc(r.bikes, ahead)
	for i, b := range r.bikes {
		place := i + 1
		switch {
		case b.forFun, b.time == 0 && (!b.riding() || r.rules.TimeAttack):
			place = 0
		case i > 0 && ahead(r.bikes[i-1], b) == 0:
			place = r.bikes[i-1].place
		}
		b.place, changed = place, changed || place != b.place
	}
	return changed
}

// ahead orders two bikes by their places. A knockout needs an order among those who have none, too.
func ahead(a, b *racingBike) int {
	return cmp.Or(
		cmp.Compare(a.class(), b.class()), cmp.Compare(a.time, b.time), cmp.Compare(a.timeSet, b.timeSet),
		cmp.Compare(b.got().strawberries, a.got().strawberries), cmp.Compare(a.got().toGoal, b.got().toGoal),
	)
}

// class is the first thing that bikes are ordered by. Lower is better.
func (b *racingBike) class() int {
	return slices.Index([]bool{
		!b.forFun && b.time > 0, !b.forFun && b.riding(), !b.forFun && b.fate != action.Retired, !b.forFun, b.time > 0, true,
	}, true)
}

// got returns the progress that counts, which is none once there is a time.
func (b *racingBike) got() progress {
	if b.time > 0 {
		return progress{}
	}
	return b.progress
}

// standing orders two entrants in the race as a whole.
func standing(a, b *entrant) int {
	lasted := func(e *entrant) int {
		if e.out {
			return e.outIn
		}
		return math.MaxInt
	}
	return cmp.Or(cmp.Compare(lasted(b), lasted(a)), cmp.Compare(b.Points, a.Points))
}

// distanceToGoal returns how far a bike is from the nearest strawberry or, if none is left, flower.
func (r *round) distanceToGoal(b *racingBike) float64 {
	scene, wanted, nearest := &b.ride.Scene, level.Strawberry, math.Inf(1)
	if scene.Strawberries == 0 {
		wanted = level.Finish
	}
	for _, i := range r.goals {
		if r.track.Level.Entities[i].Kind == wanted && !scene.Gone(i) {
			pos, _ := scene.Entity(i)
			nearest = min(nearest, pos.Sub(b.ride.Rider().Bike.Frame().Pos).Len())
		}
	}
	return nearest
}
