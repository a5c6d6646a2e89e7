package referee

import (
	"cmp"
	"math"
	"slices"

	"berm/game/level"
	"berm/netcode/protocol/action"
)

// rank places the finished by their times, and after them the riding by how
// much they have left to do. It reports whether a place has changed.
func (r *round) rank() (changed bool) {
	for _, b := range r.bikes {
		if b.riding() {
			b.toGoal = r.distanceToGoal(b)
		}
	}
	slices.SortStableFunc(r.bikes, ahead)
	for i, b := range r.bikes {
		place := i + 1
		switch {
		case b.fate > action.Finished:
			place = 0
		case i > 0 && ahead(r.bikes[i-1], b) == 0:
			place = r.bikes[i-1].place
		}
		b.place, changed = place, changed || place != b.place
	}
	return changed
}

// ahead orders two bikes by their places.
func ahead(a, b *racingBike) int {
	merit := func(b *racingBike) int { return slices.Index([]action.Fate{action.Riding, action.Finished}, b.fate) }
	switch order := cmp.Compare(merit(b), merit(a)); {
	case order != 0:
		return order
	case a.fate == action.Finished:
		return cmp.Compare(a.ride.Rider().Time, b.ride.Rider().Time)
	}
	return cmp.Or(cmp.Compare(b.ride.Rider().Strawberries, a.ride.Rider().Strawberries), cmp.Compare(a.toGoal, b.toGoal))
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
