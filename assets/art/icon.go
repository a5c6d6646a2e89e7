package art

import (
	"image"
	"math"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// Icon returns the program's icon at a size in pixels: the first seat's helmet
// before the sun and the bank of a turn.
func Icon(size int) image.Image {
	return sketch.New(-0.4, -0.4, 0.4, 0.4, func(c *sketch.Canvas) {
		var tile sketch.Shape
		for quarter := range 4 {
			tile = append(tile, sketch.Arc(0.21, 0.21, 0.155, 0, math.Pi/2).Turn(float64(quarter)*math.Pi/2)...)
		}
		c.Fill(tile.Grow(0.006), hex(ink))
		c.Within(tile, func() {
			c.Fill(tile, sketch.Fall(0.36, hex(0x1b2a6b), -0.3, hex(0x3aa0e8)))
			c.Fill(sketch.Circle(0.02, 0.02, 0.3), sketch.Fall(0.3, hex(0xffe680), -0.25, hex(0xffa92e)))
			bank := sketch.Curve(-0.5, -0.25, -0.05, -0.33, 0.27, -0.27, 0.44, -0.02)
			c.Fill(append(bank, sketch.Poly(0.44, -0.5, -0.5, -0.5)...), sketch.Fall(-0.1, hex(timber), -0.37, hex(timber).Lit(-0.45)))
			c.Fill(bank.Stroke(0.026), hex(timber).Lit(0.35))
		})
		c.Shifted(geom.V(-0.045, 0.01), func() { Liveries()[0].helmet(c) })
	}).Render(size, size)
}
