package art

import (
	"hash/fnv"
	"math"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// GroundSpan is the side, in metres, of the square that a ground's picture covers.
const GroundSpan = 6

// Ground is what fills a block.
type Ground struct {
	// Color is the ground's average, and all there is to one whose Picture has no Draw.
	Color   sketch.Color
	Picture sketch.Picture
	Glows   bool // the land's light does not dim it
}

// stuff is a kind of ground before it has a colour of its own.
type stuff struct {
	draw   func(*sketch.Canvas, sketch.Color)
	colour sketch.Color
}

// Ground returns what stands for one of X-Moto's textures in l. Any name has one.
func (l Land) Ground(name string) Ground {
	p := l.Palette()
	s, known := match(name, []rule[stuff]{
		{"invisible", stuff{}},
		{"shadow", stuff{colour: hex(ink).Fade(0.35)}},
		{"glass transparent", stuff{colour: hex(0xbfe6ff).Fade(0.35)}},
		{"lava fuego", stuff{liquid, hex(0xff6a1a)}},
		{"water sea", stuff{liquid, hex(0x2f9be0)}},
		{"molten vulcan hell", stuff{magma, hex(0x4d3a44)}},
		{"brick greek hochhaus", stuff{bricks, hex(0xb8604a)}},
		{"wood chene", stuff{planks, hex(0xb67c45)}},
		{"rust", stuff{plates, hex(0xa55f3c)}},
		{"metal technics", stuff{plates, hex(0x8793a8)}},
		{"tile marble chessy", stuff{tiles, hex(0xb9b4ae)}},
		{"ice crystal", stuff{ice, hex(0x8fd6f5)}},
		{"frost", stuff{boulders, hex(0x8494b8)}},
		{"snow", stuff{dunes, hex(0xe4eefc)}},
		{"cloud sky", stuff{dunes, hex(0xdcebfa)}},
		{"sand", stuff{dunes, hex(0xe6b468)}},
		{"asphalt street gravel", stuff{gravel, hex(0x62657a)}},
		{"rock stone mountain moon", stuff{boulders, p.rock}},
		{"grass", stuff{gravel, p.grass.Lit(-0.2)}},
		{"default dirt mud ground autumn", stuff{soil, p.soil}},
	})
	hue, named := match(name, []rule[uint32]{
		{"black space night", 0x262538}, {"white", 0xf0f0f2}, {"violet purple", 0x8d5cd0}, {"pink flesh skin peau", 0xeda595},
		{"orange", 0xf08c2e}, {"yellow", 0xf5cd3a}, {"green", 0x4fb055}, {"teal", 0x2aa8a0}, {"blue", 0x4a7bd4},
		{"red cherry", 0xd0443c}, {"grey gray", 0x8c8e9a},
	})
	switch {
	case named && !known:
		s.colour = hex(hue)
	case named:
		s.colour = s.colour.Mix(hex(hue).Fade(float64(s.colour.A)), 0.75)
	case !known:
		h := fnv.New32a()
		h.Write([]byte(name))
		s = stuff{tiles, hex([]uint32{0x7f9bb8, 0xb8977f, 0x8fae8a, 0xa58fb5}[h.Sum32()%4])}
	}
	if k, ok := match(name, []rule[float64]{{"dark", -0.24}, {"light", 0.35}}); ok {
		s.colour = s.colour.Lit(k)
	}
	g := Ground{Color: s.colour}
	g.Glows, _ = match(name, []rule[bool]{{"lava fuego", true}})
	if s.draw != nil {
		g.Picture = sketch.New(0, 0, GroundSpan, GroundSpan, func(c *sketch.Canvas) {
			c.Clear(s.colour)
			s.draw(c, s.colour)
		})
		g.Picture.Wrap = sketch.Wrap{X: true, Y: true}
	}
	return g
}

// Behind returns g as it looks through a haze.
func (g Ground) Behind(haze sketch.Color) Ground {
	if g.Color.A == 1 {
		g.Color = haze.Over(g.Color)
	}
	if g.Picture.Draw != nil {
		g.Picture = g.Picture.Veiled(haze)
	}
	return g
}

// wave returns a line across a tile at the height y, which meets itself when repeated.
func wave(c *sketch.Canvas, y, swell float64) sketch.Shape {
	const steps = 72
	phases := [3]float64{c.Between(0, 7), c.Between(0, 7), c.Between(0, 7)}
	line := make(sketch.Shape, steps+1)
	for i := range line {
		a := 2 * math.Pi * float64(i) / steps
		line[i] = geom.V(GroundSpan*float64(i)/steps,
			y+swell*(math.Sin(a+phases[0])+0.6*math.Sin(3*a+phases[1])+0.25*math.Sin(7*a+phases[2])))
	}
	return line
}

// between returns the outline of the band between two lines that run the same way.
func between(upper, lower sketch.Shape) sketch.Shape {
	band := append(sketch.Shape{}, upper...)
	for i := range lower {
		band = append(band, lower[len(lower)-1-i])
	}
	return band
}

// strata draws a number of wavy layers, in turn lighter and darker than the ground.
func strata(c *sketch.Canvas, colour sketch.Color, count int, contrast float64) {
	step := GroundSpan / float64(count)
	for i := range count {
		y := (float64(i) + 0.5) * step
		band := between(wave(c, y+step*c.Between(0.15, 0.3), step*0.1), wave(c, y-step*0.2, step*0.1))
		c.Fill(band, colour.Lit(contrast*c.Between(0.5, 1)*[]float64{-1, 0.6}[i%2]))
	}
}

// lump returns the outline of a stone.
func lump(c *sketch.Canvas, x, y, radius float64) sketch.Shape {
	s := make(sketch.Shape, 6)
	for i := range s {
		s[i] = geom.V(radius*c.Between(0.8, 1.2), 0).Rotate(geom.Rot(float64(i)*math.Pi/3 + c.Between(-0.3, 0.3)))
	}
	return s.Round(radius*0.35).Scale(1.15, 0.8).Turn(c.Between(-0.4, 0.4)).Move(x, y)
}

// scatter calls draw once in each cell of a grid over a tile, at a random spot.
func scatter(c *sketch.Canvas, cells int, draw func(x, y float64)) {
	step := GroundSpan / float64(cells)
	for i := range cells * cells {
		draw((float64(i%cells)+c.Between(0.1, 0.9)+float64(i/cells%2)/2)*step, (float64(i/cells)+c.Between(0.1, 0.9))*step)
	}
}

func grit(c *sketch.Canvas, colour sketch.Color, cells int) {
	scatter(c, cells, func(x, y float64) {
		r := c.Between(0.014, 0.034)
		c.Fill(sketch.Oval(x, y, r*1.4, r), colour.Lit(c.Between(-0.28, 0.2)))
	})
}

func soil(c *sketch.Canvas, colour sketch.Color) {
	strata(c, colour, 6, 0.11)
	grit(c, colour, 20)
	scatter(c, 7, func(x, y float64) {
		r := 0.05 + 0.19*math.Pow(c.Between(0, 1), 3)
		stone := lump(c, x, y, r)
		c.Fill(stone.Move(r*0.1, -r*0.22), colour.Lit(-0.3))
		rounded(c, stone, colour.Mix(hex(0xb5aaa6), c.Between(0.12, 0.42)), r*0.28)
	})
}

func gravel(c *sketch.Canvas, colour sketch.Color) { grit(c, colour, 34) }

func dunes(c *sketch.Canvas, colour sketch.Color) {
	strata(c, colour, 10, 0.09)
	grit(c, colour.Lit(0.05), 13)
}

// cells calls draw with each stone of an uneven paving that repeats with the tile.
func cells(c *sketch.Canvas, columns, rows int, draw func(sketch.Shape)) {
	size := geom.V(GroundSpan/float64(2*columns), GroundSpan/float64(rows))
	jitter := make([]geom.Vec, 2*columns*rows)
	for i := range jitter {
		jitter[i] = geom.V(c.Between(-0.38, 0.38), c.Between(-0.26, 0.26))
	}
	corner := func(x, y int) geom.Vec {
		j := jitter[y%rows*2*columns+x%(2*columns)]
		return geom.V((float64(x)+j.X)*size.X, (float64(y)+j.Y+0.13*float64(1-(x+y)%2*2))*size.Y)
	}
	for y := range rows {
		for x := y % 2; x < 2*columns; x += 2 {
			draw(sketch.Shape{corner(x, y), corner(x, y+1), corner(x+1, y+1), corner(x+2, y+1), corner(x+2, y), corner(x+1, y)})
		}
	}
}

func boulders(c *sketch.Canvas, colour sketch.Color) {
	c.Clear(colour.Lit(-0.26))
	cells(c, 5, 8, func(s sketch.Shape) {
		face := colour.Lit(c.Between(-0.13, 0.05))
		s = s.Grow(-0.022).Round(0.09)
		c.Fill(s, face.Lit(0.13))
		c.Fill(s.Grow(-0.022).Move(0.012, -0.02), face)
	})
	grit(c, colour, 12)
}

func magma(c *sketch.Canvas, colour sketch.Color) {
	c.Clear(hex(0xd9481c))
	cells(c, 5, 8, func(s sketch.Shape) {
		s = s.Grow(-c.Between(-0.012, 0.025)).Round(0.07)
		c.Fill(s, colour.Mix(hex(0xd9481c), 0.2))
		c.Fill(s.Grow(-0.04), colour.Lit(c.Between(-0.2, 0.04)))
	})
}

func ice(c *sketch.Canvas, colour sketch.Color) {
	cells(c, 4, 4, func(s sketch.Shape) {
		c.Fill(s, colour.Lit(0.5))
		c.Fill(s.Grow(-0.012), lit(s, colour.Lit(c.Between(0.03, 0.2))))
	})
	scatter(c, 5, func(x, y float64) {
		c.Fill(sketch.Poly(x, y, x+0.35, y+0.45).Taper(0.05, 0.01), sketch.White().Fade(0.45))
	})
}

func liquid(c *sketch.Canvas, colour sketch.Color) {
	strata(c, colour, 8, 0.1)
	scatter(c, 7, func(x, y float64) {
		c.Fill(sketch.Line(x, y, x+c.Between(0.15, 0.6), y, 0.05), colour.Mix(hex(0xfff6b0), 0.45))
	})
}

// courses lays slabs in rows, each shifted from the one below by a share of a slab.
func courses(c *sketch.Canvas, colour sketch.Color, columns, rows int, shift float64, detail func(geom.Rect, sketch.Color)) {
	c.Clear(colour.Lit(-0.36))
	w, h := GroundSpan/float64(columns), GroundSpan/float64(rows)
	for i := range columns * rows {
		x, y := (float64(i%columns)+shift*float64(i/columns))*w, float64(i/columns)*h
		slab, face := sketch.Box(x, y, x+w, y+h).Grow(-0.016), colour.Lit(c.Between(-0.12, 0.07))
		c.Fill(slab.Round(0.03), face.Lit(0.2))
		c.Fill(sketch.Box(x+0.035, y+0.016, x+w-0.016, y+h-0.04), face)
		if detail != nil {
			detail(slab.Bounds(), face)
		}
	}
}

func bricks(c *sketch.Canvas, colour sketch.Color) { courses(c, colour, 9, 20, 0.5, nil) }

func tiles(c *sketch.Canvas, colour sketch.Color) { courses(c, colour, 8, 8, 0, nil) }

// rivets marks the corners of a slab.
func rivets(c *sketch.Canvas, r geom.Rect, face sketch.Color, radius float64) {
	for _, p := range sketch.Box(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y).Grow(-4 * radius) {
		c.Fill(sketch.Circle(p.X, p.Y-radius/3, radius*1.2), face.Lit(-0.45))
		c.Fill(sketch.Circle(p.X, p.Y, radius*0.8), face.Lit(0.25))
	}
}

func planks(c *sketch.Canvas, colour sketch.Color) {
	courses(c, colour, 3, 18, 1.0/3, func(r geom.Rect, face sketch.Color) {
		for range 4 {
			x, y := c.Between(r.Min.X+0.1, r.Max.X-0.9), c.Between(r.Min.Y+0.05, r.Max.Y-0.06)
			c.Fill(sketch.Poly(x, y, x+c.Between(0.3, 0.8), y).Taper(0.018, 0.006), face.Lit(-0.2))
		}
		rivets(c, r, face.Lit(-0.2), 0.017)
	})
}

func plates(c *sketch.Canvas, colour sketch.Color) {
	courses(c, colour, 4, 6, 0.5, func(r geom.Rect, face sketch.Color) {
		c.Fill(sketch.Poly(0.3, 0.02, 0.75, 0.94, 1, 0.94, 0.55, 0.02).Move(r.Min.X, r.Min.Y), face.Lit(0.06))
		rivets(c, r, face, 0.028)
	})
}
