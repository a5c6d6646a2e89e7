// Package bot rides a level by the controls that a person has, at any pace. A [Bot] follows the
// [Line] of a recorded run and corrects itself as it goes, so no two of its rides are the same,
// and it goes on from wherever a crash has left it.
package bot

import (
	"math"
	"math/rand/v2"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/run"
	"berm/game/world"
)

// Times in ticks.
const (
	patience     = 250 // without getting further, after which it is stuck
	blunderTicks = 90
	// maxLate is how much lost time it hurries to make up, so that a crash costs it something.
	maxLate = 100
)

// Style is what sets a bot apart.
type Style struct {
	// Pace is how many times as long as the line's run it means to take. It cannot
	// do much better than 1.05, nor go slowly where a level needs speed.
	Pace float64
	// Blunders is how often in a minute it loses control. It survives some of that.
	Blunders float64
	// Careless has it blunder more while it is ahead of its pace, as it gets where a level cannot be ridden slowly.
	Careless bool
}

// Bot is one rider in one round.
type Bot struct {
	// Style may be changed at any time.
	Style Style

	rider rider
	scout scout
	dice  *rand.Rand

	asleep       int     // ticks until it reacts to a start
	mood         float64 // the phase of its spells of hurrying and dawdling
	blunder      int     // ticks for which it has lost control
	sinceBlunder int
	slip         run.Input

	down     bool     // it has crashed or given up, and waits to be put back
	failed   int      // the point at which it last did
	failures int      // in a row, near there
	retreat  int      // the point before which it wants to be put back; 0 for none
	last     geom.Vec // where the bike was a tick ago
}

// New returns a bot at the start of a line.
func New(line *Line, style Style, seed uint64) *Bot {
	b := &Bot{Style: style, dice: rand.New(rand.NewPCG(seed, 0)), rider: rider{line: line}}
	b.Restart()
	return b
}

// Restart tells b that its ride begins afresh. It remembers where it has failed.
func (b *Bot) Restart() {
	b.resume(0)
	b.mood, b.rider.late = 2*math.Pi*b.dice.Float64(), 0
	b.last, b.asleep = b.rider.line.at(0).pos, 1+b.dice.IntN(int(15*b.Style.Pace))
}

// Progress returns the tick at which the line's run was where b is.
func (b *Bot) Progress() int { return b.rider.at }

// Input returns what b does in the next tick of w, whose one rider it is. Call it for every tick.
// A bot that is stuck asks to retry, and throws itself off if that has no effect.
func (b *Bot) Input(w *world.World) run.Input {
	const leap = 1 // metres that no bike goes in a tick
	k := &w.Riders[0].Bike
	moved := k.Frame().Pos.Sub(b.last).Len() > leap
	b.last, b.sinceBlunder = k.Frame().Pos, b.sinceBlunder+1
	switch {
	case k.Dead():
		b.fail()
		b.rider.late++
		return run.Input{}
	case moved, b.down && b.blunder == 0:
		b.resume(b.rider.line.Locate(w, b.rider.at))
	}
	switch {
	case b.retreat > 0:
		return run.Input{Retry: true}
	case b.asleep > 0:
		b.asleep--
		return run.Input{}
	case b.blunder > 0:
		return b.lurch(k)
	case b.rider.stalled > patience, b.missedStrawberry(w):
		b.fail()
		b.loseControl(k, 3*blunderTicks)
		return run.Input{Retry: true}
	case b.dice.Float64()*60*world.TicksPerSecond < b.blunders():
		b.loseControl(k, blunderTicks)
	}
	b.think(w)
	return b.rider.input(k)
}

// blunders returns how often in a minute b loses control, as things stand.
func (b *Bot) blunders() float64 {
	const early, steep = 150, 25 // ticks ahead of its pace that it takes, and that add a blunder
	switch {
	case b.rider.line.at(b.rider.at).trigger > 0:
		return 0
	case !b.Style.Careless:
		return b.Style.Blunders
	}
	return b.Style.Blunders + max(0, min((-b.rider.late-early)/steep, 10))
}

// think sets the pace. Where things move, or b has failed before, it makes sure that it will get through.
func (b *Bot) think(w *world.World) {
	const swing, spell = 0.12, 130 // how much its pace varies, and in how many ticks of the line by a radian
	r, watchful := &b.rider, w.Scene.Motions() > 0 || b.nearFailure(b.rider.at)
	if !watchful || b.scout.due() {
		r.pace = b.Style.Pace * (1 + swing*min(b.Style.Pace-1, 1)*math.Sin(b.mood+float64(r.at)/spell))
		r.late = min(r.late, maxLate)
		if watchful {
			b.scout.start(w, r)
		}
	}
	if !watchful {
		return
	}
	if at, fails := b.scout.look(); fails {
		r.plan = b.improvise(at)
	}
}

// improvise returns a plan for getting past a point: sooner or later, faster or slower, and leaning otherwise.
func (b *Bot) improvise(at int) plan {
	const beyond = 80
	p := plan{effort: 0.1 + b.dice.Float64(), rush: 1.06, until: at + beyond, faithful: b.dice.IntN(2) == 0}
	if b.dice.IntN(2) == 0 {
		p.dash = b.rider.at + b.dice.IntN(max(at-b.rider.at, 0)+beyond)
	}
	if b.dice.IntN(2) == 0 {
		p.rush, p.tilt = 0.7+0.4*b.dice.Float64(), 0.25*b.dice.NormFloat64()
	}
	return p
}

// loseControl has b pull the wrong way at full throttle.
func (b *Bot) loseControl(k *bike.Bike, ticks int) {
	b.blunder, b.slip = ticks, run.Input{Drive: run.Full, Pull: int8(k.Facing().Sign()) * run.Full}
	if b.dice.IntN(3) == 0 {
		b.slip = run.Input{Drive: -run.Full, Pull: -b.slip.Pull}
	}
	b.scout.stop()
}

func (b *Bot) lurch(k *bike.Bike) run.Input {
	b.blunder, b.sinceBlunder = b.blunder-1, 0
	b.rider.keepUp(k)
	return b.slip
}
