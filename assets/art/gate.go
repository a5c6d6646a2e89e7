package art

import "berm/assets/art/sketch"

// The size of the finish gate, in metres from the ground under its middle.
const (
	GateHalfWidth = 1.75
	GateHeight    = 3.7
	GateFooting   = 0.5 // how far its posts go down, so that it can stand on a slope
)

// FinishGate returns the banner that spans a finish on open ground.
func FinishGate() sketch.Picture {
	const half, top, bottom = GateHalfWidth - 0.12, GateHeight - 0.25, GateHeight - 0.95
	return sketch.New(-GateHalfWidth, -GateFooting, GateHalfWidth, GateHeight, func(c *sketch.Canvas) {
		banner := sketch.Box(-half, bottom, half, top)
		inked(c, banner, hex(chalk))
		for _, x := range []float64{-half, half - 0.7} {
			chequers(c, 4, 4, func(s sketch.Shape) sketch.Shape { return s.Scale(0.7, top-bottom).Move(x, bottom) })
		}
		solid(c, sketch.Box(-half+0.66, bottom-0.07, half-0.66, top+0.07).Round(0.08), hex(danger))
		for _, stroke := range finishLettering() {
			c.Fill(stroke.Move(0, (top+bottom)/2), hex(chalk))
		}
		for _, x := range []float64{-half, half} {
			pole := sketch.Box(x-0.065, -GateFooting, x+0.065, top+0.06)
			inked(c, pole, hex(chalk))
			c.Within(pole, func() {
				for y := -GateFooting; y < top; y += 0.5 {
					c.Fill(sketch.Box(-0.2, 0, 0.2, 0.22).Turn(0.5).Move(x, y), hex(danger))
				}
				c.Fill(sketch.Box(x+0.02, -GateFooting, x+0.07, GateHeight), hex(ink).Fade(0.2))
			})
			solid(c, sketch.Circle(x, top+0.13, 0.09), hex(gold))
		}
	})
}

// finishLettering returns the strokes of the word FINISH, in italics around the origin.
func finishLettering() []sketch.Shape {
	// A letter's paths lie in a box from (0, −2) to (2, 2).
	stem, bar := sketch.Poly(0, -2, 0, 2), sketch.Poly(0, 0, 2, 0)
	word := [][]sketch.Shape{
		{stem, sketch.Poly(0, 2, 2, 2), bar.Scale(0.8, 1)},
		{stem},
		{stem, sketch.Poly(0, 2, 2, -2), stem.Move(2, 0)},
		{stem},
		{sketch.Curve(2, 2, 0, 2, 0, 0.2, 2, -0.2, 2, -2, 0, -2)},
		{stem, bar, stem.Move(2, 0)},
	}
	const unit, gap = 0.095, 1.6
	var strokes []sketch.Shape
	x := -8.0
	for _, letter := range word {
		width := 0.0
		for _, path := range letter {
			strokes = append(strokes, italic(path.Stroke(0.95)).Move(x, 0).Scale(unit, unit))
			width = max(width, path.Bounds().Max.X)
		}
		x += width + gap
	}
	return strokes
}

// italic leans a shape to the right, in place.
func italic(s sketch.Shape) sketch.Shape {
	for i := range s {
		s[i].X += s[i].Y * 0.18
	}
	return s
}
