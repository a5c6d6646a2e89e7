package run

import (
	"math"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/script"
	"berm/game/world"
)

// Full is the value of an axis of an [Input] at full travel.
const Full = math.MaxInt8

// Input is all that a rider does in one tick.
type Input struct {
	Drive int8 // throttle up to Full, brake down to −Full
	Pull  int8 // positive leans left, which is counter-clockwise
	Turn  bool
	// Retry goes back before the tick, as [world.World.Retry] does.
	Retry bool
	// Hooks has bit i set if the key of [world.World.KeyHooks][i] goes down.
	Hooks uint16
}

// Every hook needs a bit, or this does not compile.
var _ = Input{Hooks: 1 << (script.MaxKeyHooks - 1)}

// Quantise returns controls as they are recorded and sent, and so as they are ridden.
func Quantise(c bike.Controls) Input {
	axis := func(value float32) int8 {
		if math.IsNaN(float64(value)) {
			return 0
		}
		return int8(math.Round(float64(max(-1, min(value, 1))) * Full))
	}
	return Input{Drive: axis(c.Drive), Pull: axis(c.Pull), Turn: c.Turn}
}

// Controls returns what in asks of the bike. [Quantise] undoes it.
func (in Input) Controls() bike.Controls {
	return bike.Controls{Drive: float32(in.Drive) / Full, Pull: float32(in.Pull) / Full, Turn: in.Turn}
}

// Held returns the part of in that lasts from tick to tick: its axes, without its presses.
func (in Input) Held() Input { return Input{Drive: in.Drive, Pull: in.Pull} }

// Step rides one tick of a world with one rider. Any input is safe. An error is that of [world.World.Step].
func Step(w *world.World, in Input) error {
	if in.Retry {
		w.Retry()
	}
	for i := range script.MaxKeyHooks {
		if in.Hooks&(1<<i) != 0 {
			w.PressKeyHook(i)
		}
	}
	return w.Step([]bike.Controls{in.Controls()})
}

// Take is a strawberry that a rival took, in a race that shares them.
type Take struct {
	Tick int // how many ticks had been ridden when it was applied
	// Strawberry is its place in [world.Track.Strawberries]. An entity's index would not do,
	// since two copies of one version of a level may differ in their scenery.
	Strawberry int
}

// Apply has the strawberry go in w's next tick. Any take is safe.
func (t Take) Apply(w *world.World) {
	strawberries := w.Scene.Track().Strawberries
	if t.Strawberry < 0 || t.Strawberry >= len(strawberries) {
		return
	}
	index := strawberries[t.Strawberry]
	pos, _ := w.Scene.Entity(index)
	w.Queue(event.Event{Kind: event.Destroy, ID: w.Scene.Level().Entities[index].ID, Index: index, Vec: pos, Player: world.None})
}
