package triangulate

import (
	"math"

	"berm/game/geom"
)

// Simplify drops the corners that an outline can do without, moving no part of it by more than a tolerance. It reuses the outline's memory.
func Simplify(outline []geom.Vec, tolerance float64) []geom.Vec {
	const longestRun = 16 // of dropped corners, which keeps the work in proportion
	n := len(outline)
	if n == 0 {
		return outline
	}
	area, perimeter := 0.0, 0.0
	for i, corner := range outline {
		side := outline[(i+1)%n].Sub(corner)
		area, perimeter = area+corner.Sub(outline[0]).Cross(side)/2, perimeter+side.Len()
	}
	tolerance = min(tolerance, math.Abs(area)/perimeter/2) // a quarter of its thickness, so that a thin line stays
	// straight reports whether a side from one corner to another passes near all those between.
	straight := func(from, to int) bool {
		start, side := outline[from], outline[to%n].Sub(outline[from])
		length := side.Len()
		for _, corner := range outline[from+1 : to] {
			away := corner.Sub(start)
			if along := away.Dot(side); !(along > 0 && along < length*length && math.Abs(away.Cross(side)) <= tolerance*length) {
				return false
			}
		}
		return true
	}
	kept, from := 1, 0
	for i := 1; i < n; i++ {
		if i-from > longestRun || !straight(from, i+1) {
			outline[kept], kept, from = outline[i], kept+1, i
		}
	}
	return outline[:kept]
}
