package art

import (
	"math"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// bold draws a shape with a heavy outline, so that it stands out from any background.
func bold(c *sketch.Canvas, s sketch.Shape, colour sketch.Color) {
	c.Fill(s.Grow(0.024), hex(ink))
	rounded(c, s, colour, 0.06)
}

// Strawberry returns what riders collect.
func Strawberry() sketch.Picture {
	return sketch.New(-0.5, -0.5, 0.5, 0.5, func(c *sketch.Canvas) {
		berry := sketch.Blob(0, 0.24, 0.24, 0.3, 0.38, 0.08, 0.22, -0.26, 0, -0.44, -0.22, -0.26, -0.38, 0.08, -0.24, 0.3)
		bold(c, berry, hex(0xff2d45))
		c.Fill(sketch.Curve(-0.2, 0.15, -0.28, 0.05, -0.2, -0.1).Taper(0.06, 0.02), hex(0xffffff).Fade(0.6))
		for row, count := range []int{4, 3, 2, 1} {
			for i := range count {
				x := (float64(i) - float64(count-1)/2) * 0.135
				c.Fill(sketch.Oval(x+0.02, 0.05-0.105*float64(row), 0.016, 0.027), hex(0xffe9a0))
			}
		}
		inked(c, sketch.Curve(0, 0.25, 0, 0.36, 0.07, 0.43).Taper(0.04, 0.055), hex(0x3f9c35))
		leaves := sketch.Star(6, 0.1, 0.31).Turn(0.5).Scale(1, 0.5).Move(0, 0.24).Round(0.04)
		c.Fill(leaves.Grow(0.02), hex(ink))
		c.Fill(leaves, lit(leaves, hex(0x55cc42)))
	})
}

// Wrecker returns the saw blade that kills on touch.
func Wrecker() sketch.Picture {
	return sketch.New(-0.5, -0.5, 0.5, 0.5, func(c *sketch.Canvas) {
		const teeth = 12
		var blade sketch.Shape
		for i := range teeth {
			blade = append(blade, sketch.Poly(0.33, 0, 0.45, -0.02, 0.39, 0.11).Turn(2*math.Pi*float64(i)/teeth)...)
		}
		c.Fill(blade.Grow(0.024), hex(ink))
		c.Fill(blade, sketch.Radial(0, 0, 0.6, hex(iron), hex(0xf2f6fb)))
		for _, angle := range []float64{0, math.Pi} {
			c.Fill(sketch.Arc(0, 0, 0.28, angle, angle+1.3).Taper(0.035, 0.005), hex(0xffffff).Fade(0.85))
		}
		inked(c, sketch.Circle(0, 0, 0.21), hex(danger))
		for i := range 3 {
			c.Fill(append(sketch.Arc(0, 0, 0.18, 0, math.Pi/3), sketch.Poly(0, 0)...).Turn(2*math.Pi*float64(i)/3), hex(ink))
		}
		inked(c, sketch.Circle(0, 0, 0.05), hex(gold))
	})
}

// Medal returns the gold ring, with its rays, that surrounds the finish flag.
func Medal() sketch.Picture {
	return sketch.New(-0.7, -0.7, 0.7, 0.7, func(c *sketch.Canvas) {
		rays := sketch.Star(14, 0.52, 0.64).Round(0.04)
		c.Fill(rays.Grow(0.024), hex(ink))
		c.Fill(rays, hex(gold))
		c.Fill(sketch.Ring(0, 0, 0.47, 0.5), hex(gold).Lit(0.6))
		inked(c, sketch.Circle(0, 0, 0.43), sketch.Radial(0, 0, 0.5, hex(0x4fb4ff), hex(0x1c4fb0)))
	})
}

// FlagFrames is how many pictures make one wave of a flag.
const FlagFrames = 12

// waving returns the map from a flag's cloth, 0 to 1 both ways, to its place in a frame of the wave.
func waving(frame int, x, y, width, height float64) func(sketch.Shape) sketch.Shape {
	return func(s sketch.Shape) sketch.Shape {
		var out sketch.Shape
		for i, a := range s {
			for t := 0.0; t < 1; t += 0.125 {
				p := a.Lerp(s[(i+1)%len(s)], t)
				lift := 0.13 * math.Sqrt(p.X) * math.Sin(6*p.X-2*math.Pi*float64(frame)/FlagFrames)
				out = append(out, sketch.Poly(x+p.X*width, y+(p.Y+lift)*height)...)
			}
		}
		return out
	}
}

// chequers draws the black squares of a chequered cloth.
func chequers(c *sketch.Canvas, columns, rows int, place func(sketch.Shape) sketch.Shape) {
	for row := range rows {
		for column := row % 2; column < columns; column += 2 {
			c.Fill(place(sketch.Box(0, 0, 1, 1).Move(float64(column), float64(row)).Scale(1/float64(columns), 1/float64(rows))), hex(ink))
		}
	}
}

// FinishFlag returns the frames of the chequered flag that waves inside the Medal.
func FinishFlag() []sketch.Picture {
	frames := make([]sketch.Picture, FlagFrames)
	for i := range frames {
		frames[i] = sketch.New(-0.34, -0.36, 0.36, 0.36, func(c *sketch.Canvas) {
			place := waving(i, -0.23, -0.13, 0.53, 0.38)
			inked(c, place(sketch.Box(0, 0, 1, 1)), hex(0xffffff))
			chequers(c, 4, 3, place)
			inked(c, sketch.Line(-0.245, -0.29, -0.245, 0.27, 0.035), hex(gold))
		})
	}
	return frames
}

// Checkpoint returns the frames of a checkpoint's pennant, which is green once it is active.
func Checkpoint(active bool) []sketch.Picture {
	colour := hex(0xdfe4ee)
	if active {
		colour = hex(0x2fd866)
	}
	frames := make([]sketch.Picture, FlagFrames)
	for i := range frames {
		frames[i] = sketch.New(-0.12, -0.6, 0.86, 1.1, func(c *sketch.Canvas) {
			place := waving(i, 0.02, 0.36, 0.76, 0.56)
			solid(c, place(sketch.Poly(0, 0, 0, 1, 1, 1, 0.8, 0.5, 1, 0)), colour)
			if active {
				c.Fill(place(sketch.Poly(0.14, 0.48, 0.24, 0.6, 0.33, 0.46, 0.56, 0.84, 0.66, 0.72, 0.33, 0.18)), hex(0xffffff))
			} else {
				c.Fill(place(sketch.Poly(0.2, 0.5, 0.38, 0.78, 0.56, 0.5, 0.38, 0.22)), hex(0x3a78e0))
			}
			solid(c, sketch.Line(0, -0.54, 0, 0.96, 0.05), hex(steel))
			solid(c, sketch.Circle(0, 1, 0.06), hex(gold))
		})
	}
	return frames
}

// Arrow returns the pointer of tutorials, with its tip at the origin and pointing left.
func Arrow() sketch.Picture {
	return sketch.New(-0.06, -0.46, 1.16, 0.46, func(c *sketch.Canvas) {
		bold(c, sketch.Poly(0, 0, 0.5, 0.42, 0.5, 0.17, 1.1, 0.17, 1.1, -0.17, 0.5, -0.17, 0.5, -0.42).Round(0.05), hex(0xffc928))
	})
}

// Beam returns a headlight's cone, which starts at the origin and points right.
func Beam() sketch.Picture {
	const reach, spread = 7, 0.27
	return sketch.New(-0.05, -2, reach, 2, func(c *sketch.Canvas) {
		c.Fill(sketch.Box(0, -2, reach, 2), sketch.Field(func(p geom.Vec) sketch.Color {
			ahead, aside := 1-p.X/reach, p.Y/(0.08+spread*p.X)
			return hex(0xffe28a).Fade(0.6 * ahead * ahead * min(max(1.6*(1-aside*aside), 0), 1)).Glow()
		}))
	})
}

// Speck is the shape of a particle.
type Speck uint8

// The shapes of particle. Each is white, to be tinted, and a metre across.
const (
	Halo Speck = iota
	Puff
	Clod
	Twinkle
	Streak
	Confetti
	Ripple
	SpeckKinds // how many there are
)

// Specks returns the particles' pictures, indexed by Speck.
func Specks() []sketch.Picture {
	white := sketch.White()
	speck := func(s sketch.Shape, brush sketch.Brush) sketch.Picture {
		return sketch.New(-0.52, -0.52, 0.52, 0.52, func(c *sketch.Canvas) { c.Fill(s, brush) })
	}
	return []sketch.Picture{
		Halo: speck(sketch.Circle(0, 0, 0.5), sketch.Radial(0, 0, 0.5, white, sketch.Color{})),
		Puff: sketch.New(-0.52, -0.52, 0.52, 0.52, func(c *sketch.Canvas) {
			for i := range 6 {
				p := sketch.Poly(0.17, 0).Turn(float64(i) * 1.05)[0]
				r := c.Between(0.24, 0.33)
				c.Fill(sketch.Circle(p.X, p.Y, r), sketch.Radial(p.X, p.Y, r*1.25, white, sketch.Color{}))
			}
		}),
		Clod: speck(sketch.Poly(-0.45, -0.1, -0.2, 0.4, 0.3, 0.35, 0.48, -0.1, 0.05, -0.42).Round(0.1),
			sketch.Fall(0.4, white, -0.4, white.Lit(-0.35))),
		Twinkle:  speck(sketch.Star(4, 0.12, 0.5), white),
		Streak:   speck(sketch.Poly(0.42, 0, -0.48, 0).Taper(0.09, 0.01), white),
		Confetti: speck(sketch.Box(-0.45, -0.25, 0.45, 0.25), white),
		Ripple:   speck(sketch.Ring(0, 0, 0.45, 0.5), white),
	}
}
