package widget_test

import (
	"image"
	"testing"

	"berm/ui/paint"
	"berm/ui/widget"
)

type clipboard struct{ text string }

func (c *clipboard) Read() string      { return c.text }
func (c *clipboard) Write(text string) { c.text = text }

// play draws one frame for each input.
func play(t *testing.T, draw func(*widget.Context), inputs ...widget.Input) {
	t.Helper()
	canvas, err := paint.NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	c := &widget.Context{Canvas: canvas, Clipboard: &clipboard{}, OnBadID: func(err error) { t.Error(err) }}
	var focus widget.Focus
	for _, in := range inputs {
		canvas.Begin(image.Pt(1280, 720), 1)
		c.Frame(in, func() { c.Layer(&focus, true, func() { draw(c) }) })
	}
}

func press(keys widget.Keys) widget.Input { return widget.Input{Keys: keys} }
func pad(keys widget.Keys) widget.Input   { return widget.Input{Keys: keys, FromPad: true} }

func TestButtonsByKeysAndMouse(t *testing.T) {
	var pressed string
	grid := paint.Rect{W: 400, H: 200}
	draw := func(c *widget.Context) {
		for i, name := range []string{"a", "b", "c", "d"} {
			if c.Button(widget.ID(name), grid.Row(i/2, 2, 10).Column(i%2, 2, 10), name) {
				pressed += name
			}
		}
	}
	confirm := press(widget.Confirm)
	play(t, draw, confirm, press(widget.Right), confirm, press(widget.Down), confirm, press(widget.Down), confirm,
		press(widget.Next), confirm, widget.Input{Pointer: paint.Point{X: 10, Y: 190}, Click: true, Held: true})
	if pressed != "abddac" {
		t.Errorf("pressed %q", pressed)
	}
}

func TestFieldSelectsCutsAndPastes(t *testing.T) {
	field := widget.Field{Limit: 12}
	play(t, func(c *widget.Context) { c.Field("name", paint.Rect{W: 300, H: 40}, &field, "name") },
		widget.Input{Typed: "zoë\t山田"},
		widget.Input{Keys: widget.Left, Extend: true, ByWord: true}, press(widget.Cut),
		press(widget.Backspace), press(widget.Home), press(widget.Paste),
		press(widget.End), widget.Input{Typed: "0123456789"})
	if got, want := field.Text(), "山田zoë0123456"; got != want {
		t.Errorf("text %q, want %q", got, want)
	}
}

func TestGamepadTypesOnScreen(t *testing.T) {
	var field widget.Field
	confirmed := 0
	draw := func(c *widget.Context) {
		if c.Field("name", paint.Rect{W: 300, H: 40}, &field, "name") {
			confirmed++
		}
	}
	play(t, draw, pad(widget.Confirm), pad(widget.Confirm), pad(widget.Down), pad(widget.Right), pad(widget.Confirm),
		pad(widget.Up), pad(widget.Left), pad(widget.Previous), pad(widget.Confirm), pad(0), pad(0))
	if field.Text() != "1w" || confirmed != 1 {
		t.Errorf("text %q, confirmed %d times", field.Text(), confirmed)
	}
}

func TestLongListDrawsOnlyWhatIsInSight(t *testing.T) {
	var list widget.List
	var drawn []int
	draw := func(c *widget.Context) {
		drawn = drawn[:0]
		c.List(paint.Rect{W: 300, H: 200}, &list, widget.Items{
			ID: "levels", Count: 3500, Columns: 2, Height: 50,
			Draw: func(i int, _ paint.Rect, _ bool) { drawn = append(drawn, i) },
		})
	}
	play(t, draw, press(widget.End), press(widget.Up))
	if list.Selected != 3497 || len(drawn) != 8 || drawn[7] != 3499 {
		t.Errorf("selected %d, drew %v", list.Selected, drawn)
	}
}

func TestFieldEditsRightToLeftText(t *testing.T) {
	var field widget.Field
	var carets []float64
	draw := func(c *widget.Context) {
		c.Field("chat", paint.Rect{W: 300, H: 40}, &field, "")
		carets = append(carets, c.Feedback.Caret.X)
	}
	play(t, draw, widget.Input{Typed: "\u202eאבג"}, press(widget.Right), press(widget.Backspace),
		widget.Input{Pointer: paint.Point{X: 200, Y: 20}, Click: true, Held: true}, widget.Input{Typed: "ד"})
	if got, want := field.Text(), "דאג"; got != want || carets[1] <= carets[0] {
		t.Errorf("text %+q, want %+q; the caret was at %v", got, want, carets)
	}
}

func TestFieldKeepsALetterWithItsAccent(t *testing.T) {
	var field widget.Field
	play(t, func(c *widget.Context) { c.Field("name", paint.Rect{W: 300, H: 40}, &field, "") },
		widget.Input{Typed: "e\u0301o\u0308"}, press(widget.Left), press(widget.Backspace), press(widget.Right), widget.Input{Typed: "!"})
	if got, want := field.Text(), "o\u0308!"; got != want {
		t.Errorf("text %+q, want %+q", got, want)
	}
}
