package bidi

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	algorithm "github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// Run is a stretch of a line that is written in one direction.
type Run struct {
	Start, End int // in bytes
	level      int // as in Unicode's algorithm: odd is right-to-left
	control    bool
}

// RightToLeft reports whether the run starts at its right end.
func (r Run) RightToLeft() bool { return r.level%2 == 1 }

// Runs divides one line, and returns the parts as they stand from left to right.
// The controls are in none of them.
//
// The line as a whole runs from right to left only if all its letters do, so
// that a sentence is not turned round by the name that it starts with.
func Runs(line string) []Run {
	if !strings.ContainsFunc(line, reorders) {
		return []Run{{End: len(line)}}
	}
	text := disarm([]rune(line))
	direction := algorithm.LeftToRight
	if letters := slices.Collect(letterDirections(string(text))); len(letters) > 0 && !slices.Contains(letters, false) {
		direction = algorithm.RightToLeft
	}
	levels := levelsOf(text, direction)
	var runs []Run
	for start, r := range line {
		next := Run{Start: start, End: len(line), level: levels[0], control: IsControl(r)}
		levels = levels[1:]
		if len(runs) > 0 {
			last := &runs[len(runs)-1]
			if last.level == next.level && last.control == next.control {
				continue
			}
			last.End = start
		}
		runs = append(runs, next)
	}
	reorder(runs)
	return slices.DeleteFunc(runs, func(r Run) bool { return r.control })
}

// levelsOf returns the level of each character.
//
// The library computes them, but its methods join neighbours that merely have
// the same direction. That would put the "go" of "שלום 12 go" on the wrong side
// of the Hebrew, so the levels are read from its result directly.
func levelsOf(text []rune, direction algorithm.Direction) []int {
	computed := reflect.ValueOf(new(algorithm.Paragraph).Segment(text, direction)).FieldByName("levels")
	levels := make([]int, len(text))
	for i := range computed.Len() {
		levels[i] = int(computed.Index(i).Int())
	}
	return levels
}

// reorder is rule L2 of Unicode's algorithm.
func reorder(runs []Run) {
	highest := slices.MaxFunc(runs, func(a, b Run) int { return a.level - b.level }).level
	for level := highest; level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}

// letterDirections yields, for each letter outside isolates, whether it is right-to-left.
func letterDirections(text string) iter.Seq[bool] {
	return func(yield func(bool) bool) {
		depth := 0
		for _, r := range text {
			switch c := class(r); {
			case opens(r):
				depth++
			case r == closeIsolate:
				depth--
			case depth == 0 && (c == classes.L || c == classes.R || c == classes.AL):
				if !yield(c != classes.L) {
					return
				}
			}
		}
	}
}
