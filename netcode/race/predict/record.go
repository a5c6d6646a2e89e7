package predict

import (
	"sort"

	"berm/netcode/action"
	"berm/netcode/race/lockstep"
)

// record is all that it takes to ride a round again from its start.
type record struct {
	inputs   []action.Input // by tick
	received int            // how many of them the server has no need of
	edits    int            // how many the server has told of
	takes    []action.Edit  // by tick
	states   map[int][]byte // the server's riders, by tick
}

// step rides one recorded tick.
func (rec *record) step(r *lockstep.Ride) {
	first := sort.Search(len(rec.takes), func(i int) bool { return rec.takes[i].Tick >= r.Tick })
	for _, take := range rec.takes[first:] {
		if take.Tick > r.Tick {
			break
		}
		r.Take(take.Value)
	}
	_ = r.Step(lockstep.Controls(rec.inputs[r.Tick])) // the server's script fails too, and it ends the ride
}

// coast empties some ticks' inputs, and reports whether any was not empty.
func (rec *record) coast(from, ticks int) (changed bool) {
	end := min(from+ticks, action.MaxTick)
	rec.inputs = append(rec.inputs, make([]action.Input, max(end-len(rec.inputs), 0))...)
	for tick := from; tick < end; tick++ {
		changed = changed || rec.inputs[tick] != action.Input{}
		rec.inputs[tick] = action.Input{}
	}
	return changed
}

// unsent returns the oldest inputs that the server lacks, as many as fit a datagram.
func (rec *record) unsent() []action.Run {
	var runs []action.Run
	for _, input := range rec.inputs[min(rec.received, len(rec.inputs)):] {
		switch n := len(runs); {
		case n > 0 && runs[n-1].Input == input && runs[n-1].Ticks < action.MaxRunTicks:
			runs[n-1].Ticks++
		case n == action.MaxRuns:
			return runs
		default:
			runs = append(runs, action.Run{Input: input, Ticks: 1})
		}
	}
	return runs
}
