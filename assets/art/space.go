package art

import (
	"math"

	"berm/assets/art/sketch"
)

func nebula(c *sketch.Canvas) {
	for _, puff := range [][3]float64{{0, 0, 1.6}, {-0.6, 0.25, 0.9}, {0.65, -0.2, 0.8}} {
		x, y, radius := puff[0], puff[1], puff[2]
		c.Fill(sketch.Circle(x, y, radius), sketch.Radial(x, y, radius, sketch.White().Fade(0.7), sketch.Color{}))
	}
}

func ringedPlanet(c *sketch.Canvas) {
	const tilt = 0.3
	globe, ring, colour := sketch.Circle(0, 0, 0.36), sketch.Ring(0, 0, 0.55, 0.82).Scale(1, 0.24).Turn(tilt), hex(0xe8c8a8)
	c.Fill(ring, colour)
	rounded(c, globe, hex(0xf0a070), 0.09)
	c.Within(globe, func() {
		for _, y := range []float64{0.08, 0.2} {
			c.Fill(sketch.Line(-0.4, y, 0.4, y, 0.045).Turn(tilt), hex(0xc2685a).Fade(0.6))
		}
	})
	c.Within(sketch.Box(-0.5, -0.4, 0.5, 0).Turn(tilt), func() { c.Fill(ring, colour) })
}

func satellite(c *sketch.Canvas) {
	const tilt = -0.4
	c.Fill(sketch.Line(-0.3, 0, 0.3, 0, 0.02).Turn(tilt), hex(steel))
	for _, x := range []float64{-0.5, -0.33, 0.18, 0.35} {
		c.Fill(sketch.Box(x, -0.1, x+0.15, 0.1).Turn(tilt), hex(0x4f8fe8))
	}
	c.Fill(sketch.Arc(0, 0.26, 0.12, math.Pi, 2*math.Pi).Turn(tilt), hex(chalk))
	rounded(c, sketch.Box(-0.09, -0.14, 0.09, 0.14).Round(0.03).Turn(tilt), hex(gold), 0.04)
}

// moonBase draws two domes with lit windows, and a dish on a mast.
func moonBase(c *sketch.Canvas, stone sketch.Color) {
	wall := stone.Lit(0.4)
	c.Fill(sketch.Poly(0.5, -0.3, 0.6, 0.95, 0.7, -0.3), stone.Lit(0.15))
	c.Fill(sketch.Arc(0, 0.3, 0.3, 1.1*math.Pi, 1.9*math.Pi).Turn(0.6).Move(0.6, 0.9), wall)
	c.Fill(sketch.Line(0.58, 0.95, 0.4, 1.22, 0.02), wall)
	c.Fill(sketch.Circle(0.4, 1.22, 0.03), hex(danger))
	c.Fill(sketch.Box(-0.9, -0.3, 0.8, 0.14), stone.Lit(0.15))
	for _, dome := range [][2]float64{{-0.42, 0.46}, {0.26, 0.28}} {
		x, radius := dome[0], dome[1]
		rounded(c, sketch.Arc(x, 0.12, radius, 0, math.Pi), wall, 0.07)
		for _, side := range []float64{-0.5, 0, 0.5} {
			c.Fill(sketch.Circle(x+side*radius, 0.12+0.3*radius, 0.09*radius), hex(0x9ff5e0))
		}
	}
}
