package screen

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Row is one line of a [Form] or [Dialog]. One that can take the focus needs an ID that no other on its screen has.
type Row interface {
	height(c *widget.Context, width float64) float64
	draw(c *widget.Context, r paint.Rect)
}

// oneLine gives a row the usual height.
type oneLine struct{}

func (oneLine) height(*widget.Context, float64) float64 { return theme.Row }

// Button is a row that does something.
type Button struct {
	oneLine
	ID    widget.ID
	Label string
	Icon  paint.Icon
	Do    func()
}

func (b Button) draw(c *widget.Context, r paint.Rect) {
	if c.IconButton(b.ID, r, b.Icon, b.Label) {
		b.Do()
	}
}

// Buttons is several buttons side by side.
type Buttons []Button

func (Buttons) height(*widget.Context, float64) float64 { return theme.Row + rowGap }

func (b Buttons) draw(c *widget.Context, r paint.Rect) {
	r.CutTop(rowGap, 0)
	for i, button := range b {
		button.draw(c, r.Column(i, len(b), theme.Gap))
	}
}

// Toggle is a switch.
type Toggle struct {
	oneLine
	ID    widget.ID
	Label string
	On    bool
	Set   func(bool)
}

func (t Toggle) draw(c *widget.Context, r paint.Rect) {
	if c.Toggle(t.ID, r, t.Label, &t.On) {
		t.Set(t.On)
	}
}

// Choice is one of several options.
type Choice struct {
	oneLine
	ID      widget.ID
	Label   string
	Options []string
	Chosen  int
	Set     func(int)
}

func (o Choice) draw(c *widget.Context, r paint.Rect) {
	if c.Choice(o.ID, r, o.Label, &o.Chosen, o.Options...) {
		o.Set(o.Chosen)
	}
}

// Percent is a slider.
type Percent struct {
	oneLine
	ID                 widget.ID
	Label              string
	Value, Least, Most int
	Set                func(int)
}

func (p Percent) draw(c *widget.Context, r paint.Rect) {
	if c.Percent(p.ID, r, p.Label, &p.Value, p.Least, p.Most) {
		p.Set(p.Value)
	}
}

// Value shows a value that is changed elsewhere, such as in a dialog.
type Value struct {
	oneLine
	ID           widget.ID
	Label, Value string
	Wrong        bool
	Do           func()
}

func (v Value) draw(c *widget.Context, r paint.Rect) {
	colour := theme.Text
	if v.Wrong {
		colour = theme.Bad
	}
	if c.Value(v.ID, r, v.Label, v.Value, colour) {
		v.Do()
	}
}

// Entry is a text field.
type Entry struct {
	oneLine
	ID      widget.ID
	Hint    string
	Field   *widget.Field
	Confirm func()
}

func (e Entry) draw(c *widget.Context, r paint.Rect) {
	if c.Field(e.ID, r, e.Field, e.Hint) {
		e.Confirm()
	}
}

// Fact is a name and a value to read.
type Fact struct{ Name, Value string }

func (Fact) height(*widget.Context, float64) float64 { return 24 }

func (f Fact) draw(c *widget.Context, r paint.Rect) {
	r.CutLeft(c.Canvas.Text(r, f.Name, theme.Body().In(theme.Muted.Paint())), theme.Gap)
	c.Canvas.Text(r, f.Value, theme.Label().At(paint.End))
}

// Heading starts a group of rows.
type Heading string

func (Heading) height(*widget.Context, float64) float64 { return 24 }

func (h Heading) draw(c *widget.Context, r paint.Rect) {
	c.Canvas.Text(r, string(h), theme.Heading(18).In(theme.Accent.Paint()))
}

// Note is running text. Without a colour it is muted.
type Note struct {
	Text   string
	Colour theme.Colour
}

func (n Note) style() paint.Style {
	if n.Colour == 0 {
		return theme.Detail()
	}
	return theme.Body().In(n.Colour.Paint())
}

func (n Note) height(c *widget.Context, width float64) float64 {
	return c.Canvas.Height(n.Text, width, n.style())
}

func (n Note) draw(c *widget.Context, r paint.Rect) { c.Canvas.Paragraph(r, n.Text, n.style()) }

// Code is text to pass on, such as an address or an invite. Pressing it copies it.
type Code struct {
	ID   widget.ID
	Text string
	Copy func(text string)
}

func codeStyle() paint.Style {
	return paint.Style{Font: paint.Mono, Size: 14, Colour: theme.Text.Paint()}
}

// codePadding is the room around a code.
const codePadding = 11

func copyWidth(c *widget.Context) float64 { return c.Canvas.Width(c.T("Copy"), theme.Label()) + 8 }

func (k Code) height(c *widget.Context, width float64) float64 {
	return c.Canvas.Height(k.Text, width-3*codePadding-copyWidth(c), codeStyle()) + 2*codePadding
}

func (k Code) draw(c *widget.Context, r paint.Rect) {
	focused, pressed := c.Pressable(k.ID, r)
	c.Plate(r, focused)
	inside := r.Inset(codePadding, codePadding)
	c.Canvas.Text(inside.CutRight(copyWidth(c), codePadding), c.T("Copy"), theme.Label().In(theme.Accent.Paint()).At(paint.End))
	c.Canvas.Paragraph(inside, k.Text, codeStyle())
	if pressed {
		k.Copy(k.Text)
	}
}

// Busy shows that something is under way, and how far it has got if that is known.
type Busy struct {
	oneLine
	Text     string
	Fraction float64
}

func (b Busy) draw(c *widget.Context, r paint.Rect) {
	if b.Fraction > 0 {
		c.Progress(r.CutBottom(6, 0), b.Fraction)
	}
	c.Spinner(r.CutLeft(24, 12).Middle(), 10)
	c.Canvas.Text(r, b.Text, theme.Body())
}
