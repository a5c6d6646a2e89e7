package art

import (
	"math"

	"berm/assets/art/sketch"
)

// foliage draws a crown from clumps of (x, y, radius), the later in front.
func foliage(c *sketch.Canvas, colour sketch.Color, clumps ...[3]float64) {
	for i, clump := range clumps {
		x, y, r := clump[0], clump[1], clump[2]
		var outline sketch.Shape
		const lobes = 9
		for k := range lobes {
			outline = append(outline, sketch.Arc(r*c.Between(0.72, 0.8), 0, r*0.27, -1.35,
				1.35).Turn(2*math.Pi*float64(k)/lobes+float64(i))...)
		}
		outline = outline.Scale(1, 0.85)
		tone := colour.Lit(-0.3 + 0.34*float64(i+1)/float64(len(clumps)))
		c.Fill(outline.Move(x, y), tone.Lit(-0.16))
		c.Fill(outline.Scale(0.86, 0.82).Move(x-r*0.08, y+r*0.12), tone)
		c.Fill(outline.Scale(0.5, 0.42).Move(x-r*0.24, y+r*0.38), tone.Lit(0.14))
	}
}

func (p Palette) broadleaf(c *sketch.Canvas) {
	bark := hex(0x6e452e)
	c.Fill(sketch.Curve(0, 1.4, -0.3, 2.2, -1.2, 3).Taper(0.24, 0.1), bark.Lit(-0.15))
	c.Fill(sketch.Curve(0, 1.7, 0.5, 2.3, 1.2, 3.1).Taper(0.22, 0.1), bark.Lit(-0.15))
	rounded(c, sketch.Blob(-0.55, -0.2, -0.55, -0.2, -0.2, 0.3, -0.2, 1.6, -0.1, 3.6, 0.15, 3.6,
		0.18, 1.6, 0.22, 0.3, 0.55, -0.2, 0.55, -0.2), bark, 0.16)
	foliage(c, p.leaf, [3]float64{1.35, 3.3, 1}, [3]float64{-1.4, 3.2, 0.98}, [3]float64{0.85, 4.4, 1.1},
		[3]float64{0.1, 3.4, 1.05}, [3]float64{-0.95, 4.1, 1.05}, [3]float64{-0.1, 4.8, 1})
}

func (p Palette) conifer(c *sketch.Canvas, snowy bool) {
	rounded(c, sketch.Poly(-0.24, -0.2, -0.14, 1.5, 0.14, 1.5, 0.24, -0.2), hex(0x63402e), 0.14)
	for k := range 5 {
		y, half, height := 0.8+0.88*float64(k), 1.75-0.29*float64(k), 1.75-0.09*float64(k)
		tier := sketch.Poly(0, 1, 0.45, 0.45, 1, 0.05, 0.62, 0.1, 0.48, -0.03, 0.22, 0.07, 0, -0.06,
			-0.22, 0.07, -0.48, -0.03, -0.62, 0.1, -1, 0.05, -0.45, 0.45)
		at := func(s sketch.Shape) sketch.Shape { return s.Scale(half, height).Move(0, y) }
		tier = at(tier).Round(0.08)
		colour := p.pine.Lit(0.035 * float64(k))
		c.Fill(tier, sketch.Fall(y+height*0.7, colour.Lit(-0.3), y, colour.Lit(0.06)))
		c.Within(tier, func() {
			if snowy {
				c.Fill(at(sketch.Blob(-1.1, 0.1, -0.6, 0.16, -0.4, 0.36, -0.15, 0.14, 0.15, 0.38, 0.45, 0.15,
					0.7, 0.3, 1.1, 0.1, 0.6, 1.3, -0.6, 1.3)), hex(0xf2f8ff))
			}
			c.Fill(at(sketch.Poly(0, 1, 0.2, -0.1, 1.1, -0.1, 1.1, 1)), hex(0x1a2a5e).Fade(0.2))
		})
	}
}

