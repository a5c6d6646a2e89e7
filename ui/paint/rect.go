package paint

// Point is a position in interface units, with y pointing down.
type Point struct{ X, Y float64 }

// Rect is a box in interface units. Layout is done by cutting pieces off one.
type Rect struct{ X, Y, W, H float64 }

// Right returns the x of the right side.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the lower side.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Middle returns the centre of r.
func (r Rect) Middle() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// At returns the point at fractions x and y of the width and height.
func (r Rect) At(x, y float64) Point { return Point{r.X + x*r.W, r.Y + y*r.H} }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return r.X <= p.X && p.X < r.Right() && r.Y <= p.Y && p.Y < r.Bottom()
}

// Clamp returns the point of r nearest to p.
func (r Rect) Clamp(p Point) Point {
	return Point{min(max(p.X, r.X), r.Right()), min(max(p.Y, r.Y), r.Bottom())}
}

// Intersect returns the part that r and s share.
func (r Rect) Intersect(s Rect) Rect {
	from, to := s.Clamp(r.At(0, 0)), s.Clamp(r.At(1, 1))
	return Rect{from.X, from.Y, to.X - from.X, to.Y - from.Y}
}

// Overlaps reports whether r and s share more than an edge.
func (r Rect) Overlaps(s Rect) bool {
	shared := r.Intersect(s)
	return shared.W > 0 && shared.H > 0
}

// Inset moves the sides inwards by x, and the top and bottom by y.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Move returns r shifted by (x, y).
func (r Rect) Move(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W, r.H} }

// Centred returns a box of the given size with the same middle as r.
func (r Rect) Centred(w, h float64) Rect { return r.Middle().Box(w, h) }

// Box returns a box of the given size centred on p.
func (p Point) Box(w, h float64) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// CutTop removes a strip and then a gap from the top of r, and returns the strip.
func (r *Rect) CutTop(size, gap float64) Rect {
	strip := Rect{r.X, r.Y, r.W, size}
	r.Y, r.H = r.Y+size+gap, r.H-size-gap
	return strip
}

// CutBottom is CutTop for the bottom.
func (r *Rect) CutBottom(size, gap float64) Rect {
	strip := Rect{r.X, r.Bottom() - size, r.W, size}
	r.H -= size + gap
	return strip
}

// CutLeft is CutTop for the left side.
func (r *Rect) CutLeft(size, gap float64) Rect {
	strip := Rect{r.X, r.Y, size, r.H}
	r.X, r.W = r.X+size+gap, r.W-size-gap
	return strip
}

// CutRight is CutTop for the right side.
func (r *Rect) CutRight(size, gap float64) Rect {
	strip := Rect{r.Right() - size, r.Y, size, r.H}
	r.W -= size + gap
	return strip
}

// Column returns the ith of n equal columns with gaps between them.
func (r Rect) Column(i, n int, gap float64) Rect {
	width := (r.W - gap*float64(n-1)) / float64(n)
	return Rect{r.X + float64(i)*(width+gap), r.Y, width, r.H}
}

// Row returns the ith of n equal rows with gaps between them.
func (r Rect) Row(i, n int, gap float64) Rect {
	height := (r.H - gap*float64(n-1)) / float64(n)
	return Rect{r.X, r.Y + float64(i)*(height+gap), r.W, height}
}
