// Package run is a ride written down as its controls. The world is deterministic,
// so a few hundred bytes bring back the whole ride and its time. Free rides, races,
// the campaign and bots all ride through [Step], and store and send a [Run].
package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"berm/game/level"
	"berm/game/script"
	"berm/game/world"
)

// Reasons that a run cannot be ridden on a track.
var (
	ErrOtherLevel      = errors.New("the run was made on another level")
	ErrOtherVersion    = errors.New("the run was made on another version of the level")
	ErrOtherSimulation = errors.New("the run was made with another version of the simulation")
)

// Run is all that a ride depends on.
type Run struct {
	Level      level.Ref // zero if unknown, as in a berm-inputs text
	Simulation int       // the [world.Version] that it was ridden with
	Respawn    int       // the [world.RespawnRules] that it was ridden with, or 0 if a crash ends it
	Seed       uint64    // of the script's random numbers
	KeyNames   script.KeyNames
	Holds      Holds
	Takes      []Take // in order of time
}

// New returns a run that has not begun. Only a script can ask for the names of keys, which may be nil.
func New(track *world.Track, seed uint64, keys script.Keys) *Run {
	r := &Run{Level: track.Ref, Simulation: world.Version, Seed: seed}
	if track.Level.Scripted && keys != nil {
		r.KeyNames = keys.Names()
	}
	return r
}

// Add appends one tick.
func (r *Run) Add(in Input) { r.Holds = r.Holds.Add(Hold{in, 1}) }

// Ticks returns how many ticks r has. Penalties put the clock ahead of that.
func (r *Run) Ticks() int { return r.Holds.Ticks() }

// Clone returns a copy of r that shares nothing with it.
func (r *Run) Clone() *Run {
	clone := *r
	clone.Holds, clone.Takes = slices.Clone(r.Holds), slices.Clone(r.Takes)
	clone.KeyNames = maps.Clone(r.KeyNames)
	return &clone
}

// Start returns the world that r begins in. It fails if r is not for this track,
// if it is from a later simulation, or if the level's script does.
func (r *Run) Start(track *world.Track) (*world.World, error) {
	switch {
	case !world.HasVersion(r.Simulation):
		return nil, fmt.Errorf("%w: %d, and this Berm has %d", ErrOtherSimulation, r.Simulation, world.Version)
	case r.Respawn != 0 && r.Respawn != world.RespawnRules:
		return nil, fmt.Errorf("%w: it respawns by rules %d, and this Berm has %d", ErrOtherSimulation, r.Respawn, world.RespawnRules)
	case r.Level == level.Ref{}:
	case r.Level.ID != track.Ref.ID:
		return nil, ErrOtherLevel
	case !r.Level.Matches(track.Ref):
		return nil, ErrOtherVersion
	}
	w, err := world.New(track, world.Options{Version: r.Simulation, Seed: r.Seed, Keys: r.KeyNames.Name})
	if err != nil {
		return nil, err
	}
	w.AllowRespawns(r.Respawn != 0)
	return w, nil
}

// Play is [Holds.Play] with r's takes, in a world from [Run.Start]. A stranger's run
// can take minutes to ride, so it stops when ctx ends.
func (r *Run) Play(ctx context.Context, w *world.World, afterTick func()) error {
	return r.Holds.play(w, r.Takes, func() error {
		if afterTick != nil {
			afterTick()
		}
		return ctx.Err()
	})
}

// Outcome is how a ride ended.
type Outcome struct {
	Finished bool
	Time     int // the clock at the finish or the last crash, or else at the end of the run
	Respawns int // which only a race allows, so that a time with any is no match for a free ride's
}

// String returns o as commands print it.
func (o Outcome) String() string {
	finished := "no"
	if o.Finished {
		finished = "yes"
	}
	text := fmt.Sprintf("finished=%s time=%.2f", finished, float64(o.Time)/world.TicksPerSecond)
	if o.Respawns > 0 {
		text += fmt.Sprintf(" respawns=%d", o.Respawns)
	}
	return text
}

// OutcomeOf returns how the ride in w stands.
func OutcomeOf(w *world.World) Outcome {
	if rider := &w.Riders[0]; !rider.Riding() {
		return Outcome{rider.Finished, rider.Time, w.Respawns()}
	}
	return Outcome{Time: w.Scene.Clock, Respawns: w.Respawns()}
}

// Verify rides r from its start.
func (r *Run) Verify(ctx context.Context, track *world.Track) (Outcome, error) {
	w, err := r.Start(track)
	if err != nil {
		return Outcome{}, err
	}
	if err := r.Play(ctx, w, nil); err != nil {
		return Outcome{}, err
	}
	return OutcomeOf(w), nil
}