func cactusLimbs() []sketch.Shape {
	return []sketch.Shape{
		sketch.Curve(0, 1.5, -1.05, 1.5, -1.05, 2.1, -1.05, 3).Stroke(0.5),
		sketch.Curve(0, 2.2, 1, 2.2, 1, 2.8, 1, 3.6).Stroke(0.48),
		sketch.Line(0, 0.15, 0, 4.3, 0.7),
	}
}

func (p Palette) cactus(c *sketch.Canvas) {
	for _, limb := range cactusLimbs() {
		rounded(c, limb, p.pine, 0.2)
	}
	for _, rib := range [][3]float64{{-0.16, 0, 4.3}, {0.08, 0, 4.4}, {-1.08, 2, 3}, {0.97, 2.7, 3.6}} {
		c.Fill(sketch.Line(rib[0], rib[1], rib[0], rib[2], 0.04), p.pine.Lit(-0.22))
	}
	c.Fill(sketch.Star(6, 0.08, 0.17).Round(0.05).Move(0.12, 4.63), hex(0xff7aa8))
}

func deadLimbs() []sketch.Shape {
	return []sketch.Shape{
		sketch.Poly(0, 1.6, -0.9, 2.4, -1.1, 3.3, -1.6, 3.8).Taper(0.28, 0.04),
		sketch.Poly(0.1, 2.3, 0.9, 2.9, 1.5, 3.9).Taper(0.24, 0.04),
		sketch.Poly(0.9, 2.9, 1.6, 3).Taper(0.12, 0.03),
		sketch.Poly(0, 3.5, 0.6, 4.4).Taper(0.14, 0.03),
		sketch.Poly(0, 0.1, 0.12, 1.2, -0.05, 2.2, 0.1, 3.2, -0.3, 4.1, -0.25, 4.8).Taper(0.55, 0.05),
	}
}

func deadTree(c *sketch.Canvas) {
	for _, limb := range deadLimbs() {
		rounded(c, limb, hex(0x4a3640), 0.08)
	}
}

// crystals draws a cluster that is about a metre high at a size of 1.
func (p Palette) crystals(c *sketch.Canvas, size float64) {
	for _, spike := range [][2]float64{{0.55, 0.6}, {-0.5, 0.7}, {0.05, 1}} {
		at := func(s sketch.Shape) sketch.Shape { return s.Scale(size*spike[1], size*spike[1]).Turn(spike[0]) }
		c.Fill(at(sketch.Poly(-0.1, -0.05, -0.14, 0.75, 0, 1, 0.14, 0.75, 0.1, -0.05)), sketch.Fall(size, p.leaf.Lit(0.6), 0, p.leaf))
		c.Fill(at(sketch.Poly(0, -0.05, 0, 1, 0.14, 0.75, 0.1, -0.05)), hex(ink).Fade(0.22))
	}
}

// frond draws a leaf that arches out from (x, y).
func frond(c *sketch.Canvas, x, y, angle, length float64, colour sketch.Color) {
	dx, dy := math.Sin(angle)*length, math.Cos(angle)*length
	tipY := y + dy - 0.45*math.Abs(dx)
	c.Fill(sketch.Blob(x, y, x, y, x+dx*0.55-dy*0.14, y+dy*0.6+0.3*math.Abs(dx), x+dx, tipY,
		x+dx, tipY, x+dx*0.5+dy*0.14, y+dy*0.5-0.04*math.Abs(dx)), colour)
}

func (p Palette) palm(c *sketch.Canvas, lean float64) {
	trunk := sketch.Curve(0, -0.3, 0.1*lean, 2, 0.6*lean, 3.7)
	rounded(c, trunk.Taper(0.38, 0.2), hex(0xa87a4c), 0.12)
	for _, at := range trunk[1:] {
		c.Fill(sketch.Line(at.X-0.1, at.Y, at.X+0.1, at.Y-0.03, 0.035), hex(0x6e452e))
	}
	for i, angle := range []float64{-1.9, 1.9, -0.35, 0.4, -1.35, 1.35, -0.85, 0.9} {
		frond(c, 0.6*lean, 3.7, angle, 1.45+0.5*math.Abs(math.Sin(angle)), hex(0x3fa648).Lit(-0.28+0.05*float64(i)))
	}
	for _, dx := range []float64{-0.14, 0.14} {
		rounded(c, sketch.Circle(0.6*lean+dx, 3.55, 0.15), hex(0x6e452e), 0.05)
	}
}

