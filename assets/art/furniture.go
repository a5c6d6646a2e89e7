package art

import (
	"math"

	"berm/assets/art/sketch"
)

func post(c *sketch.Canvas, x, bottom, top, width float64) {
	rounded(c, sketch.Box(x-width/2, bottom, x+width/2, top).Round(0.03), hex(timber), width/2)
}

func fence(c *sketch.Canvas) {
	for _, y := range []float64{0.3, 0.58} {
		c.Fill(sketch.Line(-1.1, y, 1.1, y+c.Between(-0.04, 0.04), 0.09), hex(timber).Lit(0.2))
	}
	for x := -0.9; x < 1; x += 0.9 {
		post(c, x, -0.2, c.Between(0.72, 0.8), 0.12)
	}
}

// signpost draws a board that points right, or for a side of −1 left.
func signpost(c *sketch.Canvas, side float64, face func(*sketch.Canvas, float64)) {
	post(c, 0, -0.1, 1.34, 0.12)
	board := sketch.Poly(-0.62, 1.22, 0.38, 1.22, 0.68, 0.95, 0.38, 0.68, -0.62, 0.68).Round(0.05).Scale(side, 1)
	c.Fill(board.Grow(0.035), hex(timber).Lit(-0.4))
	c.Fill(board, lit(board, hex(0xf0c987)))
	if face != nil {
		c.Within(board, func() { face(c, side) })
	}
}

func chevrons(c *sketch.Canvas, side float64) {
	for x := -0.48; x < 0.3; x += 0.3 {
		c.Fill(sketch.Poly(0, 0.17, 0.15, 0.17, 0.32, 0, 0.15, -0.17, 0, -0.17, 0.17, 0).Move(x, 0.95).Scale(side, 1),
			hex(danger).Lit(-0.1))
	}
}

func finishBoard(c *sketch.Canvas, _ float64) {
	place := func(s sketch.Shape) sketch.Shape { return s.Scale(1.44, 0.54).Move(-0.72, 0.68) }
	c.Fill(place(sketch.Box(0, 0, 1, 1)), hex(chalk))
	chequers(c, 8, 3, place)
}

func warning(c *sketch.Canvas) {
	post(c, 0, -0.75, 0, 0.1)
	plate := sketch.Poly(-0.56, -0.25, 0, 0.72, 0.56, -0.25).Round(0.12)
	c.Fill(plate, hex(ink))
	c.Fill(plate.Grow(-0.045), lit(plate, hex(0xffd12e)))
	c.Fill(sketch.Poly(0, 0.36, 0, 0.08).Taper(0.11, 0.06), hex(ink))
	c.Fill(sketch.Circle(0, -0.08, 0.055), hex(ink))
}

func keycap(c *sketch.Canvas, angle float64) {
	solid(c, sketch.Box(-0.44, -0.46, 0.44, 0.44).Round(0.14), hex(steel))
	c.Fill(sketch.Box(-0.37, -0.31, 0.37, 0.4).Round(0.1), hex(chalk))
	c.Fill(sketch.Poly(0, 0.24, 0.2, 0, 0.07, 0, 0.07, -0.22, -0.07, -0.22, -0.07, 0, -0.2, 0).Turn(angle).Move(0, 0.04), hex(iron))
}

func festive(i int) sketch.Color { return hex([]uint32{danger, gold, 0x2f8fe8, chalk}[i%4]) }

func bunting(c *sketch.Canvas) {
	sag := func(x float64) float64 { return 1.3 + 0.25*x*x }
	c.Fill(sketch.Curve(-1.2, sag(1.2), 0, 1.06, 1.2, sag(1.2)).Stroke(0.02), hex(iron))
	for i := range 7 {
		x := 0.31 * float64(i-3)
		c.Fill(sketch.Poly(x-0.14, sag(x-0.14), x+0.14, sag(x+0.14), x, sag(x)-0.36), festive(i))
	}
	post(c, -1.2, -0.8, 1.75, 0.08)
	post(c, 1.2, -0.8, 1.75, 0.08)
}

