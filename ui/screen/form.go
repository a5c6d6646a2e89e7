package screen

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

const rowGap = 6

// Form is a page of rows in one or two columns, optionally under tabs.
type Form struct {
	Title   string
	Tabs    []string
	Tab     *int
	Columns [][]Row
	Seats   Seats // under the columns, if it has any
	Back    func()
}

// Draw draws the form.
func (f Form) Draw(c *widget.Context) {
	_, area := page(c, f.Title, f.Back)
	if len(f.Tabs) > 0 {
		c.Tabs("tabs", area.CutTop(theme.Row, theme.Gap), f.Tab, f.Tabs...)
	}
	var seats paint.Rect
	if len(f.Seats.Seats) > 0 {
		seats = area.CutBottom(seatsHeight, theme.Gap)
	}
	if len(f.Columns) == 1 {
		area = area.Centred(min(area.W, 640), area.H)
	}
	for i, rows := range f.Columns {
		column := area.Column(i, len(f.Columns), theme.Gap)
		column.H = min(column.H, rowsHeight(c, column.W-32, rows)+32)
		drawRows(c, widget.ID("column").Nth(i), c.Panel(column), rows)
	}
	f.Seats.draw(c, seats)
}

func rowsHeight(c *widget.Context, width float64, rows []Row) float64 {
	total := -float64(rowGap)
	for _, row := range rows {
		total += row.height(c, width) + rowGap
	}
	return total
}

func drawRows(c *widget.Context, id widget.ID, r paint.Rect, rows []Row) {
	c.Scrolled(id, r, rowsHeight(c, r.W, rows), func(r paint.Rect) {
		for _, row := range rows {
			row.draw(c, r.CutTop(row.height(c, r.W), rowGap))
		}
	})
}

// Dialog is a box of rows over another screen.
type Dialog struct {
	Title  string
	Width  float64 // 0 for the usual
	Rows   []Row
	Cancel func()
}

// Draw draws the dialog.
func (d Dialog) Draw(c *widget.Context) {
	c.Canvas.Fill(c.Canvas.Bounds(), theme.Veil.Faded(0.8))
	const titleHeight = 36
	width := d.Width
	if width == 0 {
		width = 520
	}
	height := min(rowsHeight(c, width-32, d.Rows)+titleHeight+theme.Gap+32, c.Canvas.Bounds().H-theme.Margin)
	box := c.Canvas.Bounds().Centred(width, height)
	inside := c.Panel(box)
	c.Canvas.Slanted(paint.Rect{X: inside.X, Y: inside.Y + 5, W: 11, H: 26}, theme.Accent.Paint())
	c.Canvas.Text(inside.CutTop(titleHeight, theme.Gap).Inset(20, 0), d.Title, theme.Heading(24))
	drawRows(c, "rows", inside, d.Rows)
	if c.Take(widget.Back) {
		d.Cancel()
	}
}
