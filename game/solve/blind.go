package solve

import (
	"berm/game/run"
	"berm/game/world"
)

// Blind is a rider who never looks at the screen. It holds Drive, and leans to a fixed rhythm.
type Blind struct {
	Period int    // ticks from one lean to the next
	Leans  []int8 // the Pull of each lean, repeated; none for a rider who only holds Drive
}

// Blinds returns the rider who only holds Drive, and then those who also lean: always
// one way, or each way in turn, from three times a second to once in three seconds.
func Blinds() []Blind {
	riders := []Blind{{Period: world.TicksPerSecond}}
	for _, period := range []int{30, 50, 70, 100, 150, 200, 300} {
		for _, leans := range [][]int8{{leanLeft}, {leanRight}, {leanLeft, leanRight}, {leanRight, leanLeft}} {
			riders = append(riders, Blind{period, leans})
		}
	}
	return riders
}

// Finishes reports whether the rider gets to the finish. It gives up when it has reached no new place for a while.
func (b Blind) Finishes(track *world.Track) (bool, error) {
	const tap, stuck = 10, 8 * world.TicksPerSecond
	w, err := world.New(track, world.Options{})
	if err != nil {
		return false, err
	}
	seen, lastNew := map[[2]int]bool{}, 0
	for i := 0; !w.Over() && w.Scene.Clock-lastNew < stuck; i++ {
		lean := run.Input{Drive: drive}
		if len(b.Leans) > 0 {
			lean.Pull = b.Leans[i%len(b.Leans)]
		}
		holds := run.Holds{{Input: run.Input{Drive: drive}, Ticks: b.Period - tap}, {Input: lean, Ticks: tap}}
		if err := holds.Play(w, nil); err != nil {
			return false, err
		}
		at := w.Riders[0].Bike.Frame().Pos
		if cell := [2]int{int(at.X / 3), int(at.Y / 3)}; !seen[cell] {
			seen[cell], lastNew = true, w.Scene.Clock
		}
	}
	return w.Riders[0].Finished, nil
}
