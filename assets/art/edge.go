package art

import (
	"math"

	"berm/assets/art/sketch"
)

// edgeSpan is the length, in metres, after which an edge repeats.
const edgeSpan = GroundSpan

// Edge is a strip along a block's side.
type Edge struct {
	ID string // the same for all names that give this picture
	// Picture repeats along x. The side runs along y = 0, with the block below.
	Picture sketch.Picture
	Fertile bool // plants and stones may stand on it
}

// Edge returns what stands for one of X-Moto's edges in l, if anything does.
func (l Land) Edge(name string) (Edge, bool) {
	p := l.Palette()
	strip := func(above, below float64, fertile bool, draw func(*sketch.Canvas)) Edge {
		picture := sketch.New(0, -below, edgeSpan, above, draw)
		picture.Wrap.X = true
		return Edge{Picture: picture, Fertile: fertile}
	}
	turf := func(colour sketch.Color) Edge {
		return strip(0.26, 0.5, true, func(c *sketch.Canvas) { grass(c, colour) })
	}
	crust := func(colour sketch.Color) Edge {
		return strip(0.08, 0.42, true, func(c *sketch.Canvas) { track(c, colour) })
	}
	coat := func(colour sketch.Color, fertile bool) Edge {
		return strip(0.08, 0.62, fertile, func(c *sketch.Canvas) { drift(c, colour) })
	}
	kerb := func(a, b sketch.Color, slant float64) Edge {
		return strip(0.02, 0.3, false, func(c *sketch.Canvas) { blocks(c, a, b, slant) })
	}
	sheen := func(colour sketch.Color) Edge {
		return strip(0.02, 0.22, false, func(c *sketch.Canvas) {
			c.Fill(sketch.Box(0, -0.2, edgeSpan, 0), sketch.Fall(0, colour, -0.2, sketch.Color{}))
		})
	}
	r, ok := find(name, []rule[Edge]{
		{"grassalt2", crust(hex(0xf5d187))},
		{"grassalt vines", turf(p.grass.Mix(p.pine, 0.4))},
		{"grass", turf(p.grass)},
		{"ice snow", coat(hex(0xf6faff), true)},
		{"liquid trippy", coat(hex(0x7be03c), false)},
		{"blood", coat(hex(0xc4262e), false)},
		{"dirt mud", crust(p.soil.Mix(p.Dust, 0.45))},
		{"rock stone", crust(p.rock.Lit(0.3))},
		{"csite", kerb(hex(0xffc61f), hex(rubber), 0.16)},
		{"street", kerb(hex(danger), hex(chalk), 0)},
		{"redbrick rusty", kerb(hex(0xcf6e52), hex(0xb85a44), 0)},
		{"bluebrick", kerb(hex(0x6f95dd), hex(0x5a7cc4), 0)},
		{"brick metal plastic", kerb(hex(0xb4bac7), hex(0x99a0b0), 0)},
		{"darken", sheen(hex(ink).Fade(0.45))},
		{"lighten", sheen(sketch.White().Fade(0.6))},
		{"bluen", sheen(hex(0xc8eeff).Fade(0.8))},
		{"purplen", sheen(hex(0xb070f0).Fade(0.7))},
		{"glow golden", sheen(hex(0xffb02e))},
	})
	r.value.ID = r.words
	return r.value, ok
}

// hem returns the band from the surface down to a line of scallops.
func hem(c *sketch.Canvas, top, depth, scallop float64, count int) sketch.Shape {
	band := sketch.Poly(edgeSpan, top, 0, top)
	for i := range count {
		drop := scallop * c.Between(0.3, 1)
		for t := 0.0; t < 1; t += 0.125 {
			band = append(band, sketch.Poly((float64(i)+t)*edgeSpan/float64(count), -depth-drop*math.Sin(math.Pi*t))...)
		}
	}
	return append(band, sketch.Poly(edgeSpan, -depth)...)
}

// capping draws a band with the shadow that it casts on the ground.
func capping(c *sketch.Canvas, band sketch.Shape, brush sketch.Brush) {
	c.Fill(band.Move(0, -0.075), hex(ink).Fade(0.27))
	c.Fill(band, brush)
}

func grass(c *sketch.Canvas, colour sketch.Color) {
	blades := func(count int, height float64, colour sketch.Color) {
		for range count {
			x, h := c.Between(0, edgeSpan), height*c.Between(0.4, 1)
			for lean := -1.0; lean <= 1; lean++ {
				c.Fill(sketch.Poly(x+lean*0.03-0.022, -0.02, x+lean*0.07+c.Between(-0.02, 0.02), h*(1-0.3*lean*lean),
					x+lean*0.03+0.022, -0.02), colour)
			}
		}
	}
	blades(34, 0.22, colour.Lit(-0.22))
	for i := range 5 {
		x, y := c.Between(0, edgeSpan), c.Between(0.12, 0.2)
		c.Fill(sketch.Line(x, 0, x+0.02, y, 0.014), colour.Lit(-0.3))
		c.Fill(sketch.Circle(x+0.02, y, 0.036), hex([]uint32{0xffffff, 0xffe04a}[i%2]))
		c.Fill(sketch.Circle(x+0.02, y, 0.014), hex(0xf59a23))
	}
	capping(c, hem(c, 0, 0.24, 0.15, 22), colour.Lit(-0.25))
	c.Fill(hem(c, 0.01, 0.12, 0.09, 34), sketch.Fall(0, colour.Lit(0.22), -0.16, colour))
	blades(60, 0.1, colour.Lit(0.22))
}

func track(c *sketch.Canvas, colour sketch.Color) {
	for range 14 {
		c.Fill(lump(c, c.Between(0, edgeSpan), 0.005, c.Between(0.025, 0.06)), colour.Lit(-0.18))
	}
	capping(c, between(wave(c, 0.01, 0.004), wave(c, -0.25, 0.04)), colour.Lit(-0.14))
	c.Fill(between(wave(c, 0.012, 0.004), wave(c, -0.11, 0.025)), sketch.Fall(0, colour.Lit(0.25), -0.1, colour))
	for range 46 {
		c.Fill(lump(c, c.Between(0, edgeSpan), c.Between(-0.2, -0.05), c.Between(0.012, 0.03)), colour.Lit(c.Between(-0.3, 0.2)))
	}
}

func drift(c *sketch.Canvas, colour sketch.Color) {
	shade := colour.Mix(hex(0x6f93dd), 0.32)
	for range 13 {
		x := c.Between(0, edgeSpan)
		c.Fill(sketch.Poly(x-0.05, -0.25, x, -c.Between(0.42, 0.6), x+0.05, -0.25), shade.Lit(0.2))
	}
	capping(c, hem(c, 0, 0.24, 0.16, 13), shade)
	c.Fill(between(wave(c, 0.035, 0.014), wave(c, -0.16, 0.035)), colour)
}

func blocks(c *sketch.Canvas, a, b sketch.Color, slant float64) {
	const count, depth = 16, 0.2
	capping(c, sketch.Box(0, -depth, edgeSpan, 0), a)
	for i := 0.0; i < count; i += 2 {
		const w = float64(edgeSpan) / count
		c.Fill(sketch.Poly(0, -depth, slant, 0, slant+w, 0, w, -depth).Move(i*w, 0), b)
	}
	c.Fill(sketch.Box(0, -0.04, edgeSpan, 0), sketch.White().Fade(0.35))
	c.Fill(sketch.Box(0, -depth, edgeSpan, -depth+0.03), hex(ink).Fade(0.3))
}
