package screen

import (
	"fmt"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Widgets of the level browser.
const (
	GridID   widget.ID = "levels"
	SearchID widget.ID = "search"
)

// Pack is a group of levels.
type Pack struct {
	Name            string
	Finished, Count int
}

// LevelsState is what the level browser keeps between frames.
type LevelsState struct {
	Packs, Grid widget.List
	Search      widget.Field
}

// Levels is the level browser.
type Levels struct {
	Title    string
	State    *LevelsState
	Packs    []Pack
	Count    int
	Card     func(index int) LevelCard // called only for cards in sight
	About    string                    // of the selected level
	Scanning bool
	Seats    Seats
	Extra    []Button // under the packs

	Pick, Mark, Times func(index int)
	ShowGrid, Back    func()
}

const timesKey = "Del"

// Draw draws the browser.
func (l Levels) Draw(c *widget.Context) {
	header, area := page(c, l.Title, l.Back)
	seats := area.CutBottom(seatsHeight, theme.Gap)
	side := area.CutLeft(210, 14)

	about := area.CutBottom(22, 8)
	c.Hint(about.CutRight(c.HintWidth(favouriteKeys, "Favourite"), theme.Margin), favouriteKeys, "Favourite")
	times := about.CutRight(c.HintWidth(timesKey, "Best times"), theme.Margin)
	c.Hint(times, timesKey, "Best times")
	c.Canvas.Text(about, l.About, theme.Detail().In(theme.Text.Paint()))

	columns := max(int(area.W/205), 1)
	if c.List(area, &l.State.Grid, widget.Items{
		ID: GridID, Count: l.Count, Columns: columns, Height: area.W/float64(columns)*0.44 + 46, Gap: theme.Gap,
		Draw: func(i int, r paint.Rect, focused bool) {
			card := l.Card(i)
			card.draw(c, r, focused)
			if favourite(c, paint.Rect{X: r.Right() - 36, Y: r.Y + 4, W: 32, H: 32}, card.Favourite, focused) {
				l.Mark(i)
			}
			if i == l.State.Grid.Selected && c.Clicked(times) || focused && c.Take(widget.Delete) {
				l.Times(i)
			}
		},
	}) {
		l.Pick(l.State.Grid.Selected)
	}
	if l.Count == 0 && l.Scanning {
		placeholder(c, area, "Looking for levels", true)
	} else if l.Count == 0 {
		placeholder(c, area, "No levels here.", false)
	}

	if c.Field(SearchID, header.CutRight(min(header.W, 340), 0).Inset(0, 2), &l.State.Search, "Search by name or author") {
		l.ShowGrid()
	}
	buttons := side.CutBottom(float64(len(l.Extra))*(theme.Row+rowGap), 0)
	if c.List(side, &l.State.Packs, widget.Items{ID: "packs", Count: len(l.Packs), Height: 46, Gap: rowGap, Draw: l.packRow(c)}) {
		l.ShowGrid()
	}
	for _, button := range l.Extra {
		button.draw(c, buttons.CutBottom(theme.Row, rowGap))
	}
	l.Seats.draw(c, seats)
}

func (l Levels) packRow(c *widget.Context) func(int, paint.Rect, bool) {
	return func(i int, r paint.Rect, focused bool) {
		pack, style := l.Packs[i], theme.Label().Sized(15)
		c.Plate(r, focused)
		if i == l.State.Packs.Selected {
			style = style.In(theme.Accent.Paint())
		}
		inside := r.Inset(12, 8)
		c.Progress(inside.CutBottom(4, 4), float64(pack.Finished)/float64(max(pack.Count, 1)))
		count := fmt.Sprint(pack.Finished, "/", pack.Count)
		inside.CutRight(c.Canvas.Text(inside, count, theme.Detail().Sized(13).At(paint.End)), 6)
		c.Canvas.Text(inside, pack.Name, style)
	}
}
