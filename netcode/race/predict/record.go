package predict

import (
	"sort"

	"berm/game/run"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// record is all that it takes to ride a round again from its start.
type record struct {
	inputs   []run.Input    // by tick
	received int            // how many of them the server has no need of
	edits    int            // how many the server has told of
	takes    []run.Take     // by tick
	states   map[int][]byte // the server's riders, by tick

	began    int // the tick of the server's last restart
	returned int // the end of the last try that Correct has returned
}

// step rides one recorded tick.
func (rec *record) step(r *race.Ride) {
	for _, take := range rec.takes[rec.takenBefore(r.Tick):rec.takenBefore(r.Tick+1)] {
		take.Apply(r.World)
	}
	_ = r.Step(rec.inputs[r.Tick]) // the server's script fails too, and it ends the ride
}

// takenBefore returns how many of the takes come before a tick.
func (rec *record) takenBefore(tick int) int {
	return sort.Search(len(rec.takes), func(i int) bool { return rec.takes[i].Tick >= tick })
}

// coast empties some ticks' inputs, and reports whether any was not empty.
func (rec *record) coast(from, ticks int) (changed bool) {
	end := min(from+ticks, action.MaxTick)
	rec.inputs = append(rec.inputs, make([]run.Input, max(end-len(rec.inputs), 0))...)
	for tick := from; tick < end; tick++ {
		changed = changed || rec.inputs[tick] != run.Input{}
		rec.inputs[tick] = run.Input{}
	}
	return changed
}

// unsent returns the oldest inputs that the server lacks, as many as fit a datagram.
func (rec *record) unsent() run.Holds {
	var holds run.Holds
	for _, in := range rec.inputs[min(rec.received, len(rec.inputs)):] {
		switch n := len(holds); {
		case n > 0 && holds[n-1].Held() == in && holds[n-1].Ticks < action.MaxHoldTicks:
			holds[n-1].Ticks++
		case n == action.MaxHolds:
			return holds
		default:
			holds = append(holds, run.Hold{Input: in, Ticks: 1})
		}
	}
	return holds
}
