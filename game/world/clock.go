package world

import "time"

// The rate of the game clock.
const (
	TicksPerSecond = 100
	TickTime       = time.Second / TicksPerSecond
)

// MaxClock is where penalties stop adding to the clock: about 124 days.
const MaxClock = 1 << 30

// Duration returns how long a number of ticks lasts.
func Duration(ticks int) time.Duration { return time.Duration(ticks) * TickTime }

// Ticks returns how many whole ticks fit in a time.
func Ticks(d time.Duration) int { return int(d / TickTime) }
