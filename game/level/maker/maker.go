// Package maker reads the finish that a level's maker rode in the editor. It travels in the
// level's file, is the level's ghost and sets its medals.
package maker

import (
	"context"
	"errors"

	"berm/game/level"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
)

// How much longer than the maker's time each medal allows, in percent.
const (
	goldMargin   = 6
	silverMargin = 25
	bronzeMargin = 70
)

// ErrNoFinish means that the run in a level's file does not finish in the time that the file gives.
var ErrNoFinish = errors.New("the maker's run does not finish the level in its time")

// Finish is the maker's finish. Times are in ticks.
type Finish struct {
	Player string
	Time   int
	// Gold, Silver and Bronze are the slowest times that earn each medal.
	Gold, Silver, Bronze int
	Run                  *run.Run
}

// Of returns the maker's finish, if the level has one that was ridden on this very version. It rides nothing, so it is quick.
func Of(track *world.Track) (Finish, bool) {
	stored := track.Level.MakerRun
	if stored.Time <= 0 || stored.Time > run.MaxTicks {
		return Finish{}, false
	}
	ridden, err := run.Parse([]byte(stored.Text))
	if err != nil || ridden.Level != track.Ref {
		return Finish{}, false
	}
	// allow rounds up to a multiple of step, since a round figure is easier to aim at.
	allow := func(percent, step int) int { return (stored.Time*(100+percent)/100 + step - 1) / step * step }
	f := Finish{Player: stored.Player, Time: stored.Time, Run: ridden}
	f.Gold = allow(goldMargin, world.TicksPerSecond/10)
	f.Silver = allow(silverMargin, world.TicksPerSecond/2)
	f.Bronze = max(allow(bronzeMargin, world.TicksPerSecond), f.Silver)
	return f, true
}

// Store returns a finished run as a level's file holds it.
func Store(ridden *run.Run, player string, time int) (level.MakerRun, error) {
	text, err := ridden.Encode()
	return level.MakerRun{Player: player, Time: time, Text: string(text)}, err
}

// Ghost rides the finish again, and returns its replay. That is slow, so it stops when ctx ends.
func (f Finish) Ghost(ctx context.Context, track *world.Track) (*replay.Replay, error) {
	ghost, err := replay.FromRun(ctx, f.Run, track, f.Player)
	if err == nil && (!ghost.Finished || ghost.Time != f.Time) {
		return nil, ErrNoFinish
	}
	return ghost, err
}
