package race

import (
	"errors"
	"math"
	"regexp"
	"slices"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
)

// Reasons that a level is no good for a race.
var (
	ErrNoFinish       = errors.New("it has no way to finish")
	ErrSeveralPlayers = errors.New("it is for several players in one world")
	ErrNoRide         = errors.New("it ends at once, whatever the rider does")
)

// trialTicks is how long [Raceable] rides a level.
const trialTicks = 3 * world.TicksPerSecond

// What gives away that a script ends the ride itself, and that it wants more than
// one player: it compares their number, or asks for one other than the first.
var (
	callsWin     = regexp.MustCompile(`\bWinA?Player\b`)
	wantsSeveral = regexp.MustCompile(`\bNumberOfPlayers\s*\(\s*\)\s*([<>]=?|[=~]=)\s*[12]\b|` +
		`\b(\w*APlayer\w*|GetPlayer(Velocity|Speed|Angle))\s*\(([^()]*,)?\s*[1-3]\s*\)`)
)

// Raceable returns why a level should not be drawn for a race, or nil. It reads the
// script and rides the first seconds, so it cannot prove that a level can be finished.
func Raceable(track *world.Track) error {
	switch l := track.Level; {
	case !canReachFinish(l) && !scriptHas(l, callsWin):
		return ErrNoFinish
	case scriptHas(l, wantsSeveral):
		return ErrSeveralPlayers
	}
	idle, _, err := trial(track, run.Input{})
	if err != nil || idle == trialTicks {
		return err
	}
	const everyKey = math.MaxUint16
	for _, in := range []run.Input{{Drive: run.Full}, {Drive: -run.Full}, {Pull: run.Full}, {Pull: -run.Full}, {Hooks: everyKey}} {
		if ticks, finished, err := trial(track, in); err == nil && (ticks > idle || finished && ticks < idle) {
			return nil
		}
	}
	return ErrNoRide
}

// canReachFinish reports whether there is a flower, and no wall of the limits keeps a rider
// from it or from a strawberry. A script can move all three, and a rider may start outside.
func canReachFinish(l *level.Level) bool {
	walledIn := !l.Scripted && geom.Around(l.Start(), 0).Overlaps(l.Limits)
	reachable := func(e level.Entity) bool {
		return !walledIn || geom.Around(e.Pos, e.Radius+bike.WheelRadius).Overlaps(l.Limits)
	}
	return slices.ContainsFunc(l.Entities, func(e level.Entity) bool { return e.Kind == level.Finish && reachable(e) }) &&
		!slices.ContainsFunc(l.Entities, func(e level.Entity) bool { return e.Kind == level.Strawberry && !reachable(e) })
}

func scriptHas(l *level.Level, call *regexp.Regexp) bool {
	return call.MatchString(l.Script.Text) ||
		slices.ContainsFunc(l.Script.Files, func(f level.Chunk) bool { return call.MatchString(f.Code) })
}

// trial returns for how many of the first ticks a ride with one input lasts, and whether it has finished.
func trial(track *world.Track, in run.Input) (ticks int, finished bool, err error) {
	w, err := world.New(track, world.Options{})
	for ; err == nil && ticks < trialTicks && !w.Over(); ticks++ {
		err = run.Step(w, in)
		in = in.Held()
	}
	return ticks, err == nil && w.Riders[0].Finished, err
}
