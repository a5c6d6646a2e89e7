// Package trace runs a level without a window: it reads a rider's inputs from
// CSV and writes the state after each tick as CSV.
package trace

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"berm/game/bike"
	"berm/game/run"
	"berm/game/world"
)

// MaxTicks is the most rows of inputs: a day of riding.
const MaxTicks = 24 * 60 * 60 * world.TicksPerSecond

// InputsHeader names the columns of a file of inputs.
const InputsHeader = "tick,throttle,brake,pull,turn"

// column is one column of inputs: where the file has it, and its range.
type column struct {
	name      string
	at        int
	low, high float64
}

// ReadInputs reads the controls of ticks 1, 2 and so on. The columns may come in
// any order, and others are ignored.
func ReadInputs(r io.Reader) ([]bike.Controls, error) {
	rows := csv.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	rows.FieldsPerRecord, rows.TrimLeadingSpace, rows.ReuseRecord = -1, true, true
	var (
		columns  []column
		width    int
		pedals   bike.Pedals
		controls []bike.Controls
	)
	for {
		row, err := rows.Read()
		switch {
		case errors.Is(err, io.EOF) && columns == nil:
			return nil, errors.New("there is no header: " + InputsHeader)
		case errors.Is(err, io.EOF):
			return controls, nil
		case err != nil:
			return nil, err
		case !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
		case columns == nil:
			columns, err = findColumns(row)
			width = len(row)
		case strings.TrimSpace(strings.Join(row[min(width, len(row)):], "")) != "":
			err = fmt.Errorf("there are %d values under %d headings", len(row), width)
		default:
			var next bike.Controls
			next, err = parseRow(row, columns, len(controls)+1, &pedals)
			controls = append(controls, next)
		}
		if err != nil {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func findColumns(header []string) ([]column, error) {
	columns := []column{{"tick", 0, 1, MaxTicks}, {"throttle", 0, 0, 1}, {"brake", 0, 0, 1}, {"pull", 0, -1, 1}, {"turn", 0, 0, 1}}
	for i := range columns {
		c := &columns[i]
		c.at = slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), c.name) })
		if c.at < 0 {
			return nil, fmt.Errorf("there is no column %q: the header is to be %s, with commas", c.name, InputsHeader)
		}
	}
	return columns, nil
}

func parseRow(row []string, columns []column, wantTick int, pedals *bike.Pedals) (bike.Controls, error) {
	var values [5]float64
	for i, c := range columns {
		if c.at >= len(row) {
			return bike.Controls{}, fmt.Errorf("%s is missing", c.name)
		}
		value, err := strconv.ParseFloat(strings.TrimSpace(row[c.at]), 64)
		if err != nil || !(c.low <= value && value <= c.high) {
			return bike.Controls{}, fmt.Errorf("%s is %.20q, not a number from %.0f to %.0f", c.name, row[c.at], c.low, c.high)
		}
		values[i] = value
	}
	tick, throttle, brake, pull, turn := values[0], values[1], values[2], values[3], values[4]
	if tick != float64(wantTick) {
		return bike.Controls{}, fmt.Errorf("tick is %v where %d should come: there is one row for each", tick, wantTick)
	}
	if turn != 0 && turn != 1 {
		return bike.Controls{}, fmt.Errorf("turn is %v, not 0 or 1", turn)
	}
	pedals.SetThrottle(float32(throttle))
	pedals.SetBrake(float32(brake))
	return bike.Controls{Drive: pedals.Drive(), Pull: float32(pull), Turn: turn == 1}, nil
}

// AsRun returns inputs as a run, or nil unless each is a whole number of 127ths. They are
// ridden as they are, as X-Moto rode them, and a bike soon strays if one is rounded.
func AsRun(track *world.Track, inputs []bike.Controls) *run.Run {
	r := run.New(track, 0, nil)
	for _, controls := range inputs {
		in := run.Quantise(controls)
		if in.Controls() != controls {
			return nil
		}
		r.Add(in)
	}
	return r
}
