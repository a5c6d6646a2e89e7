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
	"berm/assets/xmoto/lists"

	"berm/game/level"
	"berm/game/level/maker"
	"berm/game/plain"
	"berm/game/world"
)

// none stands in a table for a value that there is not.
const none = "-"

// WriteTimes lists a book as tab-separated text, by the levels' ids, the newest version first.
// With all, each level that has no time on its present version gets a row too.
func WriteTimes(ctx context.Context, out io.Writer, book *Book, levels *library.Library, all bool) error {
	catalogue, err := levels.Wait(ctx)
	if err != nil {
		return err
	}
	ids := book.Levels()
	levels.LearnVersions(ctx, ids)
	_ = book.AdoptInstalled(ctx, levels, ids...) // if the disk refuses, it still holds for this table
	listed := make(map[string]*library.Entry, len(catalogue.Entries))
	for _, entry := range catalogue.Entries {
		listed[entry.ID] = &entry
		if all {
			ids = append(ids, entry.ID)
		}
	}
	slices.Sort(ids)

	table := bufio.NewWriter(out)
	fmt.Fprintln(table, "level\ttime\tmedal\trecord\tcurrent")
	for _, id := range slices.Compact(ids) {
		times, finished := book.On(id), false
		for _, best := range slices.Backward(times) {
			record := catalogue.Lists.Records[id] // a time on a level that is not here is on X-Moto's copy
			if !best.Version.IsZero() {
				record = levels.Record(ctx, best.Ref())
			}
			version, made := presentVersion(ctx, levels, times)
			current := best.Version == version
			if !current {
				made = maker.Finish{}
			}
			medal := TargetsOf(best.Ref(), made, record).MedalOf(book.Player(), best.Ticks)
			writeRow(table, id, best.Ticks, medal, record, current)
			finished = finished || current
		}
		if all && listed[id] != nil && !finished {
			writeRow(table, id, 0, NoMedal, catalogue.Record(listed[id]), true)
		}
	}
	return cmp.Or(table.Flush(), ctx.Err())
}

// presentVersion returns the version that a level has now, with its maker's finish: in the folders of levels,
// or else in the file that it was ridden from. If it is gone from both, the newest that has a time stands for it.
func presentVersion(ctx context.Context, levels *library.Library, times []Time) (level.Version, maker.Finish) {
	newest := times[len(times)-1]
	entry, err := levels.Find(ctx, newest.Level)
	if newest.File != "" && (err != nil || entry.Origin == library.Fetched) {
		entry, err = levels.Resolve(ctx, newest.File)
	}
	if err == nil && entry.ID == newest.Level {
		if version, err := levels.Version(entry.File); err == nil {
			return version, entry.Maker
		}
	}
	return newest.Version, maker.Finish{}
}

func writeRow(table io.Writer, id string, ticks int, medal Medal, record lists.Record, current bool) {
	answer := "no"
	if current {
		answer = "yes"
	}
	fmt.Fprintln(table, strings.Join([]string{plain.Line(id), seconds(ticks), medal.String(), seconds(record.Ticks), answer}, "\t"))
}

func seconds(ticks int) string {
	if ticks == 0 {
		return none
	}
	return fmt.Sprintf("%.2f", float64(ticks)/world.TicksPerSecond)
}
