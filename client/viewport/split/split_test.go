package split_test

import (
	"testing"

	"berm/client/viewport/split"
	"berm/ui/paint"
)

func TestViewsFillTheScreenWithoutOverlap(t *testing.T) {
	for _, screen := range []paint.Rect{{W: 960, H: 720}, {W: 1280, H: 720}, {W: 1680, H: 720}} {
		for n := 1; n <= 4; n++ {
			area := 0.0
			for i := range n {
				view := split.View(screen, i, n)
				area += view.W * view.H
				if shape := view.W / view.H; shape < 0.75 || shape > 3.8 {
					t.Errorf("%v: view %d of %d is %v", screen, i, n, view)
				}
				for j := range i {
					if shared := view.Intersect(split.View(screen, j, n)); shared.W*shared.H > 0 {
						t.Errorf("%v: views %d and %d of %d overlap", screen, j, i, n)
					}
				}
			}
			if area < 0.99*screen.W*screen.H {
				t.Errorf("%v: %d views cover only %v", screen, n, area)
			}
		}
	}
}
