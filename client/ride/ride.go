// Package ride simulates one seat's free ride, in a world of its own, with retries, a recording, and split times against a ghost.
// It also steps through a replay. It draws nothing.
package ride

import (
	"cmp"
	"slices"
	"time"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/level"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/script"
	"berm/game/world"
)

const (
	// maxCatchUp is the most that one frame simulates. After a longer stall the ride slows instead of jumping.
	maxCatchUp = 250 * time.Millisecond
	// maxWork is how long one seat's ticks may hold up a frame. A level whose ticks take
	// longer than they last would otherwise owe more of them with every frame.
	maxWork = 25 * time.Millisecond
	// splitTicks is how long a split time shows.
	splitTicks = 3 * world.TicksPerSecond
)

// Setup is what stays the same from one try to the next.
type Setup struct {
	Track  *world.Track
	Player string
	Keys   script.Keys
	// Ended is called when the rider finishes, crashes or gives up.
	Ended func(Result)
}

// Result is how a try ended.
type Result struct {
	Finished, Crashed bool
	Restarted         bool // given up for another try
	Practised         bool // it could be rewound, so it is never Finished and has no Replay
	Ticks             int
	Ridden            int            // the ticks of this try alone: since the start, or the return to a checkpoint
	Replay            *replay.Replay // from the start, over any returns to a checkpoint; nil if that is too long
}

// Ride is one seat's ride, over all its tries.
type Ride struct {
	Setup
	// Ghost is the rider to beat, or nil.
	Ghost *replay.Ghost

	// World is nil if the level could not start. Err then says why, as it does
	// when a level's script fails later.
	World    *world.World
	Err      error
	Previous world.Scene   // a tick before Scene
	Events   []event.Event // of the last Advance
	// Started is set by the rider's first move, or a key of the level's script. The world waits for that.
	Started bool
	// Cut is set when the bike is put somewhere else. Whoever draws it clears it.
	Cut bool

	now      func() time.Time
	before   bike.Pose
	preview  *world.World // shown in place of World until that has passed it, or nil
	controls *run.Run
	recorder *replay.Recorder
	tries    uint64
	ridden   int           // ticks of this try
	owed     time.Duration // less than a tick
	pressed  run.Input     // in frames that had no tick
	ended    bool
	split    split
	practice *practice // nil unless it is on
}

type split struct{ behind, until int }

// New puts a rider at the start.
func New(setup Setup) *Ride {
	r := &Ride{Setup: setup, now: time.Now}
	r.Restart()
	return r
}

// Restart gives up the try, and starts another.
func (r *Ride) Restart() {
	r.end(true)
	practising := r.Practising()
	*r = Ride{Setup: r.Setup, Ghost: r.Ghost, Previous: r.Previous, Cut: true, now: r.now, tries: r.tries + 1}
	r.SetPractice(practising)
	r.controls = run.New(r.Track, r.tries, r.Keys)
	r.World, r.Err = r.controls.Start(r.Track)
	if r.Err == nil {
		r.recorder = replay.NewRecorder(r.World, 0, r.Player)
		r.preview = r.controls.Preview(r.Track)
		r.remember()
	}
}

// Retry returns to the last checkpoint, and reports true, or else restarts.
func (r *Ride) Retry() (atCheckpoint bool) {
	if !r.HasCheckpoint() {
		r.Restart()
		return false
	}
	r.end(true)
	r.ended, r.Cut, r.ridden = false, true, 0
	r.step(run.Input{Retry: true}) // with nothing held, or a control that is held now would be dead until it is pressed anew
	return true
}

// HasCheckpoint reports whether a retry would keep some progress.
func (r *Ride) HasCheckpoint() bool {
	return r.Err == nil && !r.Rewinding() && r.World.Scene.Checkpoint != world.None && !r.Rider().Finished
}

// GiveUp ends the try, if it has begun and is not over.
func (r *Ride) GiveUp() { r.end(false) }

func (r *Ride) end(restarted bool) {
	if r.World == nil || r.ended || r.World.Scene.Clock == 0 {
		return
	}
	r.ended = true
	rider := r.Rider()
	if r.Practising() {
		r.Ended(Result{Practised: true, Crashed: rider.Dead() && !rider.Finished, Restarted: restarted, Ticks: r.Clock(), Ridden: r.ridden})
		return
	}
	recording, _ := r.recorder.Replay() // a time counts without one
	if recording != nil {
		recording.Run = r.controls.Clone()
	}
	r.Ended(Result{
		Finished: rider.Finished, Crashed: rider.Dead() && !rider.Finished, Restarted: restarted,
		Ticks: r.Clock(), Ridden: r.ridden, Replay: recording,
	})
}

