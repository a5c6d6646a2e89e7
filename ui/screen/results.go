package screen

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Results is the podium and the table after a round, or after the last. What lies behind it shows through on the upper left.
type Results struct {
	Title, Status string
	Headline      string        // such as who has won
	Replay        string        // says what is being shown behind; empty if that is only scenery
	Age           time.Duration // how long the results have been on screen

	List     *widget.List
	Entrants []Entrant // by place
	// Times and Points are the columns of the table. The podium has the times if there are any.
	Times, Points bool
	// Celebrate throws confetti.
	Celebrate bool

	Main    Button // takes the focus
	Buttons Buttons
	Ballot  RaceLevels // if its Count is above 0
	Back    func()
}

// When the points count up, in the time that the results have been shown.
const (
	countFrom = 1200 * time.Millisecond
	countTime = 1400 * time.Millisecond
)

// Counted returns how many of so many points have been counted, when the results have an age.
func Counted(points int, age time.Duration) int {
	return int(math.Round(float64(points) * share(age, countFrom, countTime)))
}

// share returns how much has passed, from 0 to 1, of something that begins at an age and takes a time.
func share(age, begins, takes time.Duration) float64 {
	return min(max(float64(age-begins)/float64(takes), 0), 1)
}

// eased is share for a movement that slows down to its end.
func eased(age, begins, takes time.Duration) float64 {
	return 1 - math.Pow(1-share(age, begins, takes), 3)
}

// Draw draws the results.
func (s Results) Draw(c *widget.Context) {
	screen := c.Canvas.Bounds()
	c.Canvas.FadeDown(screen.CutTop(130, 0), theme.Veil.Paint(), theme.Veil.Faded(0))
	c.Canvas.FadeDown(screen.CutBottom(screen.H*0.7, 0), theme.Veil.Faded(0), theme.Ink.Faded(0.95))
	header, area := pageHeader(c, s.Title, s.Back)
	status := theme.Label().In(theme.Warn.Paint()).At(paint.End)
	status.Shadow = true
	c.Canvas.Text(header, s.Status, status)
	s.drawChoices(c, &area)

	table := area.CutRight(min(area.W*0.48, 520), theme.Margin)
	s.drawReplayLabel(c, area)
	s.drawPodium(c, area.CutBottom(min(area.H*0.6, 330), 0))
	s.drawTable(c, table)
	if s.Celebrate && len(s.Entrants) > 0 {
		confetti(c, s.Age, s.Entrants[0].Colour)
	}
}

// drawChoices takes the bottom of the area for the buttons, and for the ballot if there is one.
func (s Results) drawChoices(c *widget.Context, area *paint.Rect) {
	if s.Ballot.Count == 0 {
		row := area.CutBottom(mainHeight, 14)
		drawMainButton(c, row.CutLeft(row.W-min(row.W*0.48, 520)-theme.Margin, theme.Margin), s.Main)
		for i, button := range s.Buttons {
			button.draw(c, row.Column(i, len(s.Buttons), theme.Gap))
		}
		return
	}
	// Left and right vote, so here the buttons lie over each other.
	row := area.CutBottom(min(area.H*0.3, 180), 14)
	column := row.CutLeft(210, 14)
	drawMainButton(c, column.CutTop(mainHeight, rowGap), s.Main)
	for i, button := range s.Buttons {
		button.draw(c, column.Row(i, max(len(s.Buttons), 2), rowGap))
	}
	s.Ballot.draw(c, row)
}

func (s Results) drawReplayLabel(c *widget.Context, r paint.Rect) {
	if s.Replay == "" {
		return
	}
	style := theme.Label().Sized(14)
	plate := paint.Rect{X: r.X, Y: r.Y, W: c.Canvas.Width(s.Replay, style) + 48, H: 26}
	c.Canvas.Slanted(plate, theme.Glass.Paint())
	plate.CutLeft(12, 0)
	c.Canvas.Icon(paint.IconReplay, plate.CutLeft(16, 6), 15, theme.Accent.Paint())
	c.Canvas.Text(plate, s.Replay, style)
}

