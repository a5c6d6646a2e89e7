package race

import "time"

// Stopwatch turns real time into a race's, which stands still in a pause. Everything that is timed by it pauses together.
type Stopwatch struct {
	lost   time.Duration // to the pauses that are over
	paused time.Time     // since when; zero while it runs
}

// Paused reports whether the race's time stands still.
func (s *Stopwatch) Paused() bool { return !s.paused.IsZero() }

// SetPaused starts or ends a pause.
func (s *Stopwatch) SetPaused(now time.Time, paused bool) {
	switch {
	case paused == s.Paused():
	case paused:
		s.paused = now
	default:
		s.lost, s.paused = s.lost+now.Sub(s.paused), time.Time{}
	}
}

// Read returns the race's time at a real one.
func (s *Stopwatch) Read(now time.Time) time.Time {
	if s.Paused() {
		now = s.paused
	}
	return now.Add(-s.lost)
}

// When returns the real time of one of the race's. The zero time is never, which is also what it returns in a pause.
func (s *Stopwatch) When(t time.Time) time.Time {
	if t.IsZero() || s.Paused() {
		return time.Time{}
	}
	return t.Add(s.lost)
}
