package screen

import (
	"fmt"
	"slices"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Widgets of the level browser.
const (
	GridID   widget.ID = "levels"
	SearchID widget.ID = "search"
	PacksID  widget.ID = "packs"
)

// Pack is a group of levels.
type Pack struct {
	Name            string
	Finished, Count int
}

// LevelsState is what the level browser keeps between frames.
type LevelsState struct {
	Packs  widget.List
	Search widget.Field
}

// Levels is the level browser.
type Levels struct {
	Title string
	State *LevelsState
	Packs []Pack
	// Table is the levels. Unless AsList is set, they are drawn as cards.
	Table  Table
	AsList bool
	Card   func(index int) LevelCard // called only for cards in sight
	// Marks is what a row of the list shows beside its cells.
	Marks    func(index int) (favourite bool, badge string)
	Summary  string // of what is listed
	Empty    string // why nothing is
	About    string // of the selected level
	Scanning bool
	Seats    Seats
	Actions  []Button // beside the title
	Tools    []Button // over the levels
	Extra    []Button // under the packs

	Pick, Mark, Details               func(index int)
	Filter, ShowGrid, ShowPacks, Back func()
}

// Draw draws the browser.
func (l Levels) Draw(c *widget.Context) {
	header, area := page(c, l.Title, l.Back)
	seats := area.CutBottom(seatsHeight, theme.Gap)
	side := area.CutLeft(210, 14)
	tools := area.CutTop(32, 8)
	l.drawFooter(c, area.CutBottom(22, 8))
	l.drawLevels(c, area)

	actions := header.Inset(0, 2)
	width := 0.0
	for _, button := range l.Actions {
		width += button.width(c) + rowGap
	}
	if c.Field(SearchID, actions.CutRight(min(actions.W-width, 340), rowGap), &l.State.Search, c.T("Search")) {
		l.ShowGrid()
	}
	buttons := side.CutBottom(float64(len(l.Extra))*(theme.Row+rowGap), 0)
	if c.List(side, &l.State.Packs, widget.Items{ID: PacksID, Count: len(l.Packs), Height: 46, Gap: rowGap, Draw: l.packRow(c)}) {
		l.ShowGrid()
	}
	for _, button := range l.Extra {
		button.draw(c, buttons.CutBottom(theme.Row, rowGap))
	}
	for _, button := range slices.Backward(l.Actions) {
		button.draw(c, actions.CutRight(button.width(c), rowGap))
	}
	for _, button := range slices.Backward(l.Tools) {
		button.draw(c, tools.CutRight(button.width(c), rowGap))
	}
	c.Canvas.Text(tools, l.Summary, theme.Label().Sized(15))
	l.Seats.draw(c, seats)
	if c.Take(widget.Filter) {
		l.Filter()
	}
}

func (l Levels) drawFooter(c *widget.Context, r paint.Rect) {
	if selected := min(l.Table.List.Selected, l.Table.Count-1); selected >= 0 {
		drawShortcuts(c, &r,
			shortcut{favouriteKeys, c.T("Favourite"), func() { l.Mark(selected) }},
			shortcut{detailsKeys, c.T("Details"), func() { l.Details(selected) }},
			shortcut{filterKeys, c.T("Filter"), l.Filter})
	}
	c.Canvas.Text(r, l.About, theme.Detail().In(theme.Text.Paint()))
}

func (l Levels) drawLevels(c *widget.Context, r paint.Rect) {
	var pressed bool
	switch {
	case l.Table.Count == 0 && l.Scanning:
		c.Focusable(GridID, r) // so that the focus is there when the levels come
		placeholder(c, r, c.T("Looking for levels"), true)
	case l.Table.Count == 0:
		placeholder(c, r, l.Empty, false)
	case l.AsList:
		pressed = l.Table.draw(c, c.Panel(r).Inset(-8, -10), rowEnd{76, func(i int, r paint.Rect, focused bool) {
			isFavourite, badge := l.Marks(i)
			c.Canvas.Text(r.CutLeft(24, 0), badge, theme.Heading(18).In(theme.Accent.Paint()).At(paint.Centre))
			l.drawButtons(c, i, r, isFavourite, focused)
		}})
	default:
		columns := max(int(r.W/205), 1)
		pressed = c.List(r, l.Table.List, widget.Items{
			ID: GridID, Count: l.Table.Count, Columns: columns, Height: r.W/float64(columns)*0.44 + 46, Gap: theme.Gap,
			Draw: func(i int, r paint.Rect, focused bool) {
				card := l.Card(i)
				card.draw(c, r, focused)
				l.drawButtons(c, i, paint.Rect{X: r.Right() - 68, Y: r.Y + 4, W: 64, H: 32}, card.Favourite, focused)
			},
		})
	}
	if pressed {
		l.Pick(l.Table.List.Selected)
	}
}

// drawButtons draws a level's own small buttons, and takes their keys.
func (l Levels) drawButtons(c *widget.Context, i int, r paint.Rect, isFavourite, focused bool) {
	if detailsButton(c, r.Column(0, 2, 0), focused) || focused && c.Take(widget.Delete) {
		l.Details(i)
	}
	if favourite(c, r.Column(1, 2, 0), isFavourite, focused) {
		l.Mark(i)
	}
	if focused && c.Take(widget.Left) { // a button under the packs may be nearer
		l.ShowPacks()
	}
}

func (l Levels) packRow(c *widget.Context) func(int, paint.Rect, bool) {
	return func(i int, r paint.Rect, focused bool) {
		pack, style := l.Packs[i], theme.Label().Sized(15)
		c.Plate(r, focused)
		if focused && l.Table.Count > 0 && c.Take(widget.Right) {
			l.ShowGrid()
		}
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
