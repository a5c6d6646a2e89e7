package gfx

import (
	"math"
	"slices"

	"berm/game/geom"
)

const (
	minCellSize = 16 // pixels; a multiple of the 4 by 4 that a software driver shades together
	maxRows     = 64 // so that a column fits in a rowSet
)

// rowSet has a bit for each cell of a column, from the top.
type rowSet uint64

// occlusion is a coarse depth buffer. Opaque slabs are numbered from 1 in the order of drawing, and each cell of a grid over the
// viewport holds the number of the last slab that covers it whole. Whatever is drawn there before that slab is hidden.
type occlusion struct {
	viewport      geom.Rect
	origin        geom.Vec // of the first cell
	cell, perCell float64  // its side in pixels, and the inverse
	columns, rows int
	depths        []int32 // a column at a time
	seams         []seam  // by column
}

// seam is the cells of a column that slabs cover from its left as far as x. The slab that adjoins there may cover the rest.
type seam struct {
	x          float64
	first, end int
	depth      int32
}

// reset uncovers every cell of a viewport.
func (o *occlusion) reset(viewport geom.Rect) {
	o.viewport = viewport
	o.cell = minCellSize * max(math.Ceil(viewport.Size().Y/(minCellSize*(maxRows-2))), 1)
	o.perCell = 1 / o.cell
	o.origin = geom.V(math.Floor(viewport.Min.X/o.cell), math.Floor(viewport.Min.Y/o.cell)).Scale(o.cell)
	o.columns, o.rows = int(math.Ceil((viewport.Max.X-o.origin.X)/o.cell)), int(math.Ceil((viewport.Max.Y-o.origin.Y)/o.cell))
	o.depths, o.seams = slices.Grow(o.depths[:0], o.columns*o.rows)[:o.columns*o.rows], slices.Grow(o.seams[:0], o.columns)[:o.columns]
	clear(o.depths)
	clear(o.seams)
}

// touched returns the range of count cells that the pixels from low to high touch, along an axis that starts at origin.
func (o *occlusion) touched(low, high, origin float64, count int) (first, end int) {
	return clampIndex((low-origin)*o.perCell, count), clampIndex(math.Ceil((high-origin)*o.perCell), count)
}

// clampIndex rounds x down to a number from 0 to most. It takes any x, NaN included.
func clampIndex(x float64, most int) int {
	switch {
	case x >= float64(most):
		return most
	case x > 0:
		return int(x)
	}
	return 0
}

// left returns where a column begins, within the viewport. Column i ends where column i+1 begins.
func (o *occlusion) left(column int) float64 {
	return min(max(o.origin.X+float64(column)*o.cell, o.viewport.Min.X), o.viewport.Max.X)
}

// top returns where a row begins.
func (o *occlusion) top(row int) float64 { return o.origin.Y + float64(row)*o.cell }

// cover marks the cells that an opaque slab fills.
func (o *occlusion) cover(s *slab, depth int32) {
	first, end := o.touched(s.x[0], s.x[1], o.origin.X, o.columns)
	for column := first; column < end; column++ {
		left, right := o.left(column), o.left(column+1)
		leftTop, leftBottom := s.heightsAt(max(left, s.x[0]))
		rightTop, rightBottom := s.heightsAt(min(right, s.x[1]))
		covered := seam{x: s.x[1], end: o.rows, depth: depth}
		if top := max(leftTop, rightTop); !(top <= o.viewport.Min.Y) {
			covered.first = clampIndex(math.Ceil((top-o.origin.Y)*o.perCell), o.rows)
		}
		if bottom := min(leftBottom, rightBottom); !(bottom >= o.viewport.Max.Y) {
			covered.end = clampIndex((bottom-o.origin.Y)*o.perCell, o.rows)
		}
		if s.x[0] > left {
			before := o.seams[column]
			if before.x < s.x[0] || before.depth == 0 {
				continue
			}
			covered.first, covered.end, covered.depth = max(covered.first, before.first), min(covered.end, before.end), before.depth
		}
		if s.x[1] < right {
			o.seams[column] = covered
			continue
		}
		cells := o.depths[column*o.rows:]
		for row := covered.first; row < covered.end; row++ {
			cells[row] = max(cells[row], covered.depth)
		}
	}
}

// shows reports whether anything can be seen of what is drawn in a box of pixels at a depth.
func (o *occlusion) shows(box geom.Rect, depth int32) bool {
	firstColumn, endColumn := o.touched(box.Min.X, box.Max.X, o.origin.X, o.columns)
	firstRow, endRow := o.touched(box.Min.Y, box.Max.Y, o.origin.Y, o.rows)
	for column := firstColumn; column < endColumn; column++ {
		for row := firstRow; row < endRow; row++ {
			if o.depths[column*o.rows+row] <= depth {
				return true
			}
		}
	}
	return false
}

// open returns the cells of a column in which a slab at a depth can be seen.
func (o *occlusion) open(s *slab, column int, depth int32) (open rowSet) {
	leftTop, leftBottom := s.heightsAt(max(o.left(column), s.x[0]))
	rightTop, rightBottom := s.heightsAt(min(o.left(column+1), s.x[1]))
	first, end := o.touched(min(leftTop, rightTop), max(leftBottom, rightBottom), o.origin.Y, o.rows)
	cells := o.depths[column*o.rows:]
	for row := first; row < end; row++ {
		if cells[row] <= depth {
			open |= 1 << row
		}
	}
	return open
}
