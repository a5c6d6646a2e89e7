package hud

import (
	"slices"
	"strings"
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Line is one message of the chat or the console.
type Line struct {
	Text   string
	Colour theme.Colour
	Author string // the start of Text that is written in AuthorColour
	// AuthorColour is the author's livery.
	AuthorColour paint.Colour
	At           time.Duration // as widget.Input.Now
}

// History fills r from the bottom with lines, newest last. The wheel and the
// page keys scroll it. Only what is in sight is wrapped.
func History(c *widget.Context, r paint.Rect, lines []Line, scroll *int, style paint.Style) {
	rows := int(r.H / style.LineHeight())
	*scroll += c.TakeStep(widget.PageDown, widget.PageUp) * (rows - 1)
	if in := c.Input(); r.Contains(in.Pointer) {
		*scroll += int(3 * in.Wheel)
	}
	*scroll = max(*scroll, 0)
	skipped, drawn := 0, 0
	for _, line := range slices.Backward(lines) {
		for i, text := range slices.Backward(c.Canvas.Wrap(line.Text, r.W, style)) {
			switch {
			case drawn == rows:
				return
			case skipped < *scroll:
				skipped++
			default:
				line.drawRow(c, r.CutBottom(style.LineHeight(), 0), text, i == 0, style, 1)
				drawn++
			}
		}
	}
	*scroll = max(skipped+drawn-rows, 0) // scrolled past the oldest
}

func (l Line) drawRow(c *widget.Context, r paint.Rect, text string, first bool, style paint.Style, opacity float64) {
	if rest, ok := strings.CutPrefix(text, l.Author); first && ok {
		r.X += c.Canvas.Text(r, l.Author, style.In(paint.Faded(l.AuthorColour, opacity)))
		text = rest
	}
	c.Canvas.Text(r, text, style.In(l.Colour.Faded(opacity)))
}

// Ticker shows the newest messages for a while along the bottom of r, where a
// rider sees only the ground underfoot. It returns what they cover.
func Ticker(c *widget.Context, r paint.Rect, lines []Line) (covered paint.Rect) {
	const life, fade, maxRows = 9 * time.Second, time.Second, 3
	style, rows := theme.Body().Sized(14.5), 0
	r = r.Inset(10, 8)
	for _, line := range slices.Backward(lines) {
		opacity := min(float64(line.At+life-c.Input().Now)/float64(fade), 1)
		wrapped := c.Canvas.Wrap(line.Text, min(r.W, 620), style)
		if opacity <= 0 || rows > 0 && rows+len(wrapped) > maxRows {
			break
		}
		for i, text := range slices.Backward(wrapped[:min(len(wrapped), maxRows)]) {
			row := r.CutBottom(style.LineHeight()+2, 1)
			plate := paint.Rect{X: row.X, Y: row.Y, W: c.Canvas.Width(text, style) + 16, H: row.H}
			c.Canvas.Rounded(plate, 5, theme.Ink.Faded(0.72*opacity))
			line.drawRow(c, row.Inset(8, 0), text, i == 0, style, opacity)
			rows++
			covered = paint.Rect{X: r.X, Y: row.Y, W: max(covered.W, plate.W), H: covered.H + row.H + 1}
		}
	}
	return covered
}
