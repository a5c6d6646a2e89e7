package triangulate

import (
	"math"

	"berm/game/geom"
)

// Area is a union of filled pieces that tells quickly whether it holds a point.
type Area struct {
	pieces  []Trapezoid
	left    float64
	width   float64   // of a column
	columns [][]int32 // the pieces that reach into each
}

// NewArea indexes pieces, which may overlap.
func NewArea(pieces []Trapezoid) *Area {
	a := &Area{pieces: pieces, left: math.Inf(1)}
	if len(pieces) == 0 {
		return a
	}
	right, total := math.Inf(-1), 0.0
	for _, t := range pieces {
		a.left, right, total = min(a.left, t.X[0]), max(right, t.X[1]), total+t.X[1]-t.X[0]
	}
	// Columns about as wide as the pieces keep the index in proportion to their number.
	a.width = max(total, right-a.left) / float64(2*len(pieces))
	a.columns = make([][]int32, int((right-a.left)/a.width)+1)
	for i, t := range pieces {
		for c := a.column(t.X[0]); c <= a.column(t.X[1]); c++ {
			a.columns[c] = append(a.columns[c], int32(i))
		}
	}
	return a
}

func (a *Area) column(x float64) int {
	return int(min((x-a.left)/a.width, float64(len(a.columns)-1)))
}

// Contains reports whether any piece holds p.
func (a *Area) Contains(p geom.Vec) bool {
	if !(p.X >= a.left) {
		return false
	}
	// No drawn level stacks this many pieces; one that does gets a rougher answer, not a slower one.
	const deepest = 1024
	column := a.columns[a.column(p.X)]
	for _, i := range column[:min(len(column), deepest)] {
		if a.pieces[i].Contains(p) {
			return true
		}
	}
	return false
}
