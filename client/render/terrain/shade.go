package terrain

import (
	"cmp"
	"math"
	"slices"

	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/client/render/triangulate"
	"berm/game/geom"
)

const (
	shadeCell     = 0.75      // metres between samples, at the closest
	maxShadeNodes = 1_000_000 // a larger level is sampled more coarsely
	maxShadeSpans = 2_000_000 // crossings of a piece and a column; a level with more is shaded more coarsely
	// The shade begins and is complete at these depths, in cells. It must begin
	// about a cell down, or it would spill into the air.
	shadeFrom, shadeTo = 0.5, 4.6
	// Daylight gets less far in from a wall or a ceiling than from a floor.
	wallCost, ceilingCost = 1.3, 1.5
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

// depthMap is how deep in the ground each node of a grid lies, in cells. It sees
// the ground as one mass, so its shade runs on from block to block without a seam.
type depthMap struct {
	origin        geom.Vec
	cell          float64
	columns, rows int
	depth         []float32 // a column at a time, from the bottom up
}

// addShade darkens the inside of the ground that pieces make up, as far as it lies within area.
func addShade(m *gfx.Mesh, pieces []triangulate.Trapezoid, area geom.Rect) {
	size, width := area.Size(), 0.0
	for _, t := range pieces {
		width += min(t.X[1]-t.X[0], size.X)
	}
	cell := max(shadeCell, math.Sqrt(size.X*size.Y/maxShadeNodes), (size.X+size.Y)/(maxShadeNodes/16), width/maxShadeSpans)
	if len(pieces) == 0 || !(min(size.X, size.Y) > cell) {
		return
	}
	d := depthMap{origin: area.Min, cell: cell, columns: int(size.X/cell) + 2, rows: int(size.Y/cell) + 2}
	d.depth = make([]float32, d.columns*d.rows)
	d.measure(pieces)
	d.spread()
	d.soften()
	d.draw(m)
}

func (d *depthMap) column(x int) []float32 { return d.depth[x*d.rows : (x+1)*d.rows] }

// measure gives each node its exact depth below the floor over it, or above the ceiling under it.
func (d *depthMap) measure(pieces []triangulate.Trapezoid) {
	node := func(at float64, count int) int { return int(min(max(math.Ceil(at), 0), float64(count))) }
	spans := make([][]span, d.columns) // in cells
	for _, t := range pieces {
		left, right := (t.X[0]-d.origin.X)/d.cell, (t.X[1]-d.origin.X)/d.cell
		for x := node(left, d.columns); x < node(right, d.columns); x++ {
			k := (float64(x) - left) / (right - left)
			height := func(y [2]float64) float64 { return (y[0] + (y[1]-y[0])*k - d.origin.Y) / d.cell }
			spans[x] = append(spans[x], span{height(t.Bottom), height(t.Top)})
		}
	}
	for x, list := range spans {
		const crack = 0.02 // blocks this close together touch
		for _, s := range merge(list, crack) {
			for y := node(s.low, d.rows); y < node(s.high, d.rows); y++ {
				d.column(x)[y] = float32(min(s.high-float64(y), ceilingCost*(float64(y)-s.low), shadeTo+2))
			}
		}
	}
}

// spread lets light in from the sides, in one sweep each way.
func (d *depthMap) spread() {
	const diagonal = 1.7
	from := func(x, neighbour int) {
		column, beside := d.column(x), d.column(neighbour)
		for y := 1; y < d.rows-1; y++ {
			if column[y] > 0 {
				step := float32(wallCost)
				if beside[y] == 0 {
					step /= 2 // the wall is somewhere between the two
				}
				column[y] = min(column[y], beside[y]+step, beside[y+1]+diagonal, beside[y-1]+diagonal*ceilingCost)
			}
		}
	}
	for x := 1; x < d.columns; x++ {
		from(x, x-1)
	}
	for x := d.columns - 2; x >= 0; x-- {
		from(x, x+1)
	}
}

// soften blurs away the steps that the grid leaves along a steep wall.
func (d *depthMap) soften() {
	for x := range d.columns {
		column := d.column(x)
		below := column[0]
		for y := 1; y < d.rows-1; y++ {
			if here := column[y]; here > 0 {
				column[y], below = (below+2*here+column[y+1])/4, here
			} else {
				below = 0
			}
		}
	}
}

// draw adds a quad for each cell in which the shade changes, and one for each run of cells in full shade.
func (d *depthMap) draw(m *gfx.Mesh) {
	const tile = 16 // rows drawn together, which keeps a patch of the mesh compact
	dark, plain := sketch.Hex(0x120a24).Fade(0.56), new(gfx.Surface)
	corner := func(x, y int) gfx.Point {
		t := min(max(float64(d.column(x)[y]-shadeFrom)/(shadeTo-shadeFrom), 0), 1)
		return gfx.Point{Pos: d.origin.Add(geom.V(float64(x), float64(y)).Scale(d.cell)), Color: dark.Fade(t * t * (3 - 2*t))}
	}
	extremes := func(x, y int) (least, most float32) {
		left, right := d.column(x), d.column(x+1)
		return min(left[y], left[y+1], right[y], right[y+1]), max(left[y], left[y+1], right[y], right[y+1])
	}
	full := func(x, y int) bool {
		least, _ := extremes(x, y)
		return least >= shadeTo
	}
	for bottom := 0; bottom < d.rows-1; bottom += tile {
		top := min(bottom+tile, d.rows-1)
		for x := range d.columns - 1 {
			for y := bottom; y < top; y++ {
				least, most := extremes(x, y)
				if most <= shadeFrom {
					continue
				}
				first := y
				for least >= shadeTo && y+1 < top && full(x, y+1) {
					y++
				}
				m.Quad(plain, corner(x, first), corner(x+1, first), corner(x+1, y+1), corner(x, y+1))
			}
		}
	}
}
