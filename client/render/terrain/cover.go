package terrain

import (
	"cmp"
	"math"
	"slices"

	"berm/client/render/triangulate"
	"berm/game/geom"
)

const (
	coverColumn     = 1.0     // metres, at the narrowest
	maxCoverColumns = 4096    // a wider level gets wider columns
	maxCoverSpans   = 500_000 // likewise one whose sides would cross columns more often than this
)

// span is a range of heights.
type span struct{ low, high float64 }

// merge sorts spans, and joins those that overlap or are less than a gap apart.
func merge(spans []span, gap float64) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	merged := spans[:0]
	for _, s := range spans {
		if n := len(merged); n > 0 && s.low <= merged[n-1].high+gap {
			merged[n-1].high = max(merged[n-1].high, s.high)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// Cover knows where the ground hides all that is behind it, which then need not be drawn.
type Cover struct {
	left, width float64
	columns     [][]span // the heights at which the ground fills the whole width of each
}

func newCover(pieces []triangulate.Trapezoid, outlines [][]geom.Vec, area geom.Rect) Cover {
	total := 0.0
	eachSide(outlines, func(a, b geom.Vec) { total += min(b.X-a.X, area.Size().X) })
	c := Cover{left: area.Min.X, width: max(coverColumn, area.Size().X/maxCoverColumns, total/maxCoverSpans)}
	c.columns = make([][]span, max(int(area.Size().X/c.width), 0))

	// Between two heights at which sides cross a column, it is all ground or all air.
	eachSide(outlines, func(a, b geom.Vec) {
		for i := max(c.column(a.X), 0); i <= min(c.column(b.X), len(c.columns)-1); i++ {
			from, to, x := a.Y, b.Y, c.left+float64(i)*c.width
			if a.X < x {
				from = a.Lerp(b, (x-a.X)/(b.X-a.X)).Y
			}
			if b.X > x+c.width {
				to = a.Lerp(b, (x+c.width-a.X)/(b.X-a.X)).Y
			}
			c.columns[i] = append(c.columns[i], span{min(from, to), max(from, to)})
		}
	})
	ground := triangulate.NewArea(pieces)
	for i := range c.columns {
		crossed := merge(c.columns[i], 0)
		c.columns[i] = nil
		for k := 1; k < len(crossed); k++ {
			s := span{crossed[k-1].high, crossed[k].low}
			if s.high-s.low > coverColumn && ground.Contains(geom.V(c.left+(float64(i)+0.5)*c.width, (s.low+s.high)/2)) {
				c.columns[i] = append(c.columns[i], s)
			}
		}
	}
	return c
}

// eachSide calls visit with the left and the right end of every side.
func eachSide(outlines [][]geom.Vec, visit func(a, b geom.Vec)) {
	for _, outline := range outlines {
		for i, a := range outline {
			if b := outline[(i+1)%len(outline)]; a.X <= b.X {
				visit(a, b)
			} else {
				visit(b, a)
			}
		}
	}
}

// column returns the index of the column at x, which is at most one beyond either end.
func (c *Cover) column(x float64) int {
	return int(min(max(math.Floor((x-c.left)/c.width), -1), float64(len(c.columns))))
}

// Open returns view, less whatever the ground hides all along its top and its bottom.
func (c *Cover) Open(view geom.Rect) geom.Rect {
	first, last := c.column(view.Min.X), c.column(view.Max.X)
	if first < 0 || last >= len(c.columns) || first > last {
		return view
	}
	open := span{view.Max.Y, view.Min.Y}
	for _, column := range c.columns[first : last+1] {
		low, high := view.Min.Y, view.Max.Y
		for _, s := range column {
			if s.low <= view.Min.Y {
				low = max(low, s.high)
			}
			if s.high >= view.Max.Y {
				high = min(high, s.low)
			}
		}
		if low < high {
			open = span{min(open.low, low), max(open.high, high)}
		}
	}
	view.Min.Y, view.Max.Y = min(open.low, open.high), open.high
	return view
}
