package window

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestTheClockNeverStraysNorGoesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c frameClock
		var began, last time.Duration
		for _, gap := range rapid.SliceOf(rapid.Int64Range(0, int64(40*time.Millisecond))).Draw(t, "gaps") {
			for range rapid.IntRange(1, 5).Draw(t, "frames") {
				began += time.Duration(gap)
				now := c.tick(began)
				if now < last || (now-began).Abs() > maxJitter {
					t.Fatalf("after %v, a frame at %v has the moment %v", last, began, now)
				}
				last = now
			}
		}
	})
}

func TestTheClockFollowsDroppedFramesAndAnotherDisplay(t *testing.T) {
	var c frameClock
	var shown, last time.Duration
	for _, hertz := range []time.Duration{1000, 144, 60, 120, 30, 75, 240} {
		beat := time.Second / hertz
		for frame := range 400 {
			step := beat
			if frame%50 == 49 {
				step *= 2
			}
			shown += step
			now := c.tick(shown + min(beat/5, 2*time.Millisecond)*time.Duration(frame*7%11)/10)
			if frame > 100 && (now-last-step).Abs() > beat/40 {
				t.Fatalf("at %d Hz, frame %d is shown after %v, and moves on by %v", hertz, frame, step, now-last)
			}
			last = now
		}
	}
}
