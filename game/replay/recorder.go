package replay

import (
	"context"
	"errors"
	"math"

	"berm/game/event"
	"berm/game/frame"
	"berm/game/run"
	"berm/game/world"
)

// ErrCheckpoint is why a run that returned to a checkpoint has no replay: the
// format cannot bring an entity back.
var ErrCheckpoint = errors.New("the run went back to a checkpoint")

const (
	ticksPerFrame = world.TicksPerSecond / framesPerSecond
	leastMove     = 0.005 // metres or radians that a physics block moves before it is sampled again
)

// Recorder records one rider of a world.
type Recorder struct {
	world  *world.World
	rider  int
	replay Replay
	blocks []int // by track
	bytes  int   // of frames and samples
	done   bool
	err    error
}

// NewRecorder starts to record a world that has not been stepped yet.
func NewRecorder(w *world.World, rider int, player string) *Recorder {
	l := w.Scene.Level()
	r := &Recorder{world: w, rider: rider, replay: Replay{Header: Header{Level: l.ID, Player: player}}}
	for i := range l.Blocks {
		// A track names its block, so only the first of an id can have one.
		if b := &l.Blocks[i]; b.Physics && w.Scene.Track().BlockIndex(b.ID) == i {
			r.blocks = append(r.blocks, i)
			r.replay.Tracks = append(r.replay.Tracks, Track{Block: b.ID})
		}
	}
	r.addEvents()
	return r
}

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

// Record is to be called after each step. It stops when the rider dies or finishes.
func (r *Recorder) Record() {
	rider, clock := &r.world.Riders[r.rider], r.world.Scene.Clock
	if r.addEvents(); r.done || r.err != nil {
		return
	}
	switch {
	case !rider.Riding():
		r.stop()
	case len(r.replay.Frames) == 0 || clock-r.replay.End() >= ticksPerFrame:
		r.addFrame(false)
	}
	const headroom = 1 << 20 // for counts and the last frame
	switch {
	case clock > MaxTicks:
		r.fail(ErrTooLong)
	case r.bytes+len(r.replay.Events) > MaxBytes-headroom:
		r.fail(ErrTooLarge)
	}
}

// Replay ends the recording, if the run has not, and returns it.
func (r *Recorder) Replay() (*Replay, error) {
	if r.err != nil {
		return nil, r.err
	}
	if !r.done {
		r.stop()
	}
	replay := r.replay // a copy, which does not keep the world alive
	return &replay, nil
}

func (r *Recorder) stop() {
	r.done = true
	r.addFrame(true)
	if rider := &r.world.Riders[r.rider]; rider.Finished {
		r.replay.Finished, r.replay.Time = true, rider.Time
	}
}

func (r *Recorder) fail(err error) { r.err, r.replay = err, Replay{} }

func (r *Recorder) addEvents() {
	for _, e := range r.world.Scene.Events {
		personal := e.Kind == event.Teleport || e.Kind == event.AddForce
		switch {
		case e.Kind == event.Return:
			r.fail(ErrCheckpoint)
		case r.done || r.err != nil || personal && e.Player != r.rider:
		default:
			e.Player = 0
			r.replay.Events = event.Append(r.replay.Events, &e)
		}
	}
}

func (r *Recorder) addFrame(last bool) {
	scene, before := &r.world.Scene, -1
	if len(r.replay.Frames) > 0 {
		before = r.replay.End()
	}
	if scene.Clock > before {
		pose := r.world.Riders[r.rider].Pose()
		r.replay.Frames = append(r.replay.Frames, frame.FromPose(&pose, event.Seconds(scene.Clock)))
		r.bytes += frame.Size
	}
	for i, block := range r.blocks {
		now := Sample{Clock: scene.Clock}
		now.Pos, now.Angle = scene.Body(block)
		r.bytes += sampleSize * r.replay.Tracks[i].add(now, before, last)
	}
}

// add samples a block if it has moved, or if it must, and returns how many
// samples that took. before is the time of the previous frame.
func (t *Track) add(now Sample, before int, must bool) int {
	n := len(t.Samples)
	if n > 0 {
		old := t.Samples[n-1]
		moved := now.Pos.Sub(old.Pos).Len() > leastMove || math.Abs(now.Angle-old.Angle) > leastMove
		if old.Clock == now.Clock || !moved && !must {
			return 0
		}
		if moved && old.Clock < before { // or it would seem to have crept all the time that it lay still
			t.Samples = append(t.Samples, Sample{before, old.Pos, old.Angle})
		}
	}
	t.Samples = append(t.Samples, now)
	return len(t.Samples) - n
}
