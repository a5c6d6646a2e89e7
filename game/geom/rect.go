package geom

// Rect is an axis-aligned box, with Min at its bottom left.
type Rect struct{ Min, Max Vec }

// Around returns the bounding square of a circle.
func Around(centre Vec, radius float64) Rect {
	return Rect{centre, centre}.Grow(radius)
}

// Between returns the smallest box that holds two points.
func Between(a, b Vec) Rect { return Rect{a, a}.Include(b) }

// Size returns the width and height of r.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Centre returns the middle of r.
func (r Rect) Centre() Vec { return r.Min.Lerp(r.Max, 0.5) }

// Grow moves every side of r outwards by margin.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.Min.Sub(Vec{margin, margin}), r.Max.Add(Vec{margin, margin})}
}

// Include returns the smallest box that holds r and p.
func (r Rect) Include(p Vec) Rect {
	return Rect{Vec{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Vec{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
}

// Overlaps reports whether r and s share a point, their borders included.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}
