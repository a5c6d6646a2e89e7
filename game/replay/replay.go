// Package replay reads, writes, records and plays X-Moto's .rpl files. A replay
// holds positions and events, so playing one simulates nothing. Berm adds the
// controls, from which its time can be checked.
package replay

import (
	"fmt"
	"math"

	"berm/game/event"
	"berm/game/frame"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/plain"
	"berm/game/run"
	"berm/game/world"
)

// Limits on a replay.
const (
	MaxBytes = 64 << 20 // as a file, and expanded
	MaxHours = 24
	MaxTicks = MaxHours * 60 * 60 * world.TicksPerSecond
)

// Header is what a list of replays shows.
type Header struct {
	Level    string        // its id
	Version  level.Version // of the level; zero if unknown, as in X-Moto's own replays
	Player   string
	Finished bool
	Time     int // of the finish, in ticks; meaningless unless Finished
}

// Ref returns the level, whose version may be unknown.
func (h Header) Ref() level.Ref { return level.Ref{ID: h.Level, Version: h.Version} }

// Replay is one run.
type Replay struct {
	Header
	Frames []frame.Frame // at least one
	Events []byte        // encoded, which is a quarter of their size; see package event
	Tracks []Track
	// Run is the controls that were ridden, or nil. Only riding them shows that they give the frames and the time.
	Run *run.Run
	// Extras are the events that X-Moto's format has no room for, in order of time:
	// checkpoints, crashes, returns, and the losses of entities that a return undid.
	Extras []event.Event

	unreadable error // what is wrong with the file's extension
}

// Track is the path of a physics block.
type Track struct {
	Block   string
	Samples []Sample
}

// Sample is where a physics block was at a time.
type Sample struct {
	Clock int
	Pos   geom.Vec
	Angle float64
}

// End returns the clock at the last frame.
func (r *Replay) End() int { return clockOf(&r.Frames[len(r.Frames)-1]) }

// Summary describes r on one line. The time of an unfinished run is its length.
func (r *Replay) Summary() string {
	outcome := run.Outcome{Finished: r.Finished, Time: r.End()}
	if r.Finished {
		outcome.Time = r.Time
	}
	return fmt.Sprintf("level=%s player=%s %s", plain.Line(r.Level), plain.Line(r.Player), outcome)
}

func clockOf(f *frame.Frame) int {
	return int(max(0, min(math.Round(float64(f.Time)*world.TicksPerSecond), math.MaxInt32)))
}