// tuft draws leaves that fan out from the origin.
func (p Palette) tuft(c *sketch.Canvas, height float64) {
	for i, angle := range []float64{-0.9, 0.95, -0.25, 0.3, -0.55, 0.6, 0} {
		frond(c, 0, -0.05, angle, height*c.Between(0.75, 1), p.grass.Lit(-0.35+0.06*float64(i)))
	}
}

func (p Palette) bush(c *sketch.Canvas) {
	foliage(c, p.leaf, [3]float64{0.45, 0.15, 0.42}, [3]float64{-0.48, 0.12, 0.4}, [3]float64{0, 0.32, 0.52})
}

func (p Palette) vines(c *sketch.Canvas) {
	for i := range 6 {
		x, length := -1.1+0.44*float64(i), c.Between(1.2, 3.3)
		stem := sketch.Curve(x, 0.3, x+0.2, -length*0.3, x-0.2, -length*0.65, x+0.05, -length)
		c.Fill(stem.Taper(0.05, 0.02), p.pine.Lit(-0.2))
		for k, at := range stem {
			frond(c, at.X, at.Y, 1.7*float64(1-k%2*2), c.Between(0.16, 0.27), p.leaf.Lit(c.Between(-0.3, 0.05)))
		}
	}
}

func (p Palette) sunflower(c *sketch.Canvas) {
	c.Fill(sketch.Curve(0, -0.5, -0.1, 0.3, 0.05, 1).Stroke(0.06), p.leaf.Lit(-0.2))
	frond(c, -0.04, 0.1, -1, 0.55, p.leaf)
	frond(c, -0.04, 0.3, 1, 0.5, p.leaf)
	c.Fill(sketch.Star(13, 0.2, 0.46).Round(0.09).Move(0.05, 1.05), hex(0xffc928))
	rounded(c, sketch.Circle(0.05, 1.05, 0.19), hex(0x6e452e), 0.05)
}

func mushrooms(c *sketch.Canvas) {
	for _, m := range [][2]float64{{0.14, 0.65}, {-0.08, 1}} {
		at := func(s sketch.Shape) sketch.Shape { return s.Scale(m[1], m[1]).Move(m[0], -0.28) }
		rounded(c, at(sketch.Line(0, 0.03, 0, 0.3, 0.1)), hex(0xf2e6cf), 0.03)
		rounded(c, at(sketch.Arc(0, 0.28, 0.2, 0, math.Pi)), hex(danger), 0.03)
		c.Fill(at(sketch.Circle(-0.07, 0.38, 0.035)), hex(chalk))
		c.Fill(at(sketch.Circle(0.08, 0.35, 0.027)), hex(chalk))
	}
}

// boulder draws a faceted stone that stands on the origin.
func (p Palette) boulder(c *sketch.Canvas, half, height float64, snowy bool) {
	at := func(s sketch.Shape) sketch.Shape { return s.Scale(half, height) }
	stone := at(sketch.Poly(-1, -0.25, -0.92, 0.4, -0.5, 0.9, 0.15, 1, 0.75, 0.65, 1, -0.25)).Round(0.06)
	c.Fill(stone, p.rock)
	c.Within(stone, func() {
		c.Fill(at(sketch.Poly(-1, 0.4, -0.5, 1, 0.2, 1.1, 0.1, 0.62, -0.45, 0.5)), p.rock.Lit(0.22))
		c.Fill(at(sketch.Poly(0.2, 1.1, 1.1, 0.7, 1.1, -0.3, 0.35, -0.3, 0.1, 0.62)), p.rock.Lit(-0.22))
		if snowy {
			c.Fill(at(sketch.Blob(-1.2, 0.5, -0.4, 0.55, 0, 0.75, 0.5, 0.5, 1.2, 0.6, 0.8, 1.3, -0.8, 1.3)), hex(0xf2f8ff))
		}
	})
}
