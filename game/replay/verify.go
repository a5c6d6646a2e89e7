package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"berm/game/event"
	"berm/game/fields"
	"berm/game/run"
	"berm/game/world"
)

// Reasons that a replay does not verify, besides those of [run.Run.Start].
var (
	ErrNoControls = errors.New("the replay holds no controls")
	ErrFalseClaim = errors.New("the replay's controls do not give what its header says")
)

// FromRun rides a run on its track, and returns the replay of that.
func FromRun(ctx context.Context, controls *run.Run, track *world.Track, player string) (*Replay, error) {
	w, err := controls.Start(track)
	if err != nil {
		return nil, err
	}
	recorder := NewRecorder(w, 0, player)
	if err := controls.Play(ctx, w, recorder.Record); err != nil {
		return nil, err
	}
	r, err := recorder.Replay()
	if err != nil {
		return nil, err
	}
	r.Run = controls
	return r, nil
}

// Controls returns r.Run, or why there is none.
func (r *Replay) Controls() (*run.Run, error) {
	switch {
	case r.unreadable != nil:
		return nil, fmt.Errorf("the replay's controls cannot be read: %w", r.unreadable)
	case r.Run == nil:
		return nil, ErrNoControls
	}
	return r.Run, nil
}

// Verify rides r's controls again and returns their outcome. With [ErrFalseClaim] too,
// the outcome is the true one. The frames are not checked: [FromRun] makes true ones.
func (r *Replay) Verify(ctx context.Context, track *world.Track) (run.Outcome, error) {
	controls, err := r.Controls()
	if err != nil {
		return run.Outcome{}, err
	}
	outcome, err := controls.Verify(ctx, track)
	if err != nil {
		return outcome, err
	}
	if !r.Ref().Matches(track.Ref) || r.Finished != outcome.Finished || r.Finished && !sameStoredTime(r.Time, outcome.Time) {
		return outcome, ErrFalseClaim
	}
	return outcome, nil
}

// sameStoredTime allows for the header's single precision, which loses a tick in rides of many hours.
func sameStoredTime(claimed, ridden int) bool {
	var c fields.Codec
	event.CodeTime(&c, &ridden)
	return claimed == ridden || claimed == event.NextTime(c.Data)
}

// Respawned reports whether the rider was put back on the track in a race, which a free ride does not allow.
func (r *Replay) Respawned() bool {
	return r.Run != nil && r.Run.Respawn != 0 && slices.ContainsFunc(r.Extras, func(e event.Event) bool { return e.Kind == event.Return })
}
