package bot

import (
	"berm/game/run"
	"berm/game/world"
)

// Limits on looking ahead, in ticks. They keep a bot cheaper than a rider's network traffic is.
const (
	sight      = 450 // how far ahead it looks
	glanceGap  = 250 // between two looks that find the way clear
	sightRate  = 2   // that it may ride ahead for each of its own, in the long run
	sightBurst = 30  // and within one
	sightSaved = 4 * sight
)

// scout rides a copy of the world ahead of a bot, as a person watches a piston before going under it.
type scout struct {
	world world.World
	rider rider
	left  int // ticks of this look
	wait  int // until the next
	spent int // ticks ridden ahead that the bot's own have not yet made up for
}

// due counts one of the bot's ticks, and reports whether it is time for a new look.
func (s *scout) due() bool {
	s.spent, s.wait = max(s.spent-sightRate, 0), s.wait-1
	return s.left == 0 && s.wait <= 0 && s.spent+sight <= sightSaved
}

func (s *scout) start(w *world.World, r *rider) {
	w.CopyTo(&s.world)
	s.rider, s.left, s.wait = *r, sight, glanceGap
}

// stop gives up the look, so that a new one is due.
func (s *scout) stop() { s.left, s.wait = 0, 0 }

// look rides on for a little. It reports whether the bot will fail, and at which point.
func (s *scout) look() (at int, fails bool) {
	for range min(s.left, sightBurst) {
		rider := &s.world.Riders[0]
		zones := rider.Zones()
		_ = run.Step(&s.world, s.rider.input(&rider.Bike)) // a copy has no script, and only a script can fail
		s.left, s.spent = s.left-1, s.spent+1
		switch {
		case rider.Finished, rider.Zones() > zones: // nor can it tell what a script would do there
			s.left = 0
			return 0, false
		case rider.Dead(), s.rider.stalled > patience/2:
			s.stop()
			return s.rider.furthest, true
		}
	}
	return 0, false
}
