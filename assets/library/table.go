package library

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"

	"berm/game/bike"
	"berm/game/level"
	"berm/game/plain"
	"berm/game/trace"
	"berm/game/world"
)

// CheckTicks is how long [Table.Check] runs a level.
const CheckTicks = 300

// TableHeader names the columns of a [Table].
const TableHeader = "file\tid\tname\tblocks\tvertices\tstrawberries\tscripted\tphysics\tstart_x\tstart_y"

// Table lists levels as tab-separated text.
type Table struct {
	Out     io.Writer
	Problem func(error)  // is told of each level that is broken, which gets no row
	Check   bool         // also run each level, with a rider who does nothing, and look for mistakes in it
	Warn    func(string) // is told of each mistake, in a line that names the file
}

// Write writes the header and a row for each file.
func (t Table) Write(ctx context.Context, files []File) error {
	_, err := fmt.Fprintln(t.Out, TableHeader)
	for _, file := range files {
		if err != nil || ctx.Err() != nil {
			break
		}
		loaded, problem := file.Load()
		if problem == nil && t.Check {
			problem = loaded.check(t.Warn)
		}
		if problem != nil {
			t.Problem(problem)
		} else {
			err = loaded.writeRow(t.Out)
		}
	}
	return cmp.Or(err, ctx.Err())
}

func (l *Loaded) check(warn func(string)) error {
	warnings, err := l.Check()
	for _, w := range warnings {
		warn(plain.Line(fmt.Sprintf("%s:%d: warning: %v", l.Path, w.Line, w)))
	}
	if err != nil {
		return l.Problem(err)
	}
	return nil
}

// Check looks for mistakes in a level, and runs it for [CheckTicks] with a rider who does nothing. An error is why that failed.
func (l *Loaded) Check() ([]level.Warning, error) {
	warnings, err := l.Track.Level.Warnings(l.Data)
	if err != nil {
		return nil, err
	}
	return warnings, trace.Run(l.Track, make([]bike.Controls, CheckTicks), func(int, *world.World) {})
}

func (l *Loaded) writeRow(out io.Writer) error {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 32) }
	digit := map[bool]int{true: 1}
	lvl := l.Track.Level
	_, err := fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%d\t%d\t%d\t%d\t%s\t%s\n",
		plain.Line(l.Path), plain.Line(l.ID), plain.Line(l.Name), len(lvl.OwnBlocks()), lvl.Vertices(), lvl.Count(level.Strawberry),
		digit[l.Scripted], digit[l.Physics], number(lvl.Start().X), number(lvl.Start().Y))
	return err
}
