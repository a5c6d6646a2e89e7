package paint

// Misfit is a way in which a text does not fit.
type Misfit string

// The ways not to fit.
const (
	CutShort Misfit = "cut short"           // too wide even when shrunk, so it ends in an ellipsis
	TooTall  Misfit = "taller than its box" // a box with a height of 0 sets no limit
	Outside  Misfit = "outside the window"  // in part, and not for being scrolled out of a clipped area
	Clipped  Misfit = "clipped at the side" // as a field's long content rightly is
)

// Overflow is a text that did not fit its place.
type Overflow struct {
	Text string
	How  Misfit
}

// Overflows returns the texts that have not fitted since Begin, for tests of
// layouts. The result is valid until the next Begin.
func (c *Canvas) Overflows() []Overflow { return c.overflows }

func (c *Canvas) overflow(text string, how Misfit) {
	c.overflows = append(c.overflows, Overflow{text, how})
}

// checkHeight notes a text that needs more height than its box has.
func (c *Canvas) checkHeight(text string, needed float64, box Rect) {
	if box.H != 0 && needed > box.H+slack {
		c.overflow(text, TooTall)
	}
}

// checkSight notes a line whose letters, which cover ink, cannot all be seen.
func (c *Canvas) checkSight(line string, ink Rect) {
	beside := func(r Rect) bool { return ink.X < r.X-slack || ink.Right() > r.Right()+slack }
	if c.clip == c.bounds {
		if beside(c.bounds) || ink.Y < -slack || ink.Bottom() > c.bounds.H+slack {
			c.overflow(line, Outside)
		}
	} else if ink.Overlaps(c.clip) && beside(c.clip) {
		c.overflow(line, Clipped)
	}
}
