package bot

import (
	"berm/game/world"
)

// fail notes where b has come to grief, once for each time.
func (b *Bot) fail() {
	const near = 250 // ticks of the line
	if !b.down {
		at := b.rider.furthest
		if at > b.failed+near {
			b.failures = 0
		}
		b.failed, b.failures = at, b.failures+1
	}
	b.down, b.blunder = true, 0
}

// resume takes up the line at a point, after a start, a respawn or a teleport. Where it has
// failed once it takes the line's own speed, and after that whatever comes to mind.
func (b *Bot) resume(at int) {
	r := &b.rider
	lost := r.pace * float64(r.furthest-at)
	*r = rider{line: r.line, at: at, furthest: at, pace: b.Style.Pace, late: r.late + lost}
	if b.failures > 0 && b.failed-at < 2*sight {
		r.plan = b.retiming(b.failed)
		if b.failures%2 == 1 {
			r.plan.dash = 0
		}
	}
	b.down, b.blunder = false, 0
	b.scout.stop()
}

// missedStrawberry reports whether b has gone well past one without taking it.
func (b *Bot) missedStrawberry(w *world.World) bool {
	const past = 60
	return b.rider.line.at(b.rider.at-past).strawberries < w.Scene.Strawberries
}
