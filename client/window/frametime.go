package window

import "time"

// frameTimer times frames that are drawn one straight after the other.
type frameTimer struct {
	last time.Time // zero if the last frame was not drawn, or was held back
	took time.Duration
}

// tick notes a frame, and whether it was drawn without a rest.
func (t *frameTimer) tick(drawn bool) {
	now := time.Now()
	switch {
	case !drawn:
		*t = frameTimer{}
	case t.last.IsZero():
		t.last = now
	default:
		t.last, t.took = now, now.Sub(t.last)
	}
}

// FrameTime returns the time between the last two frames. It reports false unless both were drawn, and as soon as they could be.
func (w *Window) FrameTime() (time.Duration, bool) { return w.timer.took, w.timer.took > 0 }