// drawTable draws the headline and the rows, which slide in one after another. It takes only what they need of the bottom of r.
func (s Results) drawTable(c *widget.Context, r paint.Rect) {
	const gap, headline = 3, 50
	count := float64(len(s.Entrants))
	height := min(max((r.H*0.7-headline)/count-gap, 30), 46)
	r = r.CutBottom(min(r.H, headline+count*(height+gap)), 0)
	banner := r.CutTop(headline, gap)
	c.Canvas.Rounded(banner, theme.Radius, theme.Panel.Paint())
	c.Canvas.Icon(paint.IconFlag, banner.CutLeft(50, 0), 24, theme.Gold.Paint())
	c.Canvas.Text(banner, s.Headline, theme.Heading(26).In(theme.Gold.Paint()))
	draw := func(i int, row paint.Rect, focused bool) {
		arrived := eased(s.Age, time.Duration(min(i, 12))*60*time.Millisecond, 400*time.Millisecond)
		s.drawRow(c, row.Move((1-arrived)*(row.W+200), 0), s.Entrants[i], focused)
	}
	if count*(height+gap)-gap > r.H+1 {
		c.List(r, s.List, widget.Items{ID: "entrants", Count: len(s.Entrants), Height: height, Gap: gap, Draw: draw})
		return
	}
	for i := range s.Entrants {
		draw(i, r.CutTop(height, gap), false)
	}
}

func (s Results) drawRow(c *widget.Context, r paint.Rect, e Entrant, focused bool) {
	c.Canvas.Rounded(r, theme.Radius, theme.Panel.Faded(0.9))
	name := theme.Body()
	if e.Own {
		c.Canvas.Rounded(r, theme.Radius, paint.Faded(e.Colour, 0.22))
		name = theme.Label()
	}
	if focused {
		c.Canvas.Border(r, theme.Radius, 2, theme.Accent.Paint())
	}
	r = r.Inset(8, 0)
	if place := r.CutLeft(32, 6); e.Place > 0 {
		c.Canvas.Text(place, strconv.Itoa(e.Place), theme.Heading(22).In(theme.MedalFor(e.Place).Colour().Paint()).At(paint.Centre))
	}
	numberPlate(c, r.CutLeft(28, 8).Centred(28, 22), e.Number, e.Colour)
	if s.Points {
		s.drawPoints(c, &r, e)
	}
	if s.Times {
		e.drawTime(c, r.CutRight(132, 6))
	} else if !s.Points {
		r.CutRight(c.Canvas.Text(r, e.Fate, theme.Detail().At(paint.End)), 6)
	}
	note := theme.Detail().Sized(12)
	if e.Out {
		name, note = name.In(theme.Muted.Paint()), theme.Label().Sized(12).In(theme.Bad.Paint())
	}
	room := r
	room.CutRight(c.Canvas.Width(e.Note, note), 6)
	r.CutLeft(c.Canvas.Text(room, e.Name, name), 6)
	c.Canvas.Text(r, e.Note, note)
}

// drawPoints takes the right of a row for the total, which counts up, and for what was gained or how far behind that is.
func (s Results) drawPoints(c *widget.Context, r *paint.Rect, e Entrant) {
	style := theme.Heading(21).At(paint.End)
	if counted := Counted(e.Gained, s.Age); counted != 0 && counted != e.Gained {
		style = style.In(theme.Gold.Paint())
	}
	unit, unitStyle := c.T("short for points|pts"), theme.Detail().Sized(12).At(paint.End)
	c.Canvas.Text(r.CutRight(c.Canvas.Width(unit, unitStyle)+6, 2), unit, unitStyle)
	c.Canvas.Text(r.CutRight(max(34, c.Canvas.Width(strconv.Itoa(e.Points), style)+2), 4), strconv.Itoa(s.pointsNow(e)), style)
	beside, behind := r.CutRight(38, 4), s.Entrants[0].Points-e.Points
	switch {
	case s.Times && e.Gained != 0:
		c.Canvas.Text(beside, fmt.Sprintf("%+d", e.Gained), theme.Label().Sized(14).In(theme.Good.Paint()).At(paint.End))
	case !s.Times && behind > 0:
		c.Canvas.Text(beside, fmt.Sprintf("−%d", behind), theme.Detail().At(paint.End))
	}
}

func (s Results) pointsNow(e Entrant) int { return e.Points - e.Gained + Counted(e.Gained, s.Age) }

func (e Entrant) drawTime(c *widget.Context, r paint.Rect) {
	if e.Time == 0 {
		c.Canvas.Text(r, e.Fate, theme.Detail().At(paint.End))
		return
	}
	c.Canvas.Text(r.CutRight(74, 2), theme.Clock(e.Time), theme.Heading(19).At(paint.End))
	if e.Gap > 0 {
		c.Canvas.Text(r, theme.Difference(e.Gap), theme.Detail().Sized(13).At(paint.End))
	}
}
