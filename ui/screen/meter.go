package screen

import (
	"berm/ui/paint"
	"berm/ui/widget"
)

// Meter is a [Fact] with a bar beneath it.
type Meter struct {
	Name, Value string
	Fraction    float64
}

func (Meter) height(*widget.Context, float64) float64 { return 38 }

func (m Meter) draw(c *widget.Context, r paint.Rect) {
	Fact{m.Name, m.Value}.draw(c, r.CutTop(24, 2))
	c.Progress(r.CutTop(6, 0), m.Fraction)
}
