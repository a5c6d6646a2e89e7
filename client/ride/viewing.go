package ride

import (
	"slices"
	"time"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/replay"
	"berm/game/world"
)

// seekEffort is how much of a seek one frame does: hours of an ordinary replay. One
// with thousands of motions seeks on over many frames, while the window stays alive.
const seekEffort = 1_000_000

// Viewing is a replay being watched.
type Viewing struct {
	Playback *replay.Playback
	Paused   bool
	Speed    float64

	// As those of a [Ride].
	Previous world.Scene
	Events   []event.Event
	Cut      bool

	owed    time.Duration
	seeking bool
	target  int
}

// Watch starts a replay on the track of its level.
func Watch(run *replay.Replay, track *world.Track) *Viewing {
	v := &Viewing{Playback: replay.NewPlayback(run, track), Speed: 1}
	v.SeekTo(0)
	return v
}

// Advance plays on by the time that a frame took, and returns how much of the replay that was.
func (v *Viewing) Advance(elapsed time.Duration) time.Duration {
	v.Events = v.Events[:0]
	if v.seeking {
		v.seek()
		return 0
	}
	if v.Paused {
		return 0
	}
	elapsed = time.Duration(float64(min(elapsed, maxCatchUp)) * v.Speed)
	for v.owed += elapsed; v.owed >= world.TickTime; v.owed -= world.TickTime {
		v.Playback.Scene.CopyTo(&v.Previous)
		v.Playback.Step()
		v.Events = append(v.Events, v.Playback.Scene.Events...)
		v.Cut = v.Cut || slices.ContainsFunc(v.Playback.Scene.Events, func(e event.Event) bool { return e.Kind == event.Return })
	}
	return elapsed
}

// SeekTo goes to a moment of the replay.
func (v *Viewing) SeekTo(moment time.Duration) {
	v.target = world.Ticks(moment)
	v.seek()
}

func (v *Viewing) seek() {
	v.seeking = !v.Playback.Approach(v.target, seekEffort)
	v.Playback.Scene.CopyTo(&v.Previous)
	v.Cut = true
}

// Toggle pauses or resumes, and gives up a seek. At the end it starts again.
func (v *Viewing) Toggle() {
	v.seeking = false
	v.Paused = !v.Paused && !v.Playback.Over()
	if v.Playback.Over() {
		v.SeekTo(0)
	}
}

// ChangeSpeed changes the speed by a number of steps.
func (v *Viewing) ChangeSpeed(steps int) {
	speeds := [...]float64{0.1, 0.25, 0.5, 1, 2, 4, 8}
	v.Speed = speeds[min(max(slices.Index(speeds[:], v.Speed)+steps, 0), len(speeds)-1)]
}

// Blend returns how far the frame's moment is from Previous to Scene.
func (v *Viewing) Blend() float64 { return float64(v.owed) / float64(world.TickTime) }

// ShownPose returns the bike at the frame's moment.
func (v *Viewing) ShownPose() bike.Pose {
	return v.Playback.Pose(float64(v.Previous.Clock) + v.Blend()*float64(v.Playback.Scene.Clock-v.Previous.Clock))
}
