package art

import (
	"math"

	"berm/assets/art/sketch"
)

// landmark draws the building that stands here and there on the hills of l, in its own colours.
func (l Land) landmark(c *sketch.Canvas) {
	stone, _ := l.Palette().ridge(landmarkDepth)
	switch l {
	case Night:
		castle(c, stone)
	case Canyon:
		windPump(c, stone)
	case Alpine:
		chalet(c, stone)
	case Moon:
		moonBase(c, stone)
	case Meadow, Autumn:
		windmill(c, stone)
	}
}

func castle(c *sketch.Canvas, stone sketch.Color) {
	c.Fill(sketch.Box(-0.75, -0.3, 0.75, 0.5), stone)
	for x := -0.7; x < 0.7; x += 0.16 {
		c.Fill(sketch.Box(x, 0.5, x+0.09, 0.58), stone)
	}
	for _, tower := range [][3]float64{{-0.72, 0.8, 0.12}, {-0.2, 1.25, 0.17}, {0.2, 0.95, 0.12}, {0.72, 0.72, 0.13}} {
		x, top, half := tower[0], tower[1], tower[2]
		c.Fill(sketch.Box(x-half, -0.3, x+half, top), stone)
		c.Fill(sketch.Poly(x-half-0.05, top, x, top+2.6*half, x+half+0.05, top), stone.Lit(-0.15))
		c.Fill(sketch.Line(x, top-0.22, x, top-0.15, 0.055), hex(0xffd98a))
	}
}

func windmill(c *sketch.Canvas, stone sketch.Color) {
	wall, roof := stone.Lit(0.55), stone.Mix(hex(0xb5564a), 0.5)
	c.Fill(sketch.Box(0.25, -0.3, 0.85, 0.25), wall.Lit(-0.1))
	c.Fill(sketch.Poly(0.18, 0.24, 0.34, 0.45, 0.78, 0.45, 0.92, 0.24), roof)
	c.Fill(sketch.Poly(-0.5, -0.3, -0.38, 0.85, -0.12, 0.85, 0, -0.3), wall)
	c.Fill(sketch.Poly(-0.2, 0.85, -0.12, 0.85, 0, -0.3, -0.16, -0.3), wall.Lit(-0.12))
	c.Fill(sketch.Poly(-0.43, 0.84, -0.25, 1.08, -0.07, 0.84), roof)
	for i := range 4 {
		sail := sketch.Poly(0, -0.012, 0.62, -0.012, 0.62, 0.12, 0.18, 0.09, 0.18, 0.012, 0, 0.012)
		c.Fill(sail.Turn(0.5+math.Pi/2*float64(i)).Move(-0.25, 0.86), stone.Lit(-0.18))
	}
}

func windPump(c *sketch.Canvas, stone sketch.Color) {
	for _, strut := range [][4]float64{{-0.24, -0.3, 0, 1.1}, {0.24, -0.3, 0, 1.1}, {-0.17, 0.1, 0.11, 0.45},
		{0.11, 0.45, -0.06, 0.72}, {0, 1.1, 0.45, 1.1}} {
		c.Fill(sketch.Line(strut[0], strut[1], strut[2], strut[3], 0.03), stone)
	}
	c.Fill(sketch.Poly(0.3, 1.1, 0.55, 1.2, 0.55, 1), stone)
	for i := range 12 {
		c.Fill(sketch.Poly(0.04, 0, 0.26, -0.045, 0.26, 0.045).Turn(math.Pi/6*float64(i)).Move(0, 1.1), stone)
	}
}

func chalet(c *sketch.Canvas, stone sketch.Color) {
	c.Fill(sketch.Poly(-0.45, -0.3, -0.45, 0.35, 0, 0.65, 0.45, 0.35, 0.45, -0.3), stone.Mix(hex(timber), 0.35))
	c.Fill(sketch.Poly(-0.58, 0.3, 0, 0.68, 0.58, 0.3).Stroke(0.1), stone.Lit(0.75))
	for _, x := range []float64{-0.28, 0.14} {
		c.Fill(sketch.Box(x, 0.14, x+0.14, 0.28), hex(0xffe2a0))
	}
}