// Advance rides on by the time that a frame took.
func (r *Ride) Advance(elapsed time.Duration, in run.Input) {
	r.Events = r.Events[:0]
	if r.Err != nil || !r.Started && in == (run.Input{}) {
		return
	}
	if r.Rewinding() && !r.resume() {
		return
	}
	r.Started = true
	r.pressed.Turn = r.pressed.Turn != in.Turn
	r.pressed.Hooks |= in.Hooks
	r.owed = min(r.owed+elapsed, maxCatchUp+r.owed%world.TickTime)
	for began := r.now(); r.owed >= world.TickTime && r.Err == nil && r.now().Sub(began) < maxWork; r.owed -= world.TickTime {
		hooked := uint16(1<<len(r.World.KeyHooks()) - 1) // a press waits for a hook that only the preview has yet
		r.step(run.Input{Drive: in.Drive, Pull: in.Pull, Turn: r.pressed.Turn, Hooks: r.pressed.Hooks & hooked})
		r.pressed = run.Input{Hooks: r.pressed.Hooks &^ hooked}
	}
}

func (r *Ride) step(in run.Input) {
	r.remember()
	r.controls.Add(in)
	r.ridden++
	r.Err = run.Step(r.World, in)
	if r.preview != nil && (r.controls.Ticks() > run.PreviewTicks || r.Down()) {
		r.preview = nil
	}
	if r.Practising() {
		r.practice.remember(r.World, r.controls.Ticks())
	} else {
		r.recorder.Record()
	}
	for _, e := range r.World.Scene.Events {
		if e.Kind == event.Destroy && e.Entity == level.Strawberry {
			r.takeSplit()
		}
	}
	r.Events = append(r.Events, r.World.Scene.Events...)
	if r.Down() {
		r.GiveUp()
	}
}

func (r *Ride) remember() {
	r.Scene().CopyTo(&r.Previous)
	r.before = r.shown().Riders[0].Pose()
}

func (r *Ride) shown() *world.World { return cmp.Or(r.preview, r.World) }

func (r *Ride) takeSplit() {
	scene := &r.World.Scene
	if nth := scene.Level().Count(level.Strawberry) - scene.Strawberries - 1; r.Ghost != nil && nth >= 0 && nth < len(r.Ghost.Splits) {
		r.split = split{scene.Clock - r.Ghost.Splits[nth], scene.Clock + splitTicks}
	}
}

// Split returns how many ticks behind the ghost the rider has just taken a strawberry.
func (r *Ride) Split() (behind int, fresh bool) {
	return r.split.behind, r.World.Scene.Clock < r.split.until
}

// Scene returns the level as it is to be drawn.
func (r *Ride) Scene() *world.Scene { return &r.shown().Scene }

// KeyHooks returns the keys that the level's script listens for, as [run.Input] numbers them.
func (r *Ride) KeyHooks() []script.Hook { return r.shown().KeyHooks() }

// WantsMouse reports whether the level's script listens for a mouse button.
func (r *Ride) WantsMouse() bool {
	return r.World != nil && slices.ContainsFunc(r.KeyHooks(), script.Hook.IsMouse)
}

// Rider returns the seat's rider.
func (r *Ride) Rider() *world.Rider { return &r.World.Riders[0] }

// Finished reports whether the try has ended at the finish.
func (r *Ride) Finished() bool { return r.Err == nil && r.Rider().Finished }

// Down reports whether the try is over, for better or worse.
func (r *Ride) Down() bool { return r.Err != nil || !r.Rider().Riding() }

// Clock returns the time to show, in ticks. It stands still once the rider is down.
func (r *Ride) Clock() int {
	if rider := r.Rider(); !rider.Riding() {
		return rider.Time
	}
	return r.World.Scene.Clock
}

// Blend returns how far the frame's moment is from Previous to Scene.
func (r *Ride) Blend() float64 { return min(float64(r.owed)/float64(world.TickTime), 1) }

// Pose returns the bike at the frame's moment.
func (r *Ride) Pose() bike.Pose {
	now := r.shown().Riders[0].Pose()
	return r.before.Lerp(&now, r.Blend())
}

// PoseOf returns a ghost's bike at the frame's moment.
func (r *Ride) PoseOf(ghost *replay.Ghost) bike.Pose {
	return ghost.Pose(float64(r.World.Scene.Clock-1) + r.Blend())
}
