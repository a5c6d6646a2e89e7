package screen

import (
	"fmt"
	"strconv"
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Entrant is one rider of a race.
type Entrant struct {
	Name   string
	Colour paint.Colour
	Own    bool
	Ready  bool
	Place  int           // from 1; 0 for none
	Time   time.Duration // 0 if not finished
	Gap    time.Duration
	Fate   string // shown in place of a time
	Gained int
	Points int
}

// LobbyState is what the lobby keeps between frames.
type LobbyState struct{ Entrants, Levels widget.List }

// Lobby is where riders gather before a round.
type Lobby struct {
	State    *LobbyState
	Status   string
	Entrants []Entrant
	Heading  string // over the levels
	Count    int    // of levels
	Card     func(index int) LevelCard
	Rows     []Row // the first takes the focus
	Seats    Seats

	Vote func(level int) // nil if there is no vote
	Back func()
}

// Draw draws the lobby.
func (l Lobby) Draw(c *widget.Context) {
	header, area := page(c, "Race", l.Back)
	c.Canvas.Text(header, l.Status, theme.Label().In(theme.Warn.Paint()).At(paint.End))
	seats := area.CutBottom(seatsHeight, theme.Gap)
	riders := c.Panel(area.CutLeft(area.W*0.36, theme.Gap))
	inside := c.Panel(area)
	drawRows(c, "rows", inside.CutBottom(rowsHeight(c, inside.W, l.Rows), theme.Gap), l.Rows)

	Heading(l.Heading).draw(c, inside.CutTop(24, rowGap))
	if levelCards(c, inside, &l.State.Levels, l.Count, l.Card) && l.Vote != nil {
		l.Vote(l.State.Levels.Selected)
	}

	Heading(fmt.Sprintf("Riders (%d)", len(l.Entrants))).draw(c, riders.CutTop(24, rowGap))
	entrantList(c, riders, &l.State.Entrants, l.Entrants, func(e Entrant, r paint.Rect) {
		if ready := r.CutRight(20, 6); e.Ready {
			c.Canvas.Icon(paint.IconCheck, ready, 18, theme.Good.Paint())
		}
		r.CutRight(c.Canvas.Text(r, fmt.Sprint(e.Points, " pts"), theme.Detail().At(paint.End)), theme.Gap)
		e.drawName(c, r)
	})
	l.Seats.draw(c, seats)
}

// levelCards draws a grid of small cards, and reports whether the selected one was pressed.
func levelCards(c *widget.Context, r paint.Rect, list *widget.List, count int, card func(int) LevelCard) bool {
	columns := max(int(r.W/165), 1)
	return c.List(r, list, widget.Items{
		ID: GridID, Count: count, Columns: columns, Height: min(r.W/float64(columns)*0.44+46, r.H), Gap: theme.Gap,
		Draw: func(i int, r paint.Rect, focused bool) { card(i).draw(c, r, focused) },
	})
}

func entrantList(c *widget.Context, r paint.Rect, list *widget.List, entrants []Entrant, draw func(Entrant, paint.Rect)) {
	c.List(r, list, widget.Items{
		ID: "entrants", Count: len(entrants), Height: 38, Gap: 4,
		Draw: func(i int, r paint.Rect, focused bool) {
			c.Plate(r, focused)
			draw(entrants[i], r.Inset(12, 0))
		},
	})
}

func (e Entrant) drawName(c *widget.Context, r paint.Rect) {
	c.Canvas.Slanted(r.CutLeft(14, 8).Inset(0, 9), e.Colour)
	style := theme.Body()
	if e.Own {
		style = theme.Label()
	}
	c.Canvas.Text(r, e.Name, style)
}

// Results is the table after a round, or the standings after a cup.
type Results struct {
	Title, Status string
	List          *widget.List
	Entrants      []Entrant // by place
	Final         bool
	Buttons       Buttons
	Back          func()

	// The vote on the next level, if Count is above 0.
	Count  int
	Ballot *widget.List
	Card   func(index int) LevelCard
	Vote   func(index int)
}

// Draw draws the table.
func (s Results) Draw(c *widget.Context) {
	header, area := page(c, s.Title, s.Back)
	c.Canvas.Text(header, s.Status, theme.Label().In(theme.Warn.Paint()).At(paint.End))
	area = area.Centred(min(area.W, 820), area.H)
	s.Buttons.draw(c, area.CutBottom(theme.Row+rowGap, rowGap))
	if s.Count > 0 {
		if levelCards(c, area.CutBottom(130, rowGap), s.Ballot, s.Count, s.Card) {
			s.Vote(s.Ballot.Selected)
		}
		Heading("Vote for the next level").draw(c, area.CutBottom(24, theme.Gap))
	}
	if s.Final {
		podium(c, area.CutTop(170, 0), s.Entrants)
	}
	entrantList(c, c.Panel(area), s.List, s.Entrants, func(e Entrant, r paint.Rect) {
		if place := r.CutLeft(34, theme.Gap); e.Place > 0 {
			c.Canvas.Text(place, strconv.Itoa(e.Place), theme.Heading(22).In(theme.MedalFor(e.Place).Colour().Paint()).At(paint.Centre))
		}
		c.Canvas.Text(r.CutRight(80, 0), fmt.Sprint(e.Points, " pts"), theme.Label().At(paint.End))
		if !s.Final {
			e.drawResult(c, r.CutRight(280, theme.Gap))
		}
		e.drawName(c, r)
	})
}

func (e Entrant) drawResult(c *widget.Context, r paint.Rect) {
	if gained := r.CutRight(60, 0); e.Gained != 0 {
		c.Canvas.Text(gained, fmt.Sprintf("%+d", e.Gained), theme.Label().In(theme.Good.Paint()).At(paint.End))
	}
	if gap := r.CutRight(90, 0); e.Gap > 0 {
		c.Canvas.Text(gap, theme.Difference(e.Gap), theme.Detail().At(paint.End))
	}
	if e.Time > 0 {
		c.Canvas.Text(r, theme.Clock(e.Time), theme.Heading(20).At(paint.End))
	} else {
		c.Canvas.Text(r, e.Fate, theme.Detail().At(paint.End))
	}
}

func podium(c *widget.Context, r paint.Rect, entrants []Entrant) {
	for column, rank := range [...]int{1, 0, 2} {
		if rank >= len(entrants) || entrants[rank].Points == 0 {
			continue
		}
		e, room := entrants[rank], r.Centred(600, r.H).Column(column, 3, 6)
		metal := theme.MedalFor(e.Place).Colour()
		step := room.CutBottom(96-26*float64(min(max(e.Place-1, 0), 2)), 4)
		c.Canvas.FadeDown(step, metal.Paint(), metal.Faded(0.55))
		c.Canvas.Text(step, strconv.Itoa(e.Place), theme.Heading(38).In(theme.Ink.Paint()).At(paint.Centre))
		c.Canvas.Text(room.CutBottom(28, 0), e.Name, theme.Heading(22).In(e.Colour).At(paint.Centre))
		c.Canvas.Icon(paint.IconMedal, room.CutBottom(40, 0), 34, metal.Paint())
	}
}
