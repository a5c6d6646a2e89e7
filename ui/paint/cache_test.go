package paint

import (
	"image"
	"testing"
)

func TestACachedPartIsKeptUntilItChanges(t *testing.T) {
	c, err := NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	red, blue := Colour{R: 255, A: 255}, Colour{B: 255, A: 255}
	record := func(dots int, colour Colour, text string) []step {
		c.Begin(image.Pt(200, 100), 1)
		for i := range dots {
			c.Disc(Point{float64(i), 90}, 3, red)
		}
		c.Cached(func() {
			c.Fill(Rect{10, 20, 100, 30}, colour)
			c.Text(Rect{10, 20, 100, 30}, text, Style{Size: 12})
			c.Fill(Rect{150, 20, 100, 5}, colour)
		})
		c.Disc(Point{100, 90}, 3, red)
		return c.now.steps[c.now.cached[0].from:c.now.cached[0].to]
	}
	var kept cache
	kept.start(record(1, red, "Go"), c.now.vertices)
	if got := kept.bounds(); got != image.Rect(10, 20, 200, 51) {
		t.Errorf("the part lies in %v", got)
	}
	if !kept.holds(record(5, red, "Go"), c.now.vertices) {
		t.Error("a change beside the part spoilt its picture")
	}
	if kept.holds(record(1, blue, "Go"), c.now.vertices) || kept.holds(record(1, red, "Stop"), c.now.vertices) {
		t.Error("another colour or text would show the old picture")
	}
}
