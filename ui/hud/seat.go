// Package hud draws what lies over a ride: each seat's clock and banners, name
// tags, the chat and the player list. It draws from plain data.
package hud

import (
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Seat is the display over one viewport.
type Seat struct {
	View         paint.Rect
	Number       int // from 1; 0 for a replay
	Name         string
	Colour       paint.Colour
	Clock        time.Duration
	Strawberries int
	Split        *time.Duration // against the best run, just after a strawberry
	Goal         Goal
	Status       string // such as the place in a race

	Map      Minimap
	Board    Board
	Tags     []Tag
	Messages []string // from the level's script
	Hints    []Hint   // along the bottom
	Keys     []Hint   // the gamepad's buttons for the keys that the level's script listens for
	Banner   Banner
	Intro    Intro
	Marks    []Mark
	Big      string  // a countdown
	Hold     float64 // how far the retry key has been held, from 0 to 1
}

// The room for a minimap's picture.
const (
	MapWidth  = 218
	MapHeight = 66
)

// Minimap is a picture of the whole level with dots on it.
type Minimap struct {
	Picture *ebiten.Image // nil for none
	Dots    []Dot
}

// Dot marks a point of a minimap, given as fractions of its width and height.
type Dot struct {
	At     paint.Point
	Colour paint.Colour
	Radius float64
}

// Banner tells how a run has ended and what to press.
type Banner struct {
	Title  string // empty for no banner
	Colour theme.Colour
	Detail string
	Medal  theme.Medal
	Hints  []Hint
	Finish *Finish // nil for a banner over the bike
}

// Hint is a key and what it does.
type Hint struct{ Key, Meaning string }

// scale returns the size of the display, which is smaller in a small viewport.
func (s *Seat) scale() float64 { return min(max(min(s.View.W/900, s.View.H/480), 0.72), 1) }

// Draw draws the display. Its keys and messages go above whatever is taken of the viewport's bottom.
func (s *Seat) Draw(c *widget.Context, taken ...paint.Rect) {
	k := s.scale()
	c.Canvas.Clipped(s.View, func() {
		for _, mark := range s.Marks {
			c.Canvas.Disc(mark.At, 6*k, theme.Ink.Paint())
			c.Canvas.Disc(mark.At, 4.5*k, mark.Colour)
		}
		s.DrawTags(c)
		area := s.View.Inset(14*k, 12*k)
		top := area.CutTop(78*k, 6)
		s.drawClock(c, top, k)
		c.Canvas.Flat(func() { s.Board.draw(c, s.View, k) })
		s.Map.draw(c, top.CutRight(min(230*k, top.W*0.32), 0))
		area.CutBottom(area.H*0.03, 0)
		area = above(area, taken)
		drawHintBars(c, &area, s.Keys)
		drawHintBars(c, &area, s.Hints)
		if s.Banner.Title == "" {
			drawMessages(c, area, s.Messages)
		}
		c.Canvas.Cached(func() { s.Intro.draw(c, s.View, k) })
		c.Canvas.Cached(func() {
			if s.Banner.Finish != nil {
				s.Banner.drawPanel(c, area, k)
			} else {
				s.Banner.draw(c, s.View, k)
			}
		})
		if s.Big != "" {
			style := theme.Heading(130 * k).At(paint.Centre)
			style.Shadow = true
			c.Canvas.Text(s.View.At(0.5, 0.34).Box(s.View.W, 0), s.Big, style)
		}
		if s.Hold > 0 {
			centre := s.View.At(0.5, 0.72)
			c.Canvas.Disc(centre, 28*k, theme.Glass.Paint())
			c.Canvas.Arc(centre, 21*k, 5*k, 0, s.Hold, theme.Accent.Paint())
			c.Canvas.Icon(paint.IconReplay, centre.Box(0, 0), 20*k, theme.Text.Paint())
		}
	})
}

func (s *Seat) drawClock(c *widget.Context, r paint.Rect, k float64) {
	clock := theme.AppendClock(make([]byte, 0, 16), s.Clock)
	var plate paint.Rect
	c.Canvas.Cached(func() { plate = s.drawPlates(c, r, k, len(clock)) })
	c.Canvas.Digits(plate, clock, theme.Heading(30*k).At(paint.Centre))
}

// drawPlates draws all around the clock, and returns the plate that it has left for so many characters.
func (s *Seat) drawPlates(c *widget.Context, r paint.Rect, k float64, characters int) (clock paint.Rect) {
	line := r.CutTop(46*k, 4*k)
	if s.Number > 0 {
		badge := line.CutLeft(48*k, -5*k)
		c.Canvas.Slanted(badge, s.Colour)
		c.Canvas.Text(badge, strconv.Itoa(s.Number), theme.Heading(28*k).In(theme.Ink.Paint()).At(paint.Centre))
	}
	clock = line.CutLeft(float64(characters)*15.5*k+36*k, -5*k)
	c.Canvas.Slanted(clock, theme.Glass.Paint())

	icon, colour, count := paint.IconBerry, theme.Berry, strconv.Itoa(s.Strawberries)
	if s.Strawberries == 0 {
		icon, colour, count = paint.IconFlag, theme.Text, ""
	}
	style := theme.Heading(24 * k)
	plate := line.CutLeft(58*k+c.Canvas.Width(count, style), 0)
	c.Canvas.Slanted(plate, theme.Glass.Paint())
	plate.CutLeft(15*k, 0)
	c.Canvas.Icon(icon, plate.CutLeft(26*k, 2*k), 24*k, colour.Paint())
	c.Canvas.Text(plate, count, style)

	line = r.CutTop(24*max(k, 0.85), 0)
	chip(c, &line, s.Name, s.Colour)
	chip(c, &line, s.Goal.Text, s.Goal.Colour.Paint())
	chip(c, &line, s.Status, theme.Text.Paint())
	if s.Split != nil {
		colour := theme.Bad
		if *s.Split <= 0 {
			colour = theme.Good
		}
		chip(c, &line, theme.Difference(*s.Split), colour.Paint())
	}
	return clock
}

// chip cuts a small label off the left of line.
func chip(c *widget.Context, line *paint.Rect, text string, colour paint.Colour) {
	if text == "" {
		return
	}
	style := theme.Label().Sized(line.H * 0.62).In(colour).At(paint.Centre)
	plate := line.CutLeft(c.Canvas.Width(text, style)+line.H, 0)
	c.Canvas.Slanted(plate, theme.Ink.Faded(0.8))
	c.Canvas.Text(plate, text, style)
}

func (m Minimap) draw(c *widget.Context, r paint.Rect) {
	if m.Picture == nil {
		return
	}
	size := m.Picture.Bounds().Size()
	fit := min((r.W-12)/float64(size.X), (r.H-12)/float64(size.Y))
	w, h := fit*float64(size.X), fit*float64(size.Y)
	frame := paint.Rect{X: r.Right() - w - 12, Y: r.Y, W: w + 12, H: h + 12}
	picture := frame.Inset(6, 6)
	c.Canvas.Cached(func() {
		c.Canvas.Rounded(frame, theme.Radius, theme.Glass.Paint())
		c.Canvas.Picture(picture, m.Picture, 0.9)
	})
	for _, dot := range m.Dots {
		at := picture.Clamp(picture.At(dot.At.X, dot.At.Y))
		if dot.Radius > 2 {
			c.Canvas.Disc(at, dot.Radius+1.2, theme.Ink.Paint())
		}
		c.Canvas.Disc(at, dot.Radius, dot.Colour)
	}
}

func (b Banner) draw(c *widget.Context, view paint.Rect, k float64) {
	if b.Title == "" {
		return
	}
	title, detail := theme.Heading(40*k).In(b.Colour.Paint()), theme.Label().Sized(max(17*k, 14)).At(paint.Centre)
	titleWidth := c.Canvas.Width(b.Title, title)
	if b.Medal != theme.NoMedal {
		titleWidth += 50 * k
	}
	width := min(max(titleWidth, c.Canvas.Width(b.Detail, detail), hintsWidth(c, b.Hints))+48, view.W-16)
	height := 52*k + c.Canvas.Height(b.Detail, width-24, detail) + 36*float64(min(len(b.Hints), 1)) + 20
	box := paint.Rect{X: view.Middle().X - width/2, Y: view.Y + max(view.H*0.14, 92*k), W: width, H: height}
	c.Canvas.Rounded(box, theme.Radius*1.5, theme.Ink.Faded(0.85))

	box = box.Inset(12, 10)
	line := box.CutTop(52*k, 0).Centred(titleWidth, 52*k)
	if b.Medal != theme.NoMedal {
		c.Canvas.Icon(paint.IconMedal, line.CutLeft(40*k, 10*k), 40*k, b.Medal.Colour().Paint())
	}
	c.Canvas.Text(line, b.Title, title)
	c.Canvas.Paragraph(box, b.Detail, detail)
	drawHints(c, box.CutBottom(28, 0), b.Hints)
}

const hintGap = 18

func hintsWidth(c *widget.Context, hints []Hint) float64 {
	width := -float64(hintGap)
	for _, hint := range hints {
		width += c.HintWidth(hint.Key, hint.Meaning) + hintGap
	}
	return width
}

// drawHintBars takes as many lines from the bottom of area as the hints need.
func drawHintBars(c *widget.Context, area *paint.Rect, hints []Hint) {
	if len(hints) == 0 {
		return
	}
	width := hintsWidth(c, hints) + 24
	if half := len(hints) / 2; width > area.W && half > 0 {
		drawHintBars(c, area, hints[half:])
		drawHintBars(c, area, hints[:half])
		return
	}
	line := area.CutBottom(36, 4)
	c.Canvas.Cached(func() {
		c.Canvas.Rounded(line.Centred(width, line.H), theme.Radius, theme.Ink.Faded(0.78))
		c.Canvas.Flat(func() { drawHints(c, line, hints) })
	})
}

// drawHints centres hints in a line.
func drawHints(c *widget.Context, line paint.Rect, hints []Hint) {
	line = line.Centred(hintsWidth(c, hints), line.H)
	for _, hint := range hints {
		line.CutLeft(c.Hint(line, hint.Key, hint.Meaning), hintGap)
	}
}