func banner(c *sketch.Canvas) {
	sail := sketch.Blob(-0.2, 0.6, -0.2, 0.6, -0.2, 2.2, 0, 2.7, 0.42, 2.68, 0.42, 2.68, 0.36, 1.6, 0.34, 0.8, 0.34, 0.8)
	c.Fill(sail, lit(sail, hex(0xff6a2b)))
	c.Within(sail, func() {
		for _, y := range []float64{1, 1.3, 1.6} {
			c.Fill(sketch.Poly(-0.3, y, 0.07, y+0.25, 0.45, y).Stroke(0.12), hex(chalk))
		}
	})
	c.Fill(sketch.Curve(-0.2, -0.22, -0.2, 1.9, -0.18, 2.6, 0.42, 2.68).Taper(0.05, 0.025), hex(iron))
}

func bales(c *sketch.Canvas) {
	for _, at := range [][2]float64{{-0.48, -0.5}, {0.48, -0.5}, {0, 0.06}} {
		x, y := at[0], at[1]
		rounded(c, sketch.Box(x-0.47, y-0.29, x+0.47, y+0.29).Round(0.1), hex(0xe8c15a), 0.06)
		for range 9 {
			dx, dy := x+c.Between(-0.4, 0.2), y+c.Between(-0.2, 0.22)
			c.Fill(sketch.Line(dx, dy, dx+0.18, dy+c.Between(-0.02, 0.02), 0.014), hex(0xb88f35))
		}
		for _, dx := range []float64{-0.22, 0.22} {
			c.Fill(sketch.Box(x+dx-0.015, y-0.29, x+dx+0.015, y+0.29), hex(0x8a5230))
		}
	}
}

func snowman(c *sketch.Canvas) {
	for _, side := range []float64{-1, 1} {
		c.Fill(sketch.Poly(0.2*side, 0.7, 0.68*side, 1).Taper(0.05, 0.025), hex(0x63402e))
	}
	for _, ball := range [][2]float64{{0.15, 0.44}, {0.68, 0.33}, {1.13, 0.24}} {
		rounded(c, sketch.Circle(0, ball[0], ball[1]), hex(0xf6faff), 0.07)
	}
	c.Fill(sketch.Line(-0.2, 0.94, 0.2, 0.94, 0.1), hex(danger))
	c.Fill(sketch.Poly(0.04, 1.16, 0.34, 1.1, 0.04, 1.07), hex(0xff8a2b))
	c.Fill(sketch.Poly(-0.26, 1.29, -0.26, 1.34, -0.16, 1.34, -0.16, 1.6, 0.16, 1.6, 0.16, 1.34, 0.26, 1.34, 0.26, 1.29), hex(rubber))
	for _, coal := range sketch.Poly(-0.05, 1.2, 0.11, 1.2, 0.04, 0.75, 0.04, 0.6) {
		c.Fill(sketch.Circle(coal.X, coal.Y, 0.028), hex(ink))
	}
}

func totem(c *sketch.Canvas) {
	c.Fill(sketch.Poly(-0.95, 1.95, 0.95, 1.95, 0.7, 1.65, 0, 1.5, -0.7, 1.65).Round(0.06), hex(0x2aa8a0))
	for i := range 4 {
		y := -0.5 + 0.66*float64(i)
		rounded(c, sketch.Box(-0.3, y, 0.3, y+0.66).Round(0.08), hex(timber).Mix(festive(i), 0.3), 0.08)
		c.Fill(sketch.Poly(-0.2, y+0.33, 0, y+0.55, 0.2, y+0.33, 0, y+0.11), hex(chalk))
		c.Fill(sketch.Circle(0, y+0.33, 0.07), hex(ink))
	}
}

