package window

import (
	"image"
	"testing"
)

func TestTheWindowFitsEveryScreen(t *testing.T) {
	const titleBar, taskBar = 32, 48 // of Windows 11
	large := placement{Size: image.Pt(3000, 1900), Screen: image.Pt(3840, 2160)}
	for _, screen := range []image.Point{{1280, 720}, {1366, 768}, {1093, 614}, {1024, 600}, {800, 600}, {720, 1280}, {1920, 1080}} {
		whole := placement{Size: screen, Screen: screen}
		for _, saved := range []placement{{}, large, whole, {Size: image.Pt(-5, 9)}, {Size: image.Pt(1<<30, 500)}} {
			size, least := saved.sizeOn(screen), leastSize(screen)
			if size.X > screen.X || size.Y+titleBar+taskBar > screen.Y || size.X < least.X || size.Y < least.Y {
				t.Errorf("on %v, %+v opens at %v", screen, saved, size)
			}
		}
	}
}

func TestASizeThatFitsIsKept(t *testing.T) {
	screen := image.Pt(1920, 1080)
	half := image.Pt(960, 1008)
	for saved, want := range map[placement]image.Point{
		{}:                           {1280, 720},
		{Size: half, Screen: screen}: half,
		{Size: image.Pt(700, 500), Screen: image.Pt(800, 600)}: {700, 500},
	} {
		if got := saved.sizeOn(screen); got != want {
			t.Errorf("%+v opens at %v, want %v", saved, got, want)
		}
	}
}

func TestEveryPixelIsDrawnAtFractionalScales(t *testing.T) {
	for _, scale := range []float64{1, 1.1, 1.25, 1.5, 1.75, 2.25, 100.0 / 96} {
		for side := 480; side <= 4000; side++ {
			if got := inPixels(float64(side)/scale, float64(side)/scale, scale); got != image.Pt(side, side) {
				t.Fatalf("at %g, a window of %d pixels is drawn at %v", scale, side, got)
			}
		}
	}
}
