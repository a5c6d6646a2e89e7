package edit

import (
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/level"
)

// ShapeKind says how a line becomes ground.
type ShapeKind string

// The kinds of shape.
const (
	Hill   ShapeKind = "hill"   // all below the line is ground
	Ledge  ShapeKind = "ledge"  // a thin strip under the line
	Island ShapeKind = "island" // the line is closed, and all inside it is ground
)

// HillDepth is how far a hill is filled below its lowest point, in metres. That is beyond the limits of nearly any level.
const HillDepth = 120

const ledgeDepth = 0.7

// Point is a point that a shape's line goes through.
type Point struct {
	Pos    geom.Vec
	Corner bool // the line bends sharply here; between two corners it is straight
}

// Shape is ground as it is drawn: a line through two points or more, in either direction.
type Shape struct {
	Kind   ShapeKind
	Points []Point
	edge   string
}

// Curve returns points that a line goes through smoothly, from pairs of x and y.
func Curve(coordinates ...float64) []Point {
	var points []Point
	for pair := range slices.Chunk(coordinates, 2) {
		points = append(points, Point{Pos: geom.V(pair[0], pair[1])})
	}
	return points
}

// Corners returns points that are joined by straight lines, from pairs of x and y.
func Corners(coordinates ...float64) []Point {
	points := Curve(coordinates...)
	for i := range points {
		points[i].Corner = true
	}
	return points
}

// Line returns the shape's line in short straight steps.
func (s *Shape) Line() []geom.Vec {
	var line []geom.Vec
	for i := range s.sides() {
		line = s.appendSide(line, i)
	}
	if s.Kind != Island && len(s.Points) > 0 {
		line = append(line, s.Points[len(s.Points)-1].Pos)
	}
	return line
}

// sides returns how many stretches of line lie between the points.
func (s *Shape) sides() int {
	if s.Kind == Island {
		return len(s.Points)
	}
	return len(s.Points) - 1
}

// appendSide appends the line from point i up to the next, without that one. It is a cubic Bézier curve.
func (s *Shape) appendSide(line []geom.Vec, i int) []geom.Vec {
	const (
		stepTurn = 0.06 // radians; a wheel does not feel so slight a bend
		shortest = 0.2  // metres
		most     = 48
	)
	next := (i + 1) % len(s.Points)
	from, to := s.Points[i].Pos, s.Points[next].Pos
	chord, length := to.Sub(from).Unit(), to.Sub(from).Len()
	leave, arrive := s.heading(i, chord), s.heading(next, chord)
	bend := 2 * (leave.Sub(chord).Len() + arrive.Sub(chord).Len())
	steps := max(int(min(math.Ceil(bend/stepTurn), math.Ceil(length/shortest), most)), 1)
	first, second := from.Add(leave.Scale(length/3)), to.Sub(arrive.Scale(length/3))
	for step := range steps {
		t := float64(step) / float64(steps)
		a, b, c := from.Lerp(first, t), first.Lerp(second, t), second.Lerp(to, t)
		line = append(line, a.Lerp(b, t).Lerp(b.Lerp(c, t), t))
	}
	return line
}

// heading returns the line's direction at point i, on the side whose chord is given. Next to
// a corner it follows the straight line to that corner, so that a flat run-up stays flat.
func (s *Shape) heading(i int, chord geom.Vec) geom.Vec {
	n := len(s.Points)
	if s.Points[i].Corner || s.Kind != Island && (i == 0 || i == n-1) {
		return chord
	}
	before, here, after := s.Points[(i+n-1)%n], s.Points[i], s.Points[(i+1)%n]
	in, out := here.Pos.Sub(before.Pos), after.Pos.Sub(here.Pos)
	switch {
	case before.Corner && !after.Corner:
		return in.Unit()
	case after.Corner && !before.Corner:
		return out.Unit()
	}
	return in.Unit().Add(out.Unit()).Unit()
}

// floor returns the height that a hill is filled down to.
func (s *Shape) floor() float64 {
	lowest := math.Inf(1)
	for _, point := range s.Points {
		lowest = min(lowest, point.Pos.Y)
	}
	return lowest - HillDepth
}

