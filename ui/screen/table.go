package screen

import (
	"slices"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Column is one column of a [Table].
type Column struct {
	ID    widget.ID
	Title string
	// Width is the least that it needs. The room that is left goes to the columns in proportion to Grow.
	Width, Grow float64
	Align       paint.Align
	// Spare is 0 for a column that always shows. In a narrow table, those with the highest are left out first.
	Spare int
}

// Sort is the order of a table's rows.
type Sort struct {
	Column     widget.ID
	Descending bool
}

// Cell is what a table shows of one row in one column.
type Cell struct {
	Text   string
	Colour theme.Colour // without one it is muted
	Strong bool
	Medal  theme.Medal // before the text
	Rating float64     // from 1 to 5, drawn as a meter in the colour
}

// Table is a list with a heading over each column, which sorts by it.
type Table struct {
	ID      widget.ID
	Columns []Column
	Count   int
	List    *widget.List
	Sort    Sort
	SortBy  func(column widget.ID)
	Cell    func(row, column int) Cell // called only for rows in sight
}

// rowEnd is what each row of a table ends with, such as small buttons.
type rowEnd struct {
	width float64
	draw  func(row int, r paint.Rect, focused bool)
}

const (
	tableRow, tableGap = 32, 3
	cellGap            = 12
)

// draw reports whether the selected row was pressed.
func (t Table) draw(c *widget.Context, r paint.Rect, end rowEnd) (pressed bool) {
	const padding, scrollBar = 12, 12
	headings := r.CutTop(28, 4)
	widths := t.widths(r.W - 2*padding - scrollBar - end.width)
	pressed = c.List(r, t.List, widget.Items{
		ID: t.ID, Count: t.Count, Height: tableRow, Gap: tableGap,
		Draw: func(i int, row paint.Rect, focused bool) {
			c.Plate(row, focused)
			row = row.Inset(padding, 0)
			for column, width := range widths {
				if width > 0 {
					t.Cell(i, column).draw(c, row.CutLeft(width-cellGap, cellGap), t.Columns[column].Align)
				}
			}
			if end.draw != nil {
				end.draw(i, row.CutRight(end.width, 0).Move(padding/2, 0), focused)
			}
		},
	})
	headings.CutLeft(padding, 0)
	for column, width := range widths {
		if width > 0 && t.Count > 0 {
			t.drawHeading(c, headings.CutLeft(width-cellGap, cellGap), t.Columns[column])
		}
	}
	return pressed
}

// widths shares a width among the columns. One that does not fit gets 0, unless the rows are sorted by it.
func (t Table) widths(room float64) []float64 {
	order, widths := make([]int, len(t.Columns)), make([]float64, len(t.Columns))
	spare := func(i int) int {
		if t.Columns[i].ID == t.Sort.Column {
			return 0
		}
		return t.Columns[i].Spare
	}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return spare(a) - spare(b) })
	growth := 0.0
	for _, i := range order {
		if column := t.Columns[i]; spare(i) == 0 || column.Width <= room {
			widths[i], room, growth = column.Width, room-column.Width, growth+column.Grow
		}
	}
	for i, column := range t.Columns {
		if widths[i] > 0 && column.Grow > 0 {
			widths[i] += room * column.Grow / growth
		}
	}
	return widths
}

func (t Table) drawHeading(c *widget.Context, r paint.Rect, column Column) {
	const arrowWidth = 9
	box := r.Inset(-cellGap/2, 0)
	focused, pressed := c.Pressable(widget.ID("sort").Part(string(column.ID)), box)
	if focused {
		c.Plate(box, true)
	}
	style := theme.Label().Sized(13).In(theme.Muted.Paint()).At(column.Align)
	if t.Sort.Column == column.ID {
		style = style.In(theme.Accent.Paint())
		x := r.X + min(c.Canvas.Width(column.Title, style)+4, r.W-arrowWidth/2)
		if column.Align == paint.End {
			x = r.Right() - c.Canvas.Width(column.Title, style) - 4 - arrowWidth
		}
		arrow, base, tip := paint.Rect{X: x, Y: r.Middle().Y - 3, W: arrowWidth, H: 6}, 1.0, 0.0
		if t.Sort.Descending {
			base, tip = tip, base
		}
		c.Canvas.Polygon(style.Colour, arrow.At(0, base), arrow.At(0.5, tip), arrow.At(1, base))
	}
	c.Canvas.Text(r, column.Title, style)
	if pressed {
		t.SortBy(column.ID)
	}
}

func (k Cell) draw(c *widget.Context, r paint.Rect, align paint.Align) {
	style := theme.Detail().At(align)
	if k.Strong {
		style = theme.Label().Sized(15).At(align)
	}
	if k.Colour != 0 {
		style = style.In(k.Colour.Paint())
	}
	if k.Medal != theme.NoMedal {
		LevelCard{Medal: k.Medal}.drawMedal(c, r.CutLeft(24, 2))
	}
	if k.Rating > 0 {
		drawRating(c, r, k.Rating, style.Colour, align)
	}
	c.Canvas.Text(r, k.Text, style)
}

// drawRating draws five bars, filled as far as a rating goes.
func drawRating(c *widget.Context, r paint.Rect, rating float64, colour paint.Colour, align paint.Align) {
	const bars, width = 5, 63
	meter := r.Centred(r.W, 8)
	if align == paint.End {
		meter = meter.CutRight(width, 0)
	}
	meter.W = width
	for i := range bars {
		bar := meter.Column(i, bars, 2)
		c.Canvas.Fill(bar, theme.Text.Faded(0.14))
		bar.W *= min(max(rating-float64(i), 0), 1)
		c.Canvas.Fill(bar, colour)
	}
}
