// Package triangulate cuts a polygon into triangles. It fills where the outline winds
// clockwise more often than counter-clockwise, and takes any outline at all:
// empty, flat, or crossing itself.
package triangulate

import (
	"cmp"
	"slices"

	"berm/game/geom"
)

// Limits on the work for one outline, for each of its vertices. They are far
// above what a drawn level needs. Past the first, crossings are cut roughly;
// past the second, the rest of the outline stays empty.
const (
	crossingsPerVertex = 8
	stepsPerVertex     = 2048
)

// Trapezoid is a filled piece between two vertical lines.
type Trapezoid struct {
	X      [2]float64 // left, right
	Bottom [2]float64
	Top    [2]float64
}

// Contains reports whether p lies in t.
func (t *Trapezoid) Contains(p geom.Vec) bool {
	if p.X < t.X[0] || p.X > t.X[1] {
		return false
	}
	bottom, top := t.at(p.X)
	return p.Y >= bottom && p.Y <= top
}

// at returns the heights of t's bottom and top at x.
func (t *Trapezoid) at(x float64) (bottom, top float64) {
	k := (x - t.X[0]) / (t.X[1] - t.X[0])
	return t.Bottom[0] + (t.Bottom[1]-t.Bottom[0])*k, t.Top[0] + (t.Top[1]-t.Top[0])*k
}

// Area returns how much t covers.
func (t *Trapezoid) Area() float64 {
	return (t.X[1] - t.X[0]) * (t.Top[0] - t.Bottom[0] + t.Top[1] - t.Bottom[1]) / 2
}

// Bounds returns the smallest box that holds t.
func (t *Trapezoid) Bounds() geom.Rect {
	return geom.Rect{Min: geom.V(t.X[0], min(t.Bottom[0], t.Bottom[1])), Max: geom.V(t.X[1], max(t.Top[0], t.Top[1]))}
}

// side is a side of the outline that is not vertical.
type side struct {
	left, right geom.Vec
	winding     int // what crossing it upwards adds to the winding number

	y     float64 // where it enters the strip being swept, for sorting
	roof  *side   // the top of the trapezoid that is growing on it, if any
	since float64 // where that trapezoid began
}

func (s *side) at(x float64) float64 {
	if x == s.right.X {
		return s.right.Y
	}
	return s.left.Y + (s.right.Y-s.left.Y)*(x-s.left.X)/(s.right.X-s.left.X)
}

// sweep moves a vertical line from left to right, stopping at each vertex and crossing.
type sweep struct {
	active    []*side // those under the line, from the bottom up
	crossings int     // how many more will be resolved
	out       []Trapezoid
}

// Trapezoids returns the filled area of an outline as pieces that do not
// overlap, roughly from left to right.
func Trapezoids(outline []geom.Vec) []Trapezoid {
	sides, stops := sidesOf(outline)
	s := sweep{crossings: crossingsPerVertex*len(outline) + 256}
	steps := stepsPerVertex * len(outline)
	for i, x := range stops {
		last := i == len(stops)-1 || steps < 0
		s.active = slices.DeleteFunc(s.active, func(e *side) bool {
			done := last || e.right.X <= x
			if done {
				s.setRoof(e, nil, x)
			}
			return done
		})
		if last {
			break
		}
		for ; len(sides) > 0 && sides[0].left.X <= x; sides = sides[1:] {
			s.active = append(s.active, &sides[0])
		}
		for x < stops[i+1] {
			grown := len(s.out)
			x = s.advance(x, stops[i+1])
			steps -= len(s.active) + 32*(len(s.out)-grown)
		}
	}
	return s.out
}

// sidesOf returns the sides in the order that the sweep meets them, and the x of every vertex.
func sidesOf(outline []geom.Vec) ([]side, []float64) {
	sides, stops := make([]side, 0, len(outline)), make([]float64, len(outline))
	for i, a := range outline {
		stops[i] = a.X
		switch b := outline[(i+1)%len(outline)]; {
		case a.X < b.X:
			sides = append(sides, side{left: a, right: b, winding: -1})
		case a.X > b.X:
			sides = append(sides, side{left: b, right: a, winding: 1})
		}
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.left.X, b.left.X) })
	slices.Sort(stops)
	return sides, slices.Compact(stops)
}

// advance sweeps from x towards end, and returns where the order of the sides next changes.
func (s *sweep) advance(x, end float64) float64 {
	// Looking a little past x puts sides that meet there in the order that they leave it.
	probe := min(x+1e-6, (x+end)/2)
	if s.crossings == 0 {
		probe = (x + end) / 2
	}
	for _, e := range s.active {
		e.y = e.at(probe)
	}
	// Of two sides that coincide, the one that leaves the fill comes first, so none is invented.
	slices.SortStableFunc(s.active, func(a, b *side) int { return cmp.Or(cmp.Compare(a.y, b.y), a.winding-b.winding) })

	var floor *side
	winding, next := 0, end
	for i, e := range s.active {
		winding += e.winding
		if winding == 1 && e.winding > 0 {
			floor = e
		} else {
			s.setRoof(e, nil, x)
		}
		if winding == 0 && e.winding < 0 {
			s.setRoof(floor, e, x)
		}
		if i > 0 && s.crossings > 0 {
			below := s.active[i-1]
			if gap, overlap := e.y-below.y, below.at(end)-e.at(end); overlap > 1e-9 {
				next = min(next, probe+(end-probe)*gap/(gap+overlap))
			}
		}
	}
	if next < end {
		s.crossings--
	}
	return next
}

// setRoof says which side tops the fill on floor from x on, and ends the trapezoid that it replaces.
func (s *sweep) setRoof(floor, roof *side, x float64) {
	if floor.roof == roof {
		return
	}
	if old, from := floor.roof, floor.since; old != nil && x > from {
		s.out = append(s.out, Trapezoid{
			X:      [2]float64{from, x},
			Bottom: [2]float64{floor.at(from), floor.at(x)},
			Top:    [2]float64{old.at(from), old.at(x)},
		})
	}
	floor.roof, floor.since = roof, x
}

// Triangles calls emit for each triangle of the pieces. Where a piece's corner
// lies on its neighbour's side, that side is split there, since a graphics card
// would otherwise let pinholes of background through the joint.
func Triangles(pieces []Trapezoid, emit func(a, b, c geom.Vec)) {
	order := func(a, b geom.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }
	corners := make([]geom.Vec, 0, 4*len(pieces))
	for _, t := range pieces {
		for i, x := range t.X {
			corners = append(corners, geom.V(x, t.Bottom[i]), geom.V(x, t.Top[i]))
		}
	}
	slices.SortFunc(corners, order)
	corners = slices.Compact(corners)
	for _, t := range pieces {
		var chains [2][]geom.Vec
		for i, x := range t.X {
			from, _ := slices.BinarySearchFunc(corners, geom.V(x, t.Bottom[i]), order)
			to, _ := slices.BinarySearchFunc(corners, geom.V(x, t.Top[i]), order)
			chains[i] = corners[from : max(from, to)+1]
		}
		left, right := chains[0], chains[1]
		for ; len(left) > 1; left = left[1:] {
			emit(left[0], left[1], right[0])
		}
		for ; len(right) > 1; right = right[1:] {
			emit(left[0], right[1], right[0])
		}
	}
}
