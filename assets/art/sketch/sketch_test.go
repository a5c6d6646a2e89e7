package sketch

import (
	"image/color"
	"math"
	"testing"
)

func TestFillsUprightWithSmoothEdges(t *testing.T) {
	img := New(0, 0, 4, 4, func(c *Canvas) { c.Fill(Box(0, 0, 1.5, 1), White()) }).Render(4, 4)
	if full, half, empty := img.RGBAAt(0, 3).A, img.RGBAAt(1, 3).A, img.RGBAAt(0, 0).A; full != 255 ||
		half < 120 || half > 135 || empty != 0 {
		t.Errorf("covered %d inside, %d on the edge and %d outside", full, half, empty)
	}
}

func TestWhatLeavesARepeatingPictureComesBack(t *testing.T) {
	p := New(0, 0, 4, 1, func(c *Canvas) { c.Fill(Box(3, 0, 5, 1), White()) })
	if p.Render(4, 1).RGBAAt(0, 0).A != 0 {
		t.Error("a picture that does not repeat wrapped")
	}
	p.Wrap.X = true
	if p.Render(4, 1).RGBAAt(0, 0).A != 255 {
		t.Error("a repeating picture did not wrap")
	}
}

func TestAVeilLeavesEmptinessEmpty(t *testing.T) {
	img := New(0, 0, 2, 1, func(c *Canvas) { c.Fill(Box(0, 0, 1, 1), Hex(0xff0000)) }).Veiled(Hex(0x0000ff).Fade(0.5)).Render(2, 1)
	if veiled, empty := img.RGBAAt(0, 0), img.RGBAAt(1, 0); veiled != (color.RGBA{128, 0, 128, 255}) || empty != (color.RGBA{}) {
		t.Errorf("got %v and %v", veiled, empty)
	}
}

func TestASheetKeepsItsPicturesApart(t *testing.T) {
	var pictures []Picture
	for i := range 12 {
		pictures = append(pictures, New(-1, -1, float64(i%4), float64(i%3), func(*Canvas) {}))
	}
	all, cells := Sheet(pictures)
	for i, cell := range cells {
		if all.Bounds.Include(cell.Min).Include(cell.Max) != all.Bounds {
			t.Errorf("%v leaves the sheet %v", cell, all.Bounds)
		}
		for _, other := range cells[:i] {
			if cell.Overlaps(other) {
				t.Errorf("%v overlaps %v", cell, other)
			}
		}
	}
}

func TestGrowsOutwardsWhicheverWayAnOutlineRuns(t *testing.T) {
	for _, s := range []Shape{Box(0, 0, 2, 2), Box(0, 0, 2, 2).Scale(-1, 1)} {
		if area := math.Abs(s.Grow(1).Area()); math.Abs(area-16) > 1e-9 {
			t.Errorf("%v grew to an area of %v", s, area)
		}
	}
}
