package widget_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"berm/ui/paint"
	"berm/ui/widget"
)

func TestFocusStaysWhenLabelsChange(t *testing.T) {
	frame := 0
	var pressed []widget.ID
	draw := func(c *widget.Context) {
		frame++
		for i, id := range []widget.ID{"first", "second"} {
			if c.Button(id, paint.Rect{W: 400, H: 40}.Column(i, 2, 10), strconv.Itoa(frame)) {
				pressed = append(pressed, id)
			}
		}
	}
	play(t, draw, press(widget.Right), press(0), press(widget.Confirm), press(widget.Left), press(widget.Confirm))
	if want := []widget.ID{"second", "first"}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %q, want %q", pressed, want)
	}
}

func TestPointerLeavesTheFocusInAField(t *testing.T) {
	var field widget.Field
	draw := func(c *widget.Context) {
		c.Field("name", paint.Rect{W: 300, H: 40}, &field, "Name")
		c.Button("ok", paint.Rect{Y: 50, W: 300, H: 40}, "OK")
	}
	play(t, draw, widget.Input{Typed: "a"}, widget.Input{Pointer: paint.Point{X: 10, Y: 60}, Moved: true}, widget.Input{Typed: "b"})
	if field.Text() != "ab" {
		t.Errorf("typed %q", field.Text())
	}
}

func TestMissingAndDoubledIDsAreReported(t *testing.T) {
	for _, test := range []struct {
		ids  []widget.ID
		want error
	}{
		{[]widget.ID{"a", "b"}, nil},
		{[]widget.ID{"a", ""}, widget.ErrMissingID},
		{[]widget.ID{"a", "b", "a"}, widget.ErrDoubledID},
	} {
		var got error
		play(t, func(c *widget.Context) {
			c.OnBadID = func(err error) { got = err }
			for _, id := range test.ids {
				c.Button(id, paint.Rect{W: 100, H: 40}, "OK")
			}
		}, press(0))
		if !errors.Is(got, test.want) {
			t.Errorf("the ids %q gave %v, want %v", test.ids, got, test.want)
		}
	}
}
