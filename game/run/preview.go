package run

import "berm/game/world"

// PreviewTicks is how far a preview goes. The commands of a script's OnLoad take
// effect in the first tick, and its Tick is first called in the second.
const PreviewTicks = 2

// Preview returns the level as its script sets it up, to be shown while the clock
// waits at the start. It is a world of its own, since riding the real one that far
// would cost the rider time. It is nil if there is no script, or that fails.
func (r *Run) Preview(track *world.Track) *world.World {
	if !track.Level.Scripted {
		return nil
	}
	w, err := r.Start(track)
	if err == nil {
		err = Holds{{Ticks: PreviewTicks}}.Play(w, nil)
	}
	if err != nil {
		return nil
	}
	return w
}
