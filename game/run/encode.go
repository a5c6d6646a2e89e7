package run

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"berm/game/script"
	"berm/game/world"
)

// The first line of a run's text names the version of its format. The older has only holds.
const (
	header       = "berm-run 1"
	inputsHeader = "berm-inputs 1"
)

// Limits on a run.
const (
	MaxTicks = 24 * 60 * 60 * world.TicksPerSecond
	MaxHolds = 1 << 20 // nearly three hours, if a stick moves in every tick
	MaxTakes = 1 << 16
	MaxBytes = 16 << 20 // as text
)

// ErrTooLarge is the error for a run that passes a limit.
var ErrTooLarge = errors.New("the run is too long")

// Encode returns r as the text that [Parse] reads: a line for each thing that the ride
// depends on, then a word for each hold, such as 48DL for 48 ticks of driving and leaning left.
func (r *Run) Encode() ([]byte, error) {
	if r.Ticks() > MaxTicks || len(r.Holds) > MaxHolds || len(r.Takes) > MaxTakes {
		return nil, ErrTooLarge
	}
	text := fmt.Appendf(nil, "%s\nlevel %q %s\nsimulation %d\nseed %d\n", header, r.Level.ID, r.Level.Version, r.Simulation, r.Seed)
	if r.Respawn != 0 {
		text = fmt.Appendf(text, "respawn %d\n", r.Respawn)
	}
	for _, action := range slices.Sorted(maps.Keys(r.KeyNames)) {
		text = fmt.Appendf(text, "key %q %q\n", action, r.KeyNames[action])
	}
	for _, take := range r.Takes {
		text = fmt.Appendf(text, "take %d %d\n", take.Tick, take.Strawberry)
	}
	const wordsPerLine = 16
	for line := range slices.Chunk(r.Holds, wordsPerLine) {
		for _, h := range line {
			text = append(h.appendWord(text), ' ')
		}
		text[len(text)-1] = '\n'
	}
	if len(text) > MaxBytes {
		return nil, ErrTooLarge
	}
	return text, nil
}

func (h Hold) appendWord(text []byte) []byte {
	text = strconv.AppendInt(text, int64(h.Ticks), 10)
	text = appendAxis(text, int64(h.Drive), 'D', 'B')
	text = appendAxis(text, int64(h.Pull), 'L', 'R')
	if h.Turn {
		text = append(text, 'T')
	}
	if h.Retry {
		text = append(text, 'C')
	}
	for i := range script.MaxKeyHooks {
		if h.Hooks&(1<<i) != 0 {
			text = strconv.AppendInt(append(text, 'K'), int64(i+1), 10)
		}
	}
	return text
}

// appendAxis appends the letter of a direction, and how far unless that is all the way.
func appendAxis(text []byte, value int64, positive, negative byte) []byte {
	switch {
	case value > 0:
		text = append(text, positive)
	case value < 0:
		text, value = append(text, negative), -value
	}
	if 0 < value && value < Full {
		text = strconv.AppendInt(text, value, 10)
	}
	return text
}

// IsText reports whether data starts like the text of a run, of any version.
func IsText(data []byte) bool {
	start := string(data[:min(len(data), 64)])
	return strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(start, byteOrderMark)), "berm-")
}
