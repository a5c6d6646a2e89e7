package level

import (
	"slices"
	"testing"

	"berm/game/geom"
)

func TestARouteTakesTheNearestStrawberriesAndThenTheNearestFinish(t *testing.T) {
	at := func(kind Kind, x float64) Entity { return Entity{Kind: kind, Pos: geom.V(x, 0)} }
	l := Level{Entities: []Entity{at(Finish, 1), at(Strawberry, 40), at(Start, 0), at(Strawberry, -10), at(Finish, 50), at(Wrecker, 5)}}
	if got, want := l.Route(), []geom.Vec{{}, {X: -10}, {X: 40}, {X: 50}}; !slices.Equal(got, want) {
		t.Errorf("the route is %v, want %v", got, want)
	}
}
