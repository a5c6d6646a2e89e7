package art

import "berm/assets/art/sketch"

// cloth fills a garment, lets details draw inside it, and shades its far side.
func cloth(c *sketch.Canvas, s sketch.Shape, colour sketch.Color, details func()) {
	inked(c, s, colour)
	c.Within(s, func() {
		details()
		c.Fill(append(s[:len(s):len(s)], s[0]).Move(-0.02, 0.028).Stroke(0.06), hex(ink).Fade(0.16))
	})
}

// trousers returns the dark colour that goes with the livery.
func (l Livery) trousers() sketch.Color { return hex(0x272b42).Mix(l.Color, 0.12) }

func (l Livery) torso(c *sketch.Canvas) {
	inked(c, sketch.Line(0, 0.66, 0.01, 0.76, 0.11), hex(rubber))
	shape := sketch.Blob(-0.15, -0.13, -0.16, 0.1, -0.13, 0.28, -0.2, 0.56, -0.11, 0.77, 0.1, 0.75,
		0.21, 0.54, 0.14, 0.24, 0.15, 0.02, 0.1, -0.14)
	cloth(c, shape, l.Color, func() {
		l.decorate(c, 0, 0.42, 0.125)
		c.Fill(sketch.Poly(-0.25, 0.06, 0.25, 0.12, 0.25, -0.2, -0.25, -0.2), l.trousers())
		c.Fill(sketch.Line(-0.2, 0.065, 0.2, 0.115, 0.022), hex(ink))
	})
	solid(c, sketch.Poly(-0.14, 0.77, 0.12, 0.72, 0.15, 0.66, -0.13, 0.71).Round(0.03), hex(rubber).Lit(0.15)) // neck brace
}

func (l Livery) thigh(c *sketch.Canvas) {
	shape := sketch.Blob(-0.16, 0, -0.1, 0.14, 0.2, 0.14, 0.52, 0.095, 0.7, 0.09, 0.72, -0.07, 0.52, -0.085, 0.2, -0.13, -0.1, -0.15)
	cloth(c, shape, l.trousers(), func() {
		c.Fill(sketch.Poly(-0.02, 0.075, 0.5, 0.05, 0.44, -0.01, 0.06, -0.03), l.Color)
		c.Fill(sketch.Poly(0.08, -0.048, 0.42, -0.03).Taper(0.022, 0.01), hex(chalk))
		c.Fill(sketch.Oval(0.64, 0.02, 0.085, 0.085), l.trousers().Lit(0.22))
	})
}

func (l Livery) shin(c *sketch.Canvas) {
	leg := sketch.Blob(-0.08, 0.08, 0.09, 0.09, 0.095, -0.12, 0.07, -0.34, -0.08, -0.34, -0.11, -0.12)
	cloth(c, leg, l.trousers(), func() { c.Fill(sketch.Poly(0.1, -0.05, 0.1, -0.2, -0.02, -0.2), l.Color) })
	// The shin leans back, so the foot is turned up to stand level on its peg.
	boot := sketch.Poly(-0.095, -0.25, 0.09, -0.2, 0.07, -0.42, 0.075, -0.5, 0.225, -0.49, 0.245, -0.555,
		-0.055, -0.69, -0.085, -0.58, -0.065, -0.47).Round(0.035)
	cloth(c, boot, hex(chalk), func() {
		c.Fill(sketch.Poly(0.035, -0.2, 0.1, -0.18, 0.1, -0.44, 0.04, -0.42), l.Color)
		for y := -0.31; y > -0.5; y -= 0.075 {
			c.Fill(sketch.Line(-0.06, y-0.012, 0.02, y+0.008, 0.024), hex(iron))
		}
		c.Fill(sketch.Line(-0.08, -0.695, 0.26, -0.545, 0.06), hex(rubber))
	})
}

func (l Livery) upperArm(c *sketch.Canvas) {
	shape := sketch.Blob(-0.11, 0, -0.06, 0.105, 0.16, 0.09, 0.42, 0.062, 0.57, 0.06, 0.57, -0.06,
		0.42, -0.066, 0.16, -0.085, -0.06, -0.105)
	cloth(c, shape, l.Color, func() {
		c.Fill(sketch.Poly(0.1, 0.12, 0.16, 0.12, 0.21, -0.12, 0.15, -0.12), l.Trim)
		c.Fill(sketch.Oval(-0.01, 0.015, 0.07, 0.05), l.Color.Lit(0.3))
	})
}

func (l Livery) forearm(c *sketch.Canvas) {
	shape := sketch.Blob(-0.07, 0, -0.04, 0.068, 0.14, 0.066, 0.37, 0.042, 0.37, -0.042, 0.14, -0.064, -0.04, -0.068)
	cloth(c, shape, l.Color, func() { c.Fill(sketch.Poly(0.2, 0.1, 0.4, 0.1, 0.4, -0.1, 0.16, -0.1), l.Trim) })
	solid(c, sketch.Poly(0.34, 0.04, 0.45, 0.066, 0.5, 0.02, 0.48, -0.055, 0.39, -0.055, 0.34, -0.036).Round(0.03), hex(rubber).Lit(0.14))
	c.Fill(sketch.Line(0.4, 0.03, 0.455, 0.035, 0.022), l.Color)
}

func (l Livery) helmet(c *sketch.Canvas) {
	shell := sketch.Blob(-0.15, -0.14, -0.15, -0.14, -0.22, -0.02, -0.17, 0.17, 0.02, 0.215, 0.16, 0.14, 0.185, 0.02,
		0.19, -0.04, 0.285, -0.11, 0.285, -0.11, 0.23, -0.2, 0.23, -0.2, 0.04, -0.18)
	cloth(c, shell, l.Color, func() {
		l.decorate(c, -0.05, 0.1, 0.062)
		c.Fill(sketch.Poly(-0.25, -0.1, 0.02, -0.1, 0.19, -0.05, 0.32, -0.1, 0.3, -0.25, -0.25, -0.25), l.Color)
		c.Fill(sketch.Poly(-0.2, -0.125, 0.05, -0.14, 0.25, -0.18).Stroke(0.025), l.Trim)
		c.Fill(sketch.Poly(0.2, -0.095, 0.26, -0.115, 0.235, -0.15, 0.18, -0.13), hex(ink))
		c.Fill(sketch.Poly(-0.25, -0.005, 0.06, 0.055, 0.06, -0.03, -0.25, -0.075), hex(rubber)) // goggle strap
		c.Fill(sketch.Line(-0.14, -0.022, -0.03, -0.002, 0.018), hex(chalk))
		c.Fill(sketch.Arc(0, 0.01, 0.155, 1.7, 2.6).Taper(0.03, 0.008), hex(0xffffff).Fade(0.65))
	})
	goggles := sketch.Poly(0.02, 0.065, 0.195, 0.085, 0.21, -0.03, 0.13, -0.055, 0.03, -0.035).Round(0.035)
	inked(c, goggles, hex(chalk))
	c.Fill(goggles.Grow(-0.015), sketch.Fall(0.07, hex(0x14306b), -0.04, hex(0x46d4ff)))
	c.Fill(sketch.Line(0.13, 0.05, 0.1, -0.01, 0.016), hex(0xffffff).Fade(0.7))
	peak := sketch.Blob(-0.02, 0.13, -0.02, 0.13, 0.1, 0.185, 0.35, 0.15, 0.35, 0.15, 0.3, 0.118, 0.14, 0.095)
	solid(c, peak, l.Color.Lit(0.1))
}
