package screen

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// LeaderboardID is the table of a [Leaderboard].
const LeaderboardID widget.ID = "entries"

// Leaderboard is a table from a server, under the few figures in it that matter most to the player.
type Leaderboard struct {
	Title      string
	Player     Choice // whose place is shown; left out unless there are several options
	Highlights []Highlight
	Tabs       []string // may be nil
	Tab        *int
	Table      Table
	Empty      string // why nothing is listed
	Loading    bool
	Footnote   string
	Buttons    Buttons
	Pick       func(index int) // may be nil
	Back       func()
}

// Highlight is one figure, with what it is above it and a remark below.
type Highlight struct {
	Name, Value, Remark string
	Icon                paint.Icon
	Colour              theme.Colour
}

// Draw draws the screen.
func (l Leaderboard) Draw(c *widget.Context) {
	header, area := page(c, l.Title, l.Back)
	var tabs, buttons paint.Rect
	if len(l.Tabs) > 0 {
		tabs = area.CutTop(36, theme.Gap)
	}
	if len(l.Highlights) > 0 {
		tiles := area.CutTop(92, theme.Gap)
		for i, highlight := range l.Highlights {
			highlight.draw(c, tiles.Column(i, len(l.Highlights), rowGap))
		}
	}
	if len(l.Buttons) > 0 {
		buttons = area.CutBottom(theme.Row+rowGap, 0)
	}
	c.Canvas.Text(area.CutBottom(22, 6), l.Footnote, theme.Detail())
	list := c.Panel(area).Inset(-8, -10)
	if l.Table.Count == 0 {
		placeholder(c, list, l.Empty, l.Loading)
	}
	if l.Table.Count == 0 && l.Loading {
		c.Focusable(LeaderboardID, list) // so that the focus is there when the rows come
	} else if l.Table.draw(c, list, rowEnd{}) && l.Pick != nil {
		l.Pick(l.Table.List.Selected)
	}
	l.Buttons.draw(c, buttons)
	if len(l.Tabs) > 0 {
		c.Tabs("tabs", tabs, l.Tab, l.Tabs...)
	}
	if len(l.Player.Options) > 1 {
		l.Player.draw(c, header.CutRight(min(header.W, 320), 0).Inset(0, 2))
	}
}

func (h Highlight) draw(c *widget.Context, r paint.Rect) {
	c.Canvas.Rounded(r, theme.Radius, theme.Panel.Paint())
	c.Canvas.Rounded(r, theme.Radius, h.Colour.Faded(0.08))
	inside := r.Inset(14, 9)
	c.Canvas.Icon(h.Icon, inside.CutLeft(36, 12), 34, h.Colour.Paint())
	c.Canvas.Text(inside.CutTop(20, 0), h.Name, theme.Label().Sized(14).In(h.Colour.Paint()))
	c.Canvas.Text(inside.CutBottom(20, 0), h.Remark, theme.Detail())
	c.Canvas.Text(inside, h.Value, theme.Heading(28))
}

// Placing is a row for one entry of a leaderboard.
type Placing struct {
	ID    widget.ID
	Place Cell
	Name  Cell
	Mark  Cell
	Time  Cell
	Do    func()
}

func (Placing) height(*widget.Context, float64) float64 { return tableRow - 2 }

func (p Placing) draw(c *widget.Context, r paint.Rect) {
	focused, pressed := c.Pressable(p.ID, r)
	c.Plate(r, focused)
	r = r.Inset(10, 0)
	p.Place.draw(c, r.CutLeft(56, cellGap), paint.End)
	p.Time.draw(c, r.CutRight(70, 0), paint.End)
	p.Mark.draw(c, r.CutRight(40, cellGap), paint.End)
	p.Name.draw(c, r, paint.Start)
	if pressed {
		p.Do()
	}
}
