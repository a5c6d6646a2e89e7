package referee

import (
	"slices"
	"time"

	"berm/netcode/protocol/action"
)

// pausable reports whether a pause would hold up nobody. A client that has lost its connection may be back at any moment.
func (r *Referee) pausable() bool {
	return len(r.present) == 1 && r.phase != action.Lobby &&
		!slices.ContainsFunc(r.clients, func(c *client) bool { return c.away && c.riding() })
}

func (r *Referee) setPaused(now time.Time, paused bool) {
	r.stopwatch.SetPaused(now, paused && r.pausable())
}