// vertices rounds the points, and returns the outline of the shape's block.
func (s *Shape) vertices() []level.Vertex {
	for i := range s.Points { // so that the shape gives the same vertices when it is read back
		s.Points[i].Pos = geom.V(rounded(s.Points[i].Pos.X), rounded(s.Points[i].Pos.Y))
	}
	line := s.Line()
	if len(line) < 2 || s.Kind == Island {
		return edged(line, s.edge)
	}
	if line[0].X > line[len(line)-1].X {
		slices.Reverse(line)
	}
	if s.Kind == Hill {
		return edged(append(line, geom.V(line[len(line)-1].X, s.floor()), geom.V(line[0].X, s.floor())), s.edge)
	}
	last := len(line) - 1
	for i := last; i >= 0; i-- {
		along := line[min(i+1, last)].Sub(line[max(i-1, 0)]).Unit()
		line = append(line, line[i].Sub(along.Perp().Scale(ledgeDepth)))
	}
	return edged(line, s.edge)
}

// edged returns an outline clockwise, which makes it solid from outside, with an edge on the sides that face up.
func edged(outline []geom.Vec, edge string) []level.Vertex {
	vertices := make([]level.Vertex, 0, len(outline))
	for _, pos := range outline {
		vertices = append(vertices, level.Vertex{Pos: pos})
	}
	vertices = slices.Compact(vertices)
	if !clockwise(vertices) {
		reverse(vertices)
	}
	setEdges(vertices, edge)
	return vertices
}

func setEdges(vertices []level.Vertex, edge string) {
	const steepest = 0.35 // the cosine of 70°
	for i := range vertices {
		vertices[i].Edge = ""
		if vertices[(i+1)%len(vertices)].Pos.Sub(vertices[i].Pos).Unit().X > steepest {
			vertices[i].Edge = edge
		}
	}
}

func clockwise(vertices []level.Vertex) bool {
	area := 0.0
	for i, vertex := range vertices {
		area += vertices[(i+1)%len(vertices)].Pos.Cross(vertex.Pos)
	}
	return area >= 0
}

// reverse turns an outline the other way round. Each side keeps its edge.
func reverse(vertices []level.Vertex) {
	slices.Reverse(vertices)
	for i := 1; i < len(vertices); i++ {
		vertices[i-1].Edge, vertices[i].Edge = vertices[i].Edge, vertices[i-1].Edge
	}
}

// Freehand returns few points whose curve follows a stroke of the pointer, without the
// hand's wobble. Tolerance is how far from the stroke it may stray, in metres.
func Freehand(stroke []geom.Vec, tolerance float64) []Point {
	if len(stroke) == 0 {
		return nil
	}
	// Points that lie closer together than this would make bumps.
	spacing := 6 * tolerance
	points := []Point{{Pos: stroke[0]}}
	kept := simplify(stroke, tolerance)
	for i, pos := range kept {
		last, end := points[len(points)-1].Pos, kept[len(kept)-1]
		if i == len(kept)-1 || pos.Sub(last).Len() >= spacing && pos.Sub(end).Len() >= spacing {
			points = append(points, Point{Pos: pos})
		}
	}
	return points
}

// simplify is the algorithm of Douglas and Peucker. It returns the points to keep, apart from the first.
func simplify(line []geom.Vec, tolerance float64) []geom.Vec {
	last := len(line) - 1
	furthest, distance := 0, tolerance
	for i := 1; i < last; i++ {
		if d := nearestOn(line[0], line[last], line[i]).Sub(line[i]).Len(); d > distance {
			furthest, distance = i, d
		}
	}
	if furthest == 0 {
		return []geom.Vec{line[last]}
	}
	return append(simplify(line[:furthest+1], tolerance), simplify(line[furthest:], tolerance)...)
}

// nearestOn returns the point between from and to that is nearest to p.
func nearestOn(from, to, p geom.Vec) geom.Vec {
	side := to.Sub(from)
	if side == (geom.Vec{}) {
		return from
	}
	return from.Lerp(to, min(max(side.Dot(p.Sub(from))/side.Dot(side), 0), 1))
}
