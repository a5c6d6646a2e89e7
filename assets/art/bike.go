package art

import (
	"math"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// Part is a piece of the bike or its rider that moves by itself.
type Part int

// The parts. All face right.
const (
	Wheel     Part = iota // around its axle
	Body                  // around the frame's centre
	Number                // around its middle, which goes at NumberAt on the body
	Head                  // around its centre
	ForkUpper             // this and those below are bones: see [Bone]
	ForkLower
	SwingArm
	Shock
	Torso
	Thigh
	Shin
	UpperArm
	Forearm
	Parts // how many there are
)

// NumberAt returns the middle of the number plate on the body.
func NumberAt() geom.Vec { return geom.V(-0.45, 0.035) }

// Bone returns where a part that has one joint at its origin has the other.
func Bone(p Part) geom.Vec {
	return [Parts]geom.Vec{
		ForkUpper: {Y: -1}, ForkLower: {Y: 1}, SwingArm: {X: -0.62}, Shock: {Y: -0.36},
		Torso: {Y: 0.7}, Thigh: {X: 0.62}, Shin: {Y: -0.63}, UpperArm: {X: 0.5}, Forearm: {X: 0.43},
	}[p]
}

// Pictures returns the bike and rider in a livery, indexed by Part.
func (l Livery) Pictures() []sketch.Picture {
	return []sketch.Picture{
		Wheel:     sketch.New(-0.38, -0.38, 0.38, 0.38, l.wheel),
		Body:      sketch.New(-1.08, -0.55, 1.1, 0.58, l.body),
		Number:    sketch.New(-0.16, -0.12, 0.16, 0.12, func(c *sketch.Canvas) { number(c, l.Number, 0.165, hex(ink)) }),
		Head:      sketch.New(-0.26, -0.25, 0.38, 0.25, l.helmet),
		ForkUpper: sketch.New(-0.08, -0.62, 0.08, 0.07, forkUpper),
		ForkLower: sketch.New(-0.12, -0.08, 0.1, 0.66, l.forkLower),
		SwingArm:  sketch.New(-0.77, -0.15, 0.14, 0.15, swingArm),
		Shock:     sketch.New(-0.08, -0.41, 0.08, 0.05, shock),
		Torso:     sketch.New(-0.22, -0.18, 0.24, 0.84, l.torso),
		Thigh:     sketch.New(-0.18, -0.18, 0.75, 0.18, l.thigh),
		Shin:      sketch.New(-0.14, -0.73, 0.28, 0.13, l.shin),
		UpperArm:  sketch.New(-0.13, -0.13, 0.6, 0.13, l.upperArm),
		Forearm:   sketch.New(-0.1, -0.1, 0.54, 0.1, l.forearm),
	}
}

func (l Livery) wheel(c *sketch.Canvas) {
	const spokes, knobs = 18, 22
	for i := range spokes {
		lace := 0.045 * float64(1-i%2*2)
		c.Fill(sketch.Line(0.02, lace, 0.255, 0, 0.008).Turn(2*math.Pi*float64(i)/spokes), hex(steel).Lit(-0.25*float64(i%2)))
	}
	for i := range knobs {
		c.Fill(sketch.Poly(0.31, -0.031, 0.362, -0.024, 0.362, 0.024, 0.31, 0.031).Turn(2*math.Pi*float64(i)/knobs), hex(ink))
	}
	c.Fill(sketch.Ring(0, 0, 0.225, 0.335), hex(ink))
	c.Fill(sketch.Ring(0, 0, 0.268, 0.32), hex(rubber).Lit(0.06))
	for i := range knobs {
		c.Fill(sketch.Box(0.303, -0.019, 0.334, 0.019).Turn(2*math.Pi*(float64(i)+0.5)/knobs), hex(rubber).Lit(0.17))
	}
	c.Fill(sketch.Ring(0, 0, 0.233, 0.259), hex(steel))
	// Two marks make the turning plain when the spokes are a blur.
	for _, angle := range []float64{0, math.Pi} {
		c.Fill(sketch.Arc(0, 0, 0.246, angle, angle+1.1).Stroke(0.028), l.Color)
		c.Fill(sketch.Arc(0, 0, 0.286, angle+0.3, angle+0.75).Stroke(0.013), hex(chalk).Fade(0.8))
	}
	c.Fill(sketch.Ring(0, 0, 0.07, 0.118), hex(ink))
	c.Fill(sketch.Ring(0, 0, 0.078, 0.11), hex(steel).Lit(-0.1))
	for i := range 9 {
		c.Fill(sketch.Circle(0.094, 0, 0.007).Turn(2*math.Pi*float64(i)/9), hex(iron))
	}
	inked(c, sketch.Circle(0, 0, 0.048), l.Color)
}

func (l Livery) body(c *sketch.Canvas) {
	engine(c)
	inked(c, sketch.Poly(-0.62, 0.16, 0.2, 0.2, 0.1, 0, -0.14, -0.13, -0.3, -0.12), hex(rubber)) // air box
	inked(c, sketch.Line(-0.13, -0.24, -0.62, 0.1, 0.028), hex(steel).Lit(-0.25))
	inked(c, sketch.Poly(-0.4, -0.1, -0.44, -0.15, -0.47, -0.15, -0.42, 0).Round(0.02), hex(rubber))
	exhaust(c)
	spar := sketch.Curve(0.44, 0.24, 0.05, 0.04, -0.14, -0.12, -0.12, -0.42).Taper(0.1, 0.065)
	solid(c, spar, hex(steel))
	inked(c, sketch.Circle(-0.11, -0.3, 0.018), hex(gold))

	tail := sketch.Blob(-0.3, 0.2, -0.62, 0.25, -1.04, 0.35, -1.04, 0.35, -0.97, 0.27, -0.7, 0.13, -0.3, 0.05)
	solid(c, tail, l.Color)
	c.Fill(sketch.Curve(-0.7, 0.25, -0.85, 0.285, -0.99, 0.325).Taper(0.022, 0.006), l.Color.Lit(0.6))
	plate := sketch.Poly(-0.77, 0.17, -0.2, 0.16, -0.17, 0.02, -0.34, -0.12, -0.58, -0.06).Round(0.05)
	inked(c, plate, sketch.Fall(0.1, hex(chalk), -0.14, hex(chalk).Lit(-0.16)))

	solid(c, sketch.Blob(0.05, 0.2, 0.18, 0.35, 0.36, 0.35, 0.42, 0.2, 0.25, 0.1), hex(rubber).Lit(0.1)) // tank
	inked(c, sketch.Line(0.26, 0.35, 0.3, 0.355, 0.025), hex(steel))
	shroud := sketch.Poly(-0.24, 0.17, 0.18, 0.27, 0.47, 0.27, 0.49, 0.17, 0.33, -0.02, 0.27, -0.13,
		0.16, -0.06, 0.06, 0.04, -0.2, 0.03).Round(0.035)
	solid(c, shroud, l.Color)
	c.Within(shroud, func() { l.decorate(c, 0.27, 0.12, 0.075) })
	seat := sketch.Poly(-0.72, 0.28, -0.3, 0.265, 0, 0.275, 0.2, 0.34, 0.2, 0.28, -0.05, 0.17, -0.5, 0.17).Round(0.08)
	inked(c, seat, sketch.Fall(0.3, hex(rubber).Lit(0.25), 0.19, hex(rubber)))

	fender := sketch.Blob(0.4, -0.13, 0.4, -0.13, 0.44, 0.06, 0.66, 0.145, 0.92, 0.115, 1.07, 0.02,
		1.07, 0.02, 0.86, 0.045, 0.62, 0.04, 0.49, -0.01)
	solid(c, fender, l.Color)
	c.Fill(sketch.Curve(0.6, 0.095, 0.78, 0.115, 0.98, 0.06).Taper(0.022, 0.006), l.Color.Lit(0.6))
	solid(c, sketch.Poly(0.44, 0.46, 0.5, 0.46, 0.62, 0.17, 0.54, 0.13).Round(0.025), hex(chalk))
	inked(c, sketch.Curve(0.4, 0.4, 0.385, 0.5, 0.35, 0.49, 0.28, 0.45).Stroke(0.028), hex(steel))
	inked(c, sketch.Circle(0.385, 0.5, 0.03), l.Color)
	inked(c, sketch.Line(-0.05, -0.43, 0.06, -0.43, 0.022), hex(steel))
}

func engine(c *sketch.Canvas) {
	inked(c, sketch.Curve(0.42, 0.2, 0.3, -0.15, 0.31, -0.44, 0.15, -0.48, -0.11, -0.44).Stroke(0.04), hex(steel).Lit(-0.3))
	cylinder := sketch.Box(-0.1, -0.14, 0.1, 0.14).Round(0.03).Turn(-0.15).Move(0.13, -0.1)
	solid(c, cylinder, hex(iron).Lit(0.25))
	for y := -0.08; y < 0.1; y += 0.042 {
		c.Fill(sketch.Line(-0.095, y, 0.095, y, 0.013).Turn(-0.15).Move(0.13, -0.1), hex(ink).Fade(0.7))
	}
	solid(c, sketch.Poly(-0.12, -0.17, 0.06, -0.19, 0.26, -0.23, 0.28, -0.38, 0.18, -0.45, -0.1, -0.43).Round(0.06), hex(iron))
	solid(c, sketch.Circle(0.15, -0.33, 0.075), hex(0xb98f55))
	c.Fill(sketch.Ring(0.15, -0.33, 0.035, 0.047), hex(ink).Fade(0.5))
}

func exhaust(c *sketch.Canvas) {
	pipe := sketch.Curve(0.22, -0.08, 0.37, -0.1, 0.36, -0.23, 0.1, -0.2, -0.2, -0.16, -0.5, -0.06).Taper(0.04, 0.05)
	solid(c, pipe, hex(0xd9b48a))
	along := func(s sketch.Shape) sketch.Shape { return s.Turn(-0.33).Move(-0.5, -0.06) }
	inked(c, along(sketch.Box(-0.47, -0.02, -0.3, 0.02)), hex(iron))
	can := along(sketch.Box(-0.43, -0.058, 0, 0.058).Round(0.04))
	solid(c, can, hex(steel))
	c.Within(can, func() {
		c.Fill(along(sketch.Box(-0.5, -0.1, -0.36, 0.1)), hex(rubber).Lit(0.1))
		c.Fill(along(sketch.Box(-0.35, 0.012, 0, 0.032)), hex(chalk))
	})
}

func forkUpper(c *sketch.Canvas) {
	inked(c, sketch.Box(-0.034, -0.58, 0.034, 0.03).Round(0.015), hex(gold).Lit(-0.12))
	c.Fill(sketch.Box(-0.022, -0.56, -0.004, 0.02), hex(gold).Lit(0.55))
	for _, y := range []float64{-0.03, -0.22, -0.57} {
		inked(c, sketch.Box(-0.04, y-0.014, 0.04, y+0.014), hex(iron))
	}
}

func (l Livery) forkLower(c *sketch.Canvas) {
	inked(c, sketch.Box(-0.02, 0, 0.02, 0.63), hex(0xe9eef5))
	solid(c, sketch.Box(-0.095, 0.04, -0.03, 0.13).Round(0.02), hex(iron)) // brake caliper
	solid(c, sketch.Poly(-0.025, 0.02, -0.012, 0.2, 0.025, 0.34, 0.055, 0.34, 0.055, 0.02).Round(0.015), l.Color)
	inked(c, sketch.Circle(0, 0, 0.036), hex(steel))
	c.Fill(sketch.Circle(0, 0, 0.015), hex(ink))
}

func swingArm(c *sketch.Canvas) {
	chain := append(sketch.Arc(-0.62, 0, 0.112, math.Pi/2, 3*math.Pi/2),
		sketch.Poly(-0.35, -0.11, 0.06, -0.05, 0.06, 0.05, -0.62, 0.112)...)
	c.Fill(chain.Stroke(0.024), hex(ink))
	c.Fill(chain.Stroke(0.009), hex(gold).Lit(-0.3))
	arm := sketch.Poly(0.04, 0.035, -0.2, 0.06, -0.68, 0.024, -0.68, -0.024, -0.2, -0.048, 0.04, -0.035).Round(0.03)
	solid(c, arm, hex(steel))
	c.Fill(sketch.Poly(-0.12, 0.03, -0.5, 0.012).Taper(0.018, 0.008), hex(chalk))
	inked(c, sketch.Circle(-0.62, 0, 0.018), hex(gold))
}

func shock(c *sketch.Canvas) {
	inked(c, sketch.Line(0, 0, 0, -0.36, 0.03), hex(steel))
	for y := -0.3; y < -0.03; y += 0.048 {
		inked(c, sketch.Line(-0.042, y, 0.042, y+0.018, 0.02), hex(danger))
	}
}