func cabin(c *sketch.Canvas) {
	rounded(c, sketch.Box(2.4, 3, 3.1, 5.2), hex(0x8d8f9c), 0.2)
	c.Fill(sketch.Poly(-2, 0, -2, 2.9, 1, 5, 4, 2.9, 4, 0), hex(timber).Lit(-0.25))
	for y := 0.2; y < 3; y += 0.38 {
		rounded(c, sketch.Line(-2, y, 4, y, 0.38), hex(timber), 0.08)
	}
	c.Fill(sketch.Poly(-2.6, 2.7, 1, 5.2, 4.6, 2.7).Stroke(0.42), hex(0xa83a32))
	rounded(c, sketch.Box(-1.1, 0, 0.1, 2.2).Round(0.08), hex(0x573423), 0.1)
	c.Fill(sketch.Box(1.4, 1, 3.1, 2.3), hex(chalk))
	for _, x := range []float64{1.5, 2.3} {
		c.Fill(sketch.Box(x, 1.1, x+0.7, 2.2), sketch.Fall(2.2, hex(0xffe9a0), 1.1, hex(0xffb84a)))
	}
}

func (p Palette) archway(c *sketch.Canvas, half, height float64, inside sketch.Color) {
	arch := append(sketch.Arc(0, height-half-0.1, half, 0, math.Pi), sketch.Poly(-half, 0, half, 0)...)
	rounded(c, arch.Grow(0.2), p.rock, 0.08)
	c.Fill(arch, lit(arch, inside))
	c.Within(arch, func() {
		for x := -half; x < half; x += half / 3 {
			c.Fill(sketch.Box(x-0.02, 0, x+0.02, height), hex(ink).Fade(0.45))
		}
		c.Fill(sketch.Box(-half, height*0.4, half, height*0.4+0.1), hex(iron))
	})
}

func trestle(c *sketch.Canvas) {
	c.Fill(sketch.Poly(-1.9, -0.1, -0.95, -1.5, 0, -0.1, 0.95, -1.5, 1.9, -0.1).Stroke(0.12), hex(timber).Lit(-0.2))
	for _, y := range []float64{-0.1, -1.52} {
		rounded(c, sketch.Box(-2, y-0.09, 2, y+0.09), hex(timber), 0.05)
	}
}

func balloons(c *sketch.Canvas) {
	for i, at := range sketch.Poly(-0.55, 1.8, 0.55, 1.9, 0, 2.2) {
		c.Fill(sketch.Line(0, 0, at.X, at.Y, 0.015), hex(chalk))
		rounded(c, sketch.Oval(at.X, at.Y, 0.42, 0.52), festive(i), 0.1)
	}
}

func flare(c *sketch.Canvas) {
	c.Fill(sketch.Circle(0, 0, 1), sketch.Radial(0, 0, 1, hex(0xffb43d).Fade(0.22).Glow(), sketch.Color{}))
	c.Fill(sketch.Star(4, 0.06, 0.55), sketch.Radial(0, 0, 0.6, hex(0xfff8d8).Fade(0.4).Glow(), sketch.Color{}))
}

func bird(c *sketch.Canvas) {
	for _, side := range []float64{-1, 1} {
		c.Fill(sketch.Curve(0, 0.42, 0.18*side, 0.66, 0.44*side, 0.54).Taper(0.08, 0.015), hex(iron))
	}
}

func penguin(c *sketch.Canvas) {
	c.Fill(sketch.Oval(0.06, -0.44, 0.22, 0.05), hex(0xff9a2b))
	rounded(c, sketch.Blob(-0.34, -0.45, -0.22, 0.1, -0.14, 0.48, 0.2, 0.48, 0.2, 0.1, 0.32, -0.45), hex(0x39405c), 0.06)
	c.Fill(sketch.Oval(0.08, -0.14, 0.15, 0.27), hex(chalk))
	c.Fill(sketch.Poly(0.16, 0.33, 0.36, 0.26, 0.16, 0.22), hex(0xff9a2b))
	c.Fill(sketch.Circle(0.08, 0.34, 0.028), hex(chalk))
}
