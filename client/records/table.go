package records

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"berm/assets/library"

	"berm/game/level"
	"berm/game/plain"
	"berm/game/world"
)

// none stands in a table for a value that there is not.
const none = "-"

// WriteTimes lists a book as tab-separated text, by the levels' ids. With all, each level
// that has no time on its present version gets a row too.
func WriteTimes(ctx context.Context, out io.Writer, book *Book, levels *library.Library, all bool) error {
	catalogue, err := levels.Wait(ctx)
	if err != nil {
		return err
	}
	ids := book.Levels()
	_ = book.AdoptInstalled(ctx, levels, ids...) // if the disk refuses, it still holds for this table
	listed := make(map[string]bool, len(catalogue.Entries))
	for _, entry := range catalogue.Entries {
		listed[entry.ID] = true
		if all {
			ids = append(ids, entry.ID)
		}
	}
	slices.Sort(ids)

	table := bufio.NewWriter(out)
	fmt.Fprintln(table, "level\ttime\tmedal\trecord\tcurrent")
	for _, id := range slices.Compact(ids) {
		times := book.On(id)
		finished := len(times) > 0 && writeLevel(table, times, presentVersion(ctx, levels, times))
		if all && listed[id] && !finished {
			writeRow(table, id, none, none, true)
		}
	}
	return cmp.Or(table.Flush(), ctx.Err())
}

// presentVersion returns the version that a level has now: in the folders of levels, or else in
// the file that it was ridden from. If it is gone from both, the newest that has a time stands for it.
func presentVersion(ctx context.Context, levels *library.Library, times []Time) level.Version {
	newest := times[len(times)-1]
	entry, err := levels.Find(ctx, newest.Level)
	if newest.File != "" && (err != nil || entry.Origin == library.Fetched) {
		entry, err = levels.Resolve(ctx, newest.File)
	}
	if err == nil && entry.ID == newest.Level {
		if version, err := levels.Version(entry.File); err == nil {
			return version
		}
	}
	return newest.Version
}

// writeLevel writes the times on one level, the newest version's first, and reports whether one is on the present version.
func writeLevel(table io.Writer, times []Time, present level.Version) (finished bool) {
	for _, best := range slices.Backward(times) {
		current := best.Version == present
		medal, _ := MedalFor(best.Ref(), best.Ticks)
		seconds := fmt.Sprintf("%.2f", float64(best.Ticks)/world.TicksPerSecond)
		writeRow(table, best.Level, seconds, medal.String(), current)
		finished = finished || current
	}
	return finished
}

func writeRow(table io.Writer, id, time, medal string, current bool) {
	answer := "no"
	if current {
		answer = "yes"
	}
	fmt.Fprintln(table, strings.Join([]string{plain.Line(id), time, medal, none, answer}, "\t"))
}
