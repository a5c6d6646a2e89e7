package screen

import (
	"strconv"

	"berm/ui/theme"
	"berm/ui/widget"
)

// Statistics is how much one player has ridden.
type Statistics struct {
	Player Choice
	Totals []Fact
	Medals []MedalCount
	Table  Table
	Empty  string          // stands for a table with no rows
	Pick   func(index int) // may be nil
	Back   func()
}

// MedalCount is how many levels have earned a medal.
type MedalCount struct {
	Medal theme.Medal
	Count int
}

// Draw draws the screen.
func (s Statistics) Draw(c *widget.Context) {
	header, area := page(c, c.T("Statistics"), s.Back)
	s.Player.draw(c, header.CutRight(min(header.W, 340), theme.Margin).Inset(0, 2))
	for _, earned := range s.Medals {
		tile := header.CutRight(max(c.Canvas.Width(strconv.Itoa(earned.Count), theme.Heading(22)), 20)+34, theme.Gap)
		LevelCard{Medal: earned.Medal}.drawMedal(c, tile.CutLeft(28, 4))
		c.Canvas.Text(tile, strconv.Itoa(earned.Count), theme.Heading(22))
	}
	tiles := area.CutTop(76, theme.Gap)
	for i, total := range s.Totals {
		inside := c.Panel(tiles.Column(i, len(s.Totals), rowGap)).Inset(-3, -6)
		c.Canvas.Text(inside.CutBottom(20, 0), total.Name, theme.Detail())
		style := theme.Heading(30)
		style.Size *= min(0.98*inside.W/c.Canvas.Width(total.Value, style), 1)
		c.Canvas.Text(inside, total.Value, style)
	}
	list := c.Panel(area).Inset(-8, -10)
	if s.Table.Count == 0 {
		placeholder(c, list, s.Empty, false)
	}
	if s.Table.draw(c, list, rowEnd{}) && s.Pick != nil {
		s.Pick(s.Table.List.Selected)
	}
}
