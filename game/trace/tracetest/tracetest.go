// Package tracetest holds a simulation to the traces of X-Moto's own engine.
package tracetest

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"berm/e2e/testkit"
	"berm/game/geom"
)

// Check runs every scenario of a folder through simulate, which is given the paths of
// a level and of inputs and returns the trace. That must agree tick by tick with
// X-Moto's at first, and within X-Moto's own spread to the end.
func Check(t *testing.T, folder string, simulate func(t *testing.T, level, inputs string) []byte) {
	read := func(name string) []row { return table(testkit.Must(os.ReadFile(filepath.Join(folder, name)))) }
	tolerances := read("tolerances.csv")
	for _, scenario := range read("scenarios.csv") {
		name := scenario["scenario"]
		t.Run(name, func(t *testing.T) {
			got := table(simulate(t, filepath.Join(folder, scenario["level"]), filepath.Join(folder, name+".inputs.csv")))
			want := read(name + ".trace.csv")
			if len(got) != len(want) {
				t.Fatalf("%d rows, want %d", len(got), len(want))
			}
			for tick := range int(scenario.number("lockstep_ticks")) + 1 {
				checkTick(t, got[tick], want[tick])
			}
			for _, limit := range tolerances {
				if tick := int(limit.number("tick")); limit["scenario"] == name {
					checkEnvelope(t, got[tick], want[tick], limit)
				}
			}
			checkEnding(t, got, "dead", scenario["death_from"], scenario["death_to"])
			checkEnding(t, got, "finished", scenario["finish_from"], scenario["finish_to"])
			checkEqual(t, got[len(got)-1], want[len(want)-1], "dir", "remaining", "flips")
		})
	}
}

type row map[string]string

func (r row) number(name string) float64 {
	value, _ := strconv.ParseFloat(r[name], 64)
	return value
}

func (r row) distance(to row, prefix string) float64 {
	return math.Hypot(r.number(prefix+"x")-to.number(prefix+"x"), r.number(prefix+"y")-to.number(prefix+"y"))
}

func (r row) turn(to row, name string) float64 {
	return math.Abs(geom.WrapAngle(r.number(name) - to.number(name)))
}

func table(data []byte) (rows []row) {
	records := testkit.Must(csv.NewReader(bytes.NewReader(data)).ReadAll())
	for _, record := range records[1:] {
		r := row{}
		for i, name := range records[0] {
			r[name] = record[i]
		}
		rows = append(rows, r)
	}
	return rows
}

func checkTick(t *testing.T, got, want row) {
	t.Helper()
	far := max(got.distance(want, ""), got.distance(want, "rear_"), got.distance(want, "front_"), got.distance(want, "head_"))
	if far > 0.001 || got.turn(want, "angle") > 0.002 || max(got.turn(want, "rear_angle"), got.turn(want, "front_angle")) > 0.01 ||
		math.Abs(got.number("rpm")-want.number("rpm")) > 20 {
		t.Fatalf("out of step:\n got %v\nwant %v", got, want)
	}
	checkEqual(t, got, want, "dir", "dead", "finished", "remaining", "flips", "zones", "asleep")
}

func checkEnvelope(t *testing.T, got, want, limit row) {
	t.Helper()
	if got.distance(want, "") > limit.number("position") || got.turn(want, "angle") > limit.number("angle") ||
		got.distance(want, "head_") > limit.number("head") {
		t.Errorf("outside %v:\n got %v\nwant %v", limit, got, want)
	}
}

func checkEqual(t *testing.T, got, want row, names ...string) {
	t.Helper()
	for _, name := range names {
		if got[name] != want[name] {
			t.Fatalf("tick %s: %s is %s, want %s", want["tick"], name, got[name], want[name])
		}
	}
}

func checkEnding(t *testing.T, rows []row, flag, from, to string) {
	t.Helper()
	tick := slices.IndexFunc(rows, func(r row) bool { return r[flag] == "1" })
	if from == "" && tick >= 0 || from != "" && (tick < testkit.Must(strconv.Atoi(from)) || tick > testkit.Must(strconv.Atoi(to))) {
		t.Errorf("%s from tick %d, want between %q and %q", flag, tick, from, to)
	}
}
