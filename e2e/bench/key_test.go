//go:build e2e && linux

package bench_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"berm/e2e/testkit"
)

// keyDelay turns a bike round that stands on its brake, and waits for the first picture in which that shows.
func (t *table) keyDelay(b *testing.B) {
	const presses = 10
	stock, berm := beside(b, func(b *testing.B, p program) time.Duration {
		host := newDesktop(b)
		screen := watchDisplay(b, host)
		p.startLevel(b, host, "")
		screen.skipPictures(b, 5)
		host.Xdotool("mousemove", "5", "5", "keydown", "Down", "sleep", "0.3", "keyup", "Down", "sleep", "0.3", "keydown", "Down")
		var sum time.Duration
		for range presses {
			still := screen.awaitStill(b)
			time.Sleep(rand.N(30 * time.Millisecond)) // so that the key comes at any point of a frame
			pressed := screen.setSpaceKey(true)
			shown := screen.nextPicture(b)
			for ; !differ(still, screen.middle()); shown = screen.nextPicture(b) {
				if time.Since(pressed) > time.Second {
					b.Fatal("the key has changed nothing")
				}
			}
			sum += shown.Sub(pressed)
			for _, down := range []bool{false, true, false} { // back again, before the camera has swung far
				screen.setSpaceKey(down)
				screen.skipPictures(b, 3)
			}
		}
		return sum / presses
	})
	t.ratio("From a key press to the first changed picture", stock, berm, 1)
}

func (d *display) skipPictures(b *testing.B, count int) {
	for range count {
		d.nextPicture(b)
	}
}

// awaitStill returns the middle of the screen, once that has stopped changing.
func (d *display) awaitStill(b *testing.B) (pixels []byte) {
	testkit.Eventually(b, "the bike stands still", func() bool {
		before := d.middle()
		d.skipPictures(b, 8)
		pixels = d.middle()
		return !differ(before, pixels)
	})
	return pixels
}

// differ reports whether more has changed between two pictures than the edges of things that tremble.
func differ(a, b []byte) bool {
	const leastStep, leastCount = 48, 600 // of the colours' channels
	count := 0
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) >= leastStep {
			count++
		}
	}
	return count >= leastCount
}
