package screen

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// drawPodium stands the first three on their steps, which rise from the third to the first.
func (s Results) drawPodium(c *widget.Context, r paint.Rect) {
	placed := s.Entrants[:min(len(s.Entrants), 3)]
	if at := slices.IndexFunc(placed, func(e Entrant) bool { return theme.MedalFor(e.Place) == theme.NoMedal }); at >= 0 {
		placed = placed[:at]
	}
	width := min(r.W/3, 190)
	r = r.Centred(width*float64(len(placed)), r.H)
	for _, rank := range [...]int{1, 0, 2} {
		if rank < len(placed) {
			s.drawStep(c, r.CutLeft(width, 0), placed[rank], s.Age-time.Duration(len(placed)-1-rank)*300*time.Millisecond)
		}
	}
}

func (s Results) drawStep(c *widget.Context, r paint.Rect, e Entrant, age time.Duration) {
	const rise, top, least = 450 * time.Millisecond, 12, 58
	metal, wins := theme.MedalFor(e.Place).Colour(), e.Place == 1
	full := least + float64(3-e.Place)*r.H*0.11
	rider := paint.Rect{X: r.X - 12, Y: r.Y, W: r.W + 24, H: r.H - least - 2*r.H*0.11}
	if !wins {
		rider.H *= 0.8 // the winner's picture has room for a wheelie, and is drawn smaller for it
	}
	c.Canvas.Clipped(r.Inset(-r.W, -r.H/2).Move(0, -r.H/2), func() {
		step := paint.Rect{X: r.X, Y: r.Bottom() - full*eased(age, 0, rise), W: r.W, H: full}
		rider.Y = step.Y - top/3 - rider.H
		if wins {
			rays(c, rider.At(0.5, 0.62), rider.H*0.6*eased(age, rise, rise), age)
		}
		c.Canvas.Polygon(metal.Faded(share(age, 0, rise/4)),
			step.At(0, 0), paint.Point{X: step.X + top, Y: step.Y - top}, paint.Point{X: step.Right() - top, Y: step.Y - top}, step.At(1, 0))
		c.Canvas.FadeDown(step, theme.Raised.Paint(), theme.Panel.Paint())
		c.Canvas.FadeDown(step, paint.Faded(e.Colour, 0.55), paint.Faded(e.Colour, 0.08))
		c.Canvas.Fill(step.CutTop(4, 0), theme.Text.Faded(0.75))
		s.drawStepLabel(c, step.Inset(8, 4), e, metal)
		landed := eased(age, rise/2, rise)
		e.drawPortrait(c, rider.Move(0, -(1-landed)*30), wins, landed)
	})
}

func (s Results) drawStepLabel(c *widget.Context, r paint.Rect, e Entrant, metal theme.Colour) {
	score := ""
	switch {
	case s.Times && e.Time == 0:
		score = e.Fate
	case s.Times && e.Gap > 0:
		score = theme.Difference(e.Gap)
	case s.Times:
		score = theme.Clock(e.Time)
	case s.Points:
		score = c.N("%d pt", "%d pts", s.pointsNow(e))
	case !e.Out:
		score = e.Fate
	}
	r.H = min(r.H, 64)
	place := theme.Heading(r.H * 0.9).In(metal.Paint())
	place.Shadow = true
	r.CutLeft(c.Canvas.Text(r, strconv.Itoa(e.Place), place), 8)
	r = r.Centred(r.W, 42)
	if score != "" {
		c.Canvas.Text(r.CutBottom(18, 0), score, theme.Label().Sized(15).In(metal.Paint()))
	}
	c.Canvas.Text(r, e.Name, theme.Heading(20))
}

// rays turns slowly behind the winner.
func rays(c *widget.Context, centre paint.Point, radius float64, age time.Duration) {
	const count = 12
	tip := func(turn float64) paint.Point {
		sin, cos := math.Sincos(2*math.Pi*turn/count + age.Seconds()/4)
		return paint.Point{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
	}
	for ray := 0.0; ray < count && radius > 1; ray++ {
		c.Canvas.Polygon(theme.Gold.Faded(0.22), centre, tip(ray), tip(ray+0.5))
	}
}

// confetti falls once over the screen. Each piece's place follows from the age alone.
func confetti(c *widget.Context, age time.Duration, winner paint.Colour) {
	const pieces = 110
	screen, random := c.Canvas.Bounds(), rand.New(rand.NewPCG(1, 1))
	colours := [...]paint.Colour{winner, theme.Gold.Paint(), winner, theme.Text.Paint(), theme.Accent.Paint()}
	for i := range pieces {
		x, delay, speed, phase := random.Float64(), 0.9+2.5*random.Float64(), 0.22+0.16*random.Float64(), 7*random.Float64()
		seconds := age.Seconds() - delay
		if seconds < 0 || seconds*speed > 1 {
			continue
		}
		at := screen.At(0.62*x+0.012*math.Sin(3*seconds+phase), seconds*speed)
		sin, cos := math.Sincos(phase + 4*seconds)
		along := paint.Point{X: 5 * cos, Y: 5 * sin}
		c.Canvas.Line(1+4*math.Abs(math.Sin(phase+7*seconds)), colours[i%len(colours)],
			paint.Point{X: at.X - along.X, Y: at.Y - along.Y}, paint.Point{X: at.X + along.X, Y: at.Y + along.Y})
	}
}
