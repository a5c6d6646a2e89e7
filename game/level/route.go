package level

import (
	"cmp"
	"math"
	"slices"

	"berm/game/geom"
)

// maxRouteStops bounds the work of [Level.Route], which grows with its square.
const maxRouteStops = 500

// Route returns a rough way through a level, as the crow flies: from the start to the nearest strawberry each time, and
// then to the nearest finish. It is for telling how long a level is, and knows nothing of walls.
func (l *Level) Route() []geom.Vec {
	places := map[Kind][]geom.Vec{}
	for _, i := range l.Goals() {
		if e := &l.Entities[i]; len(places[e.Kind]) < maxRouteStops {
			places[e.Kind] = append(places[e.Kind], e.Pos)
		}
	}
	route := []geom.Vec{l.Start()}
	visitNearest := func(left []geom.Vec) []geom.Vec {
		here := route[len(route)-1]
		next := slices.MinFunc(left, func(a, b geom.Vec) int { return cmp.Compare(a.Sub(here).Len(), b.Sub(here).Len()) })
		route = append(route, next)
		at := max(slices.Index(left, next), 0) // a place that is not a number equals none
		return slices.Delete(left, at, at+1)
	}
	for left := places[Strawberry]; len(left) > 0; {
		left = visitNearest(left)
	}
	if len(places[Finish]) > 0 {
		visitNearest(places[Finish])
	}
	return route
}

// RouteLength returns the length of [Level.Route], in metres. It is 0 if a place on the way is not a number.
func (l *Level) RouteLength() (metres float64) {
	route := l.Route()
	for i, from := range route[:len(route)-1] {
		metres += route[i+1].Sub(from).Len()
	}
	if math.IsNaN(metres) {
		return 0
	}
	return metres
}
