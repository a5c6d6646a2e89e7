package bot

import (
	"cmp"

	"berm/game/world"
)

// fail notes where b has come to grief. A blunder says nothing about the place. If it keeps failing
// at one, it goes back further each time, or to what opened the way if that is open only for a while.
func (b *Bot) fail() {
	const near, tries, stride = 200, 3, 150
	if !b.down && b.retreat == 0 && b.sinceBlunder > blunderTicks {
		at := b.rider.furthest
		if max(at-b.failed, b.failed-at) > near {
			b.failures = 0
		}
		b.failed, b.failures = at, b.failures+1
		if b.failures%tries == 0 {
			from := cmp.Or(b.rider.line.at(at).trigger, at)
			b.retreat = max(from-stride*b.failures/tries, 1)
		}
	}
	b.down, b.blunder = true, 0
}

// nearFailure reports whether the place where b last failed is in sight of a point.
func (b *Bot) nearFailure(at int) bool {
	return b.failed > 0 && at <= b.failed && b.failed-at < 2*sight
}

// resume takes up the line at a point, after a start, a respawn or a teleport.
func (b *Bot) resume(at int) {
	r := &b.rider
	lost := r.pace * float64(r.furthest-at)
	*r = rider{line: r.line, at: at, furthest: at, pace: b.Style.Pace, late: r.late + lost}
	if b.nearFailure(at) {
		r.plan = b.improvise(b.failed)
	}
	if at <= b.retreat {
		b.retreat = 0
	}
	b.down, b.blunder = false, 0
	b.scout.stop()
}

// missedStrawberry reports whether b has gone well past one without taking it.
func (b *Bot) missedStrawberry(w *world.World) bool {
	const past = 60
	return b.rider.line.at(b.rider.at-past).strawberries < w.Scene.Strawberries
}
