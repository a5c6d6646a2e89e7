package art

import "berm/assets/art/sketch"

// silhouettes returns the pictures that a skyline stamps. Most are white, to be tinted.
func (l Land) silhouettes() []sketch.Picture {
	white := sketch.White()
	fir := func(c *sketch.Canvas, tiers int) {
		c.Fill(sketch.Box(-0.04, 0, 0.04, 0.5), white)
		for k := range tiers {
			y, half := 0.13+0.24*float64(k), 0.07+0.062*float64(tiers-k)
			c.Fill(sketch.Poly(-half, y, 0, y+0.52, half, y, 0, y+0.06), white)
		}
	}
	tall := func(c *sketch.Canvas) { fir(c, 5) }
	round := func(c *sketch.Canvas) {
		c.Fill(sketch.Box(-0.04, 0, 0.04, 0.5), white)
		for _, crown := range [][3]float64{{-0.22, 0.5, 0.24}, {0.22, 0.52, 0.25}, {0, 0.8, 0.3}, {0, 0.5, 0.25}} {
			c.Fill(sketch.Circle(crown[0], crown[1], crown[2]), white)
		}
	}
	switch l {
	case Canyon:
		tall = func(c *sketch.Canvas) {
			for _, limb := range cactusLimbs() {
				c.Fill(limb.Scale(0.3, 0.3), white)
			}
		}
		round = func(c *sketch.Canvas) { c.Fill(sketch.Blob(-0.5, 0, -0.35, 0.42, 0.1, 0.5, 0.5, 0.2, 0.45, 0), white) }
	case Volcano:
		tall = func(c *sketch.Canvas) {
			for _, limb := range deadLimbs() {
				c.Fill(limb.Scale(0.27, 0.33), white)
			}
		}
		round = func(c *sketch.Canvas) { c.Fill(sketch.Poly(-0.4, 0, -0.2, 0.6, -0.05, 0.35, 0.1, 1, 0.4, 0), white) }
	case Alpine:
		round = func(c *sketch.Canvas) { fir(c, 3) }
	case Moon:
		tall = func(c *sketch.Canvas) {
			for _, spike := range [][2]float64{{0.45, 0.75}, {-0.4, 0.9}, {0.04, 1.4}} {
				c.Fill(sketch.Poly(-0.08, 0, -0.11, 0.75, 0, 1, 0.11, 0.75, 0.08, 0).Scale(spike[1], spike[1]).Turn(spike[0]), white)
			}
		}
		round = func(c *sketch.Canvas) {
			c.Fill(sketch.Poly(-0.45, 0, -0.35, 0.35, -0.05, 0.5, 0.3, 0.38, 0.45, 0), white)
		}
	}
	pictures := []sketch.Picture{
		stampCloud:     sketch.New(-1.7, -0.05, 1.7, 1.3, func(c *sketch.Canvas) { cloud(c, 1.6, 0.62) }),
		stampLongCloud: sketch.New(-2.3, -0.05, 2.3, 0.8, func(c *sketch.Canvas) { cloud(c, 2.2, 0.36) }),
		stampStar:      sketch.New(-0.12, -0.12, 0.12, 0.12, func(c *sketch.Canvas) { c.Fill(sketch.Star(4, 0.035, 0.11), white) }),
		stampTall:      sketch.New(-0.6, -0.15, 0.6, 1.85, tall),
		stampRound:     sketch.New(-0.52, 0, 0.52, 1.14, round),
		stampLandmark:  sketch.New(-0.95, -0.32, 0.95, 1.72, l.landmark),
		stampBalloon:   sketch.New(-0.5, 0, 0.5, 1.15, hotAirBalloon),
		stampBird:      sketch.New(-0.17, -0.03, 0.17, 0.1, flyingBird),
		stampMote:      sketch.New(-0.13, -0.13, 0.13, 0.13, l.mote),
		stampSmoke:     sketch.New(-0.4, -0.2, 1.9, 1.8, plume),
	}
	if l == Moon { // it has no air for clouds and balloons
		pictures[stampCloud] = sketch.New(-1.7, -1.7, 1.7, 1.7, nebula)
		pictures[stampLongCloud] = sketch.New(-0.9, -0.5, 0.9, 0.5, ringedPlanet)
		pictures[stampBalloon] = sketch.New(-0.6, -0.45, 0.6, 0.45, satellite)
	}
	return pictures
}

