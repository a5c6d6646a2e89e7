package gfx

import (
	"math"
	"math/bits"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// slab is a trapezoid of pixels whose left and right sides are upright. Its parts are slabs too, so it is cheap to cut
// away what is hidden of it. Each pair is its left and its right.
type slab struct {
	x, top, bottom [2]float64
	upper, lower   [2]look
}

// look is the place in the texture and the colour of a corner.
type look struct {
	uv     geom.Vec
	colour sketch.Color
}

func (a look) mix(b look, share float64) look {
	return look{a.uv.Lerp(b.uv, share), a.colour.Mix(b.colour, share)}
}

// upright returns a box of pixels as a slab, with the look of its top left and its bottom right. The colour changes only downwards.
func upright(box geom.Rect, first, last look) slab {
	return slab{
		x: [2]float64{box.Min.X, box.Max.X}, top: [2]float64{box.Min.Y, box.Min.Y}, bottom: [2]float64{box.Max.Y, box.Max.Y},
		upper: [2]look{first, {geom.V(last.uv.X, first.uv.Y), first.colour}},
		lower: [2]look{{geom.V(first.uv.X, last.uv.Y), last.colour}, last},
	}
}

// share returns how far x is from the left side to the right.
func (s *slab) share(x float64) float64 { return (x - s.x[0]) / (s.x[1] - s.x[0]) }

func (s *slab) heightsAt(x float64) (top, bottom float64) {
	k := s.share(x)
	return s.top[0] + (s.top[1]-s.top[0])*k, s.bottom[0] + (s.bottom[1]-s.bottom[0])*k
}

// between returns the part of s between two upright lines.
func (s *slab) between(left, right float64) (part slab) {
	for side, x := range [2]float64{max(left, s.x[0]), min(right, s.x[1])} {
		part.x[side] = x
		part.top[side], part.bottom[side] = s.heightsAt(x)
		part.upper[side], part.lower[side] = s.upper[0].mix(s.upper[1], s.share(x)), s.lower[0].mix(s.lower[1], s.share(x))
	}
	return part
}

// Gradient fills a box of pixels with a colour that changes from top to bottom.
func (p *Painter) Gradient(box geom.Rect, top, bottom sketch.Color) {
	if !p.surveying {
		p.use(nil, 0, top.A == 1 && bottom.A == 1)
		p.slab(new(upright(box, look{colour: top}, look{colour: bottom})))
	}
}

// Tile fills a box of pixels with a part of a texture, which repeats. Opaque promises that nothing is to show through.
func (p *Painter) Tile(box geom.Rect, t *Texture, uv geom.Rect, tint sketch.Color, opaque bool) {
	if !p.surveying {
		p.use(t, math.Abs(box.Size().X/uv.Size().X), opaque)
		p.slab(new(upright(box, look{uv.Min, tint}, look{uv.Max, tint})))
	}
}

// slab draws what can be seen of s. It joins columns into one strip for as long as the
// hidden cells that this draws cost less than the long sides of another strip would.
func (p *Painter) slab(s *slab) {
	o := &p.occlusion
	first, end := o.touched(s.x[0], s.x[1], o.origin.X, o.columns)
	var strip rowSet
	seen := 0 // cells of the strip
	for column := first; column < end; column++ {
		open := o.open(s, column, p.depth)
		height, count := bits.OnesCount64(uint64(strip|open)), bits.OnesCount64(uint64(open))
		if hidden := height*(column+1-first) - seen - count; hidden > height+2 || strip == 0 {
			p.strip(s, first, column, strip)
			first, strip, seen = column, 0, 0
		}
		strip, seen = strip|open, seen+count
	}
	p.strip(s, first, end, strip)
}

// strip draws some rows of a range of columns of s.
func (p *Painter) strip(s *slab, first, end int, rows rowSet) {
	if rows == 0 {
		return
	}
	o := &p.occlusion
	part := s.between(o.left(first), o.left(end))
	for rows != 0 {
		row := bits.TrailingZeros64(uint64(rows))
		count := bits.TrailingZeros64(^uint64(rows >> row))
		rows &^= 1<<(row+count) - 1
		p.band(&part, max(o.top(row), o.viewport.Min.Y), min(o.top(row+count), o.viewport.Max.Y))
	}
}

// band draws s between two heights. It draws more than that where a cut would cross the slope of s's top or bottom.
func (p *Painter) band(s *slab, from, to float64) {
	lowestTop, highestBottom := max(s.top[0], s.top[1]), min(s.bottom[0], s.bottom[1])
	from, to = min(from, highestBottom), max(to, lowestTop)
	top, bottom := s.top, s.bottom
	if from >= lowestTop {
		top = [2]float64{from, from}
	}
	if to <= highestBottom {
		bottom = [2]float64{to, to}
	}
	vertices := p.addQuad()
	corner := func(i, side int, y float64) {
		l := s.upper[side].mix(s.lower[side], (y-s.top[side])/max(s.bottom[side]-s.top[side], 1e-9))
		p.batch.set(&vertices[i], float32(s.x[side]), float32(y), float32(l.uv.X), float32(l.uv.Y), &l.colour)
	}
	corner(0, 0, top[0])
	corner(1, 1, top[1])
	corner(2, 1, bottom[1])
	corner(3, 0, bottom[0])
}
