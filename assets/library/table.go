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
	for row := range inParallel(files, t.row) {
		if err != nil || ctx.Err() != nil {
			break
		}
		for _, warning := range row.warnings {
			t.Warn(warning)
		}
		if row.problem != nil {
			t.Problem(row.problem)
		} else {
			_, err = io.WriteString(t.Out, row.text)
		}
	}
	return cmp.Or(err, ctx.Err())
}

// row is what a table has to say of one file.
type row struct {
	text     string
	warnings []string
	problem  error
}

func (t Table) row(file File) row {
	loaded, err := file.Load()
	if err != nil {
		return row{problem: err}
	}
	r := row{text: loaded.rowText()}
	if !t.Check {
		return r
	}
	warnings, err := loaded.Check()
	for _, w := range warnings {
		r.warnings = append(r.warnings, plain.Line(fmt.Sprintf("%s:%d: warning: %v", file.Path, w.Line, w)))
	}
	if err != nil {
		r.problem = file.Problem(err)
	}
	return r
}

// Check looks for mistakes in a level, and runs it for [CheckTicks] with a rider who does nothing. An error is why that failed.
func (l *Loaded) Check() ([]level.Warning, error) {
	warnings, err := l.Track.Level.Warnings(l.Data)
	if err != nil {
		return nil, err
	}
	return warnings, trace.Run(l.Track, make([]bike.Controls, CheckTicks), func(int, *world.World) {})
}

func (l *Loaded) rowText() string {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 32) }
	digit := map[bool]int{true: 1}
	lvl := l.Track.Level
	return fmt.Sprintf("%s\t%s\t%s\t%d\t%d\t%d\t%d\t%d\t%s\t%s\n",
		plain.Line(l.Path), plain.Line(l.ID), plain.Line(l.Name), len(lvl.OwnBlocks()), lvl.Vertices(), lvl.Count(level.Strawberry),
		digit[l.Scripted], digit[l.Physics], number(lvl.Start().X), number(lvl.Start().Y))
}