// cloud draws billows on a flat base at y = 0.
func cloud(c *sketch.Canvas, half, billow float64) {
	brush := sketch.Fall(billow*1.2, sketch.White(), 0, hex(0xd9e4f5))
	c.Within(sketch.Box(-half, 0, half, 2*billow), func() {
		c.Fill(sketch.Line(-half+0.12, 0.1, half-0.12, 0.1, 0.2), brush)
		for _, b := range [][3]float64{{-0.68, 0.3, 0.5}, {-0.42, 0.6, 0.72}, {-0.08, 0.95, 1}, {0.3, 0.6, 0.78}, {0.6, 0.3, 0.55}} {
			c.Fill(sketch.Oval(b[0]*half, b[1]*billow, max(b[2]*billow, b[2]*half*0.3), b[2]*billow), brush)
		}
	})
}

// plume draws smoke that rises from the origin, lit from below, and leans with the wind.
func plume(c *sketch.Canvas) {
	for t := 1.0; t >= 0; t -= 0.035 {
		radius := (0.16 + 0.22*t) * c.Between(0.7, 1)
		x, y := 1.3*t*t+c.Between(-0.2, 0.2)*(t+0.3), 1.25*t+c.Between(-0.1, 0.1)*t
		colour := hex(0xc2502e).Mix(hex(0x43203a), min(2.2*t, 1)).Lit(c.Between(-0.06, 0.03))
		c.Fill(sketch.Circle(x, y, radius), sketch.Fall(y+radius, colour.Lit(-0.12), y-radius, colour.Mix(hex(0xc2502e), 0.18)))
	}
}

// sun returns the sun, the moon or the planet that hangs over l.
func (l Land) sun() sketch.Picture {
	colour, radius := l.Palette().sun, 0.55
	if l == Canyon || l == Volcano || l == Moon {
		radius = 0.95
	}
	reach := radius * 1.4
	return sketch.New(-reach, -reach, reach, reach, func(c *sketch.Canvas) {
		c.Fill(sketch.Circle(0, 0, radius*1.35), colour.Fade(0.14))
		switch l {
		case Moon:
			planet(c, 0, 0, radius)
		case Night:
			c.Fill(sketch.Circle(0, 0, radius), colour)
			for _, crater := range [][3]float64{{-0.18, 0.18, 0.13}, {0.2, -0.05, 0.09}, {-0.05, -0.28, 0.11}, {0.17, 0.3, 0.05}} {
				c.Fill(sketch.Circle(crater[0], crater[1], crater[2]), hex(0xc9d5f0))
			}
		default:
			c.Fill(sketch.Circle(0, 0, radius), colour)
		}
	})
}

func planet(c *sketch.Canvas, x, y, radius float64) {
	at := func(s sketch.Shape) sketch.Shape { return s.Scale(radius, radius).Move(x, y) }
	globe := sketch.Circle(x, y, radius)
	c.Fill(globe, hex(0x3d95ee))
	c.Within(globe, func() {
		c.Fill(at(sketch.Blob(-0.9, 0.7, -0.1, 0.8, 0, 0.35, -0.4, 0.1, -0.1, -0.3, -0.35, -0.8, -0.6, -0.2, -0.6, 0.2)), hex(0x66cc7a))
		c.Fill(at(sketch.Blob(0.3, 0.6, 0.9, 0.6, 1, -0.3, 0.55, -0.5, 0.5, 0, 0.15, 0.15)), hex(0x66cc7a))
		for _, y := range []float64{0.55, -0.05, -0.6} {
			c.Fill(at(sketch.Line(y-0.3, y, y+0.4, y, 0.1)), sketch.White().Fade(0.7))
		}
		c.Fill(at(sketch.Ring(-0.3, 0.25, 1.02, 1.6)), hex(ink).Fade(0.45))
	})
}
