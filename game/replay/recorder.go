package replay

import (
	"math"
	"slices"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/world"
)

const (
	ticksPerFrame = world.TicksPerSecond / framesPerSecond
	leastMove     = 0.005 // metres or radians that a physics block moves before it is sampled again
)

// Recorder records one rider of a world.
type Recorder struct {
	world   *world.World
	rider   int
	replay  Replay // without its events
	journal journal
	blocks  []int     // by track
	bytes   int       // of frames and samples
	pose    bike.Pose // the last of the living rider: a frame cannot hold one who has come off
	ended   *Replay   // up to the crash or the finish, while the rider is down
	err     error
}

// NewRecorder starts to record a world that has not been stepped yet.
func NewRecorder(w *world.World, rider int, player string) *Recorder {
	l := w.Scene.Level()
	r := &Recorder{world: w, rider: rider, journal: journal{losses: map[int]loss{}}, pose: w.Riders[rider].Pose()}
	r.replay.Header = Header{Level: l.ID, Version: w.Scene.Track().Ref.Version, Player: player}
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

// Record is to be called after each step. It goes on after a crash, in case the rider returns to a checkpoint.
func (r *Recorder) Record() {
	rider, clock := &r.world.Riders[r.rider], r.world.Scene.Clock
	if r.err != nil || r.ended != nil && r.ended.Finished {
		return
	}
	returned := r.addEvents()
	if returned {
		r.ended = nil
	}
	if r.ended == nil {
		r.pose = rider.Pose()
	}
	falls := !rider.Riding() && r.ended == nil
	if falls || returned || len(r.replay.Frames) == 0 || clock-r.replay.End() >= ticksPerFrame {
		r.bytes += r.addFrame(&r.replay, false)
	}
	const headroom = 1 << 20 // for counts and the last frame
	switch {
	case clock > MaxTicks:
		r.fail(ErrTooLong)
	case r.bytes+len(r.journal.encoded) > MaxBytes-headroom || len(r.journal.extras) > maxExtras:
		r.fail(ErrTooLarge)
	case falls:
		r.ended = r.snapshot()
	}
}

// Replay returns the ride so far, or up to the crash or the finish if the rider is down.
// It has no Run: whoever feeds the world has that.
func (r *Recorder) Replay() (*Replay, error) {
	switch {
	case r.err != nil:
		return nil, r.err
	case r.ended != nil:
		return new(*r.ended), nil
	}
	return r.snapshot(), nil
}

// snapshot returns a replay that ends now, and that further recording leaves alone.
func (r *Recorder) snapshot() *Replay {
	replay := r.replay
	replay.Frames, replay.Tracks = slices.Clip(replay.Frames), slices.Clone(replay.Tracks)
	for i := range replay.Tracks {
		replay.Tracks[i].Samples = slices.Clip(replay.Tracks[i].Samples)
	}
	r.addFrame(&replay, true)
	replay.Events, replay.Extras = r.journal.split()
	if rider := &r.world.Riders[r.rider]; rider.Finished {
		replay.Finished, replay.Time = true, rider.Time
	}
	return &replay
}

func (r *Recorder) fail(err error) { r.err, r.replay, r.journal = err, Replay{}, journal{} }

// addEvents reports whether the rider has returned to a checkpoint.
func (r *Recorder) addEvents() (returned bool) {
	for _, e := range r.world.Scene.Events {
		personal := e.Kind == event.Teleport || e.Kind == event.AddForce || e.Kind == event.Die
		if personal && e.Player != r.rider {
			continue
		}
		e.Player = 0
		r.journal.add(e)
		returned = returned || e.Kind == event.Return
	}
	return returned
}

// addFrame returns how many bytes it has added to the replay.
func (r *Recorder) addFrame(replay *Replay, last bool) (bytes int) {
	scene, before := &r.world.Scene, -1
	if len(replay.Frames) > 0 {
		before = replay.End()
	}
	if scene.Clock > before {
		replay.Frames = append(replay.Frames, frame.FromPose(&r.pose, event.Seconds(scene.Clock)))
		bytes += frame.Size
	}
	for i, block := range r.blocks {
		now := Sample{Clock: scene.Clock}
		now.Pos, now.Angle = scene.Body(block)
		bytes += sampleSize * replay.Tracks[i].add(now, before, last)
	}
	return bytes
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
