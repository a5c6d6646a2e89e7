package window

import "time"

const (
	// maxJitter is how far from the display's beat a frame may begin, and still be taken to be on it.
	maxJitter = 4 * time.Millisecond
	// clockMemory is about how many frames the beat is worked out from.
	clockMemory = 60
	// maxSkips is how many frames in a row may skip beats before the display is taken to have a slower one.
	maxSkips = 3
)

// frameClock gives each frame its moment. A display shows frames on a steady beat, but the system wakes the game a millisecond or two
// early or late. Motion that followed those times would judder, so the clock finds the beat, and keeps to it while the frames do.
type frameClock struct {
	now, beat time.Duration
	followed  int // frames since the beat was last lost
	skips     int
}

// tick takes the time at which a frame begins, and returns its moment. That is within maxJitter of the time, and never goes back.
func (c *frameClock) tick(began time.Duration) time.Duration {
	since := max(began-c.now, 0)
	if c.followed < 2 || c.beat <= 0 {
		c.now, c.beat, c.followed = c.now+since, since, c.followed+1
		return c.now
	}
	beats := max((since+c.beat/2)/c.beat, 1)
	late := since - beats*c.beat
	c.skips++
	if beats == 1 {
		c.skips = 0
	}
	if late.Abs() > min(maxJitter, c.beat*2/5) || c.skips > maxSkips {
		*c = frameClock{now: c.now + since, followed: 1}
		return c.now
	}
	// These shares of the error make it the straight line that fits the frames best: an alpha-beta filter.
	c.followed = min(c.followed+1, clockMemory)
	n := time.Duration(c.followed)
	c.now += beats*c.beat + late*2*(2*n-1)/(n*(n+1))
	c.beat += late * 6 / (n * (n + 1) * beats)
	return c.now
}
