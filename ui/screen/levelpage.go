package screen

import (
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// LevelPage is all that is known of one level.
type LevelPage struct {
	// Card gives the name and the picture, which is best drawn at [LargePreviewSize].
	Card        LevelCard
	Description string
	Facts       [2][]LevelFact // side by side
	Targets     []Target
	Tabs        []Tab
	Tab         *int
	Buttons     Buttons // the first has the focus at first
	Back        func()
}

// LevelFact is a name and a value on a level's page.
type LevelFact struct {
	Name  string
	Value Cell
}

// Target is a time to beat.
type Target struct {
	Name   string
	Medal  theme.Medal
	Time   time.Duration
	Earned bool
}

// Tab is one of several lists that share a panel.
type Tab struct {
	Name string
	Rows []Row
}

// LargePreviewSize returns the size at which the picture on a level's page is best drawn.
func LargePreviewSize() paint.Rect { return paint.Rect{W: 600, H: 260} }

// Draw draws the page.
func (p LevelPage) Draw(c *widget.Context) {
	_, area := page(c, p.Card.Name, p.Back)
	p.Buttons.draw(c, area.CutBottom(theme.Row+rowGap, rowGap))
	p.drawAbout(c, area.CutLeft(area.W*0.52, 14))
	if len(p.Targets) > 0 {
		tiles := area.CutTop(64, theme.Gap)
		for i, target := range p.Targets {
			target.draw(c, tiles.Column(i, len(p.Targets), rowGap))
		}
	}
	names := make([]string, len(p.Tabs))
	for i, tab := range p.Tabs {
		names[i] = tab.Name
	}
	inside := c.Panel(area)
	c.Tabs("tabs", inside.CutTop(36, theme.Gap), p.Tab, names...)
	drawRows(c, widget.ID("tab").Nth(*p.Tab), inside, p.Tabs[*p.Tab].Rows)
}

func (p LevelPage) drawAbout(c *widget.Context, r paint.Rect) {
	const factHeight = 24
	inside, size := c.Panel(r), LargePreviewSize()
	picture := inside.CutTop(inside.W*size.H/size.W, theme.Gap)
	c.Canvas.Fill(picture, theme.Sunken.Paint())
	if p.Card.Preview != nil {
		c.Canvas.Picture(picture, p.Card.Preview, 1)
		p.Card.Facts.draw(c, picture)
	}
	lines := max(len(p.Facts[0]), len(p.Facts[1]))
	style := theme.Body().Sized(15)
	rows := max(int((inside.H-float64(lines)*factHeight-theme.Gap)/style.LineHeight()), 1)
	if p.Description != "" {
		for _, line := range c.Canvas.Excerpt(p.Description, inside.W, rows, style) {
			c.Canvas.Text(inside.CutTop(style.LineHeight(), 0), line, style)
		}
		inside.CutTop(theme.Gap, 0)
	}
	for i, facts := range p.Facts {
		column := inside.Column(i, len(p.Facts), theme.Margin)
		for _, fact := range facts {
			line := column.CutTop(factHeight, 0)
			line.CutLeft(c.Canvas.Text(line, fact.Name, theme.Detail()), theme.Gap)
			fact.Value.Strong = true
			fact.Value.draw(c, line, paint.End)
		}
	}
}

func (t Target) draw(c *widget.Context, r paint.Rect) {
	c.Canvas.Rounded(r, theme.Radius, theme.Panel.Paint())
	inside, metal := r.Inset(10, 8), t.Medal.Colour()
	top := inside.CutTop(20, 2)
	icon := paint.IconMedal
	if t.Earned {
		icon = paint.IconCheck
		c.Canvas.Rounded(r, theme.Radius, metal.Faded(0.14))
		c.Canvas.Border(r, theme.Radius, 1.5, metal.Paint())
	}
	c.Canvas.Icon(icon, top.CutLeft(16, 4), 16, metal.Paint())
	c.Canvas.Text(top, t.Name, theme.Label().Sized(14).In(metal.Paint()))
	c.Canvas.Text(inside, theme.Clock(t.Time), theme.Heading(22))
}
