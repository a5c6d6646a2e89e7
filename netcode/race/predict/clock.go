package predict

import (
	"slices"
	"time"
)

const (
	// maxSlew is how much faster or slower than life the clock runs to correct an error.
	maxSlew = 0.03
	// maxSlewed is the largest error that is corrected so, rather than at once.
	maxSlewed = 500 * time.Millisecond
)

// Clock is the round's clock as a racer rides by it: ahead of the server's by
// the time that an input takes to get there.
type Clock struct {
	epoch   time.Time       // where stamps count from
	offsets []time.Duration // the newest few measures of the round's clock minus the stamp
	wanted  time.Duration   // their median
	offset  time.Duration
	stamp   int // of the newest measure
	read    time.Time
}

// NewClock returns a clock that reads what the server's was just said to.
func NewClock(now time.Time, server time.Duration) Clock {
	return Clock{epoch: now, wanted: server, offset: server, read: now}
}

// Stamp returns what to mark an input with.
func (c *Clock) Stamp(now time.Time) int { return int(now.Sub(c.epoch).Milliseconds()) + 1 }

// Measure takes the server's word on when an input arrived.
func (c *Clock) Measure(stamp, heard int) {
	const kept = 15
	if stamp <= c.stamp {
		return
	}
	c.stamp = stamp
	c.offsets = append(c.offsets, time.Duration(heard-stamp+1)*time.Millisecond)
	c.offsets = slices.Delete(c.offsets, 0, max(len(c.offsets)-kept, 0))
	var room [kept]time.Duration
	sorted := append(room[:0], c.offsets...)
	slices.Sort(sorted)
	c.wanted = sorted[len(sorted)/2]
}

// Read returns the time since the go, which is negative before it.
func (c *Clock) Read(now time.Time) time.Duration {
	most := time.Duration(float64(now.Sub(c.read)) * maxSlew)
	if miss := c.wanted - c.offset; miss.Abs() > maxSlewed || c.read.Sub(c.epoch)+c.offset < 0 {
		c.offset = c.wanted
	} else {
		c.offset += max(-most, min(miss, most))
	}
	c.read = now
	return now.Sub(c.epoch) + c.offset
}
