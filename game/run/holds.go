package run

import (
	"iter"

	"berm/game/world"
)

// Hold is one input for some ticks. Its presses act in the first of them only.
type Hold struct {
	Input
	Ticks int
}

// Holds is the inputs of consecutive ticks.
type Holds []Hold

// Add returns hs with h at its end, as part of the last hold if h only goes on with that.
func (hs Holds) Add(h Hold) Holds {
	if last := len(hs) - 1; last >= 0 && hs[last].Held() == h.Input {
		hs[last].Ticks += h.Ticks
		return hs
	}
	return append(hs, h)
}

// Ticks returns the length of hs.
func (hs Holds) Ticks() int {
	ticks := 0
	for _, h := range hs {
		ticks += h.Ticks
	}
	return ticks
}

// First returns a copy of hs that stops after some ticks.
func (hs Holds) First(ticks int) Holds {
	var first Holds
	for _, h := range hs {
		h.Ticks = min(h.Ticks, ticks)
		if h.Ticks > 0 {
			first, ticks = append(first, h), ticks-h.Ticks
		}
	}
	return first
}

// Inputs yields the input of each tick.
func (hs Holds) Inputs() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for _, h := range hs {
			in := h.Input
			for range h.Ticks {
				if !yield(in) {
					return
				}
				in = in.Held()
			}
		}
	}
}

// Play rides hs in w, until they end, or the rider finishes, or dies with no retry
// or respawn to come. It calls afterTick, unless that is nil, after every tick.
func (hs Holds) Play(w *world.World, afterTick func()) error {
	return hs.play(w, nil, func() error {
		if afterTick != nil {
			afterTick()
		}
		return nil
	})
}

func (hs Holds) play(w *world.World, takes []Take, afterTick func() error) error {
	rider, tick, lastRetry := &w.Riders[0], 0, hs.lastRetry()
	for in := range hs.Inputs() {
		if rider.Finished || rider.Dead() && tick > lastRetry && !w.WillRespawn() {
			break
		}
		for ; len(takes) > 0 && takes[0].Tick <= tick; takes = takes[1:] {
			takes[0].Apply(w)
		}
		if err := Step(w, in); err != nil {
			return err
		}
		if err := afterTick(); err != nil {
			return err
		}
		tick++
	}
	return nil
}

// lastRetry returns how many ticks come before the last retry, or −1 if there is none.
func (hs Holds) lastRetry() int {
	last, tick := -1, 0
	for _, h := range hs {
		if h.Retry {
			last = tick
		}
		tick += h.Ticks
	}
	return last
}
