// Package replay reads, writes, records and plays X-Moto's .rpl files. A replay
// holds positions and events, not controls: playing one simulates nothing.
package replay

import (
	"fmt"
	"io"
	"math"
	"os"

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
	MaxTicks = 24 * 60 * 60 * world.TicksPerSecond
)

// Errors for a replay that passes a limit.
var (
	ErrTooLarge = fmt.Errorf("the replay is larger than %d MiB", MaxBytes>>20)
	ErrTooLong  = fmt.Errorf("the replay is longer than %d hours", MaxTicks/world.TicksPerSecond/3600)
)

// Header is what a list of replays shows.
type Header struct {
	Level    string        // its id
	Version  level.Version // of the level; zero if unknown, as in X-Moto's own replays
	Player   string
	Finished bool
	Time     int // of the finish, in ticks; meaningless unless Finished
}

// Replay is one run.
type Replay struct {
	Header
	Frames []frame.Frame // at least one
	Events []byte        // encoded, which is a quarter of their size; see package event
	Tracks []Track
	// Run is the controls that were ridden, or nil. Only riding them shows that they give the frames and the time.
	Run *run.Run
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
	finished, time := "no", r.End()
	if r.Finished {
		finished, time = "yes", r.Time
	}
	return fmt.Sprintf("level=%s player=%s finished=%s time=%.2f",
		plain.Line(r.Level), plain.Line(r.Player), finished, float64(time)/world.TicksPerSecond)
}

func clockOf(f *frame.Frame) int {
	return int(max(0, min(math.Round(float64(f.Time)*world.TicksPerSecond), math.MaxInt32)))
}

// ReadFile reads a .rpl file. Errors name it.
func ReadFile(path string) (*Replay, error) { return read(path, MaxBytes+1, Parse) }

// ReadHeader reads only the start of a .rpl file. Errors name it.
func ReadHeader(path string) (Header, error) { return read(path, longestHeader, ParseHeader) }

func read[T *Replay | Header](path string, most int64, parse func([]byte) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, most))
	if err != nil {
		return result, err
	}
	if result, err = parse(data); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return result, err
}
