package ride

import (
	"slices"
	"time"

	"berm/game/run"
	"berm/game/world"
)

const (
	// ticksPerSnapshot is how often a practice ride is remembered.
	ticksPerSnapshot = 2
	// MaxRewind is how far back a practice ride can go. On a very large level it is less, to stay within snapshotBytes.
	MaxRewind     = time.Minute
	snapshotBytes = 64 << 20
	// rewindSpeed is how many seconds of the ride a second of rewinding takes back.
	rewindSpeed = 1.5
)

// practice is what a ride needs to be rewound.
//
// A snapshot can be drawn, but not ridden on from, because a script and physics blocks cannot be copied.
// So when the rewinding ends, the controls are ridden again from the start, up to the snapshot.
type practice struct {
	snapshots []snapshot // the oldest first
	owed      time.Duration

	rewound bool         // the ride's World is a snapshot
	again   *world.World // being ridden up to that, or nil
	left    []run.Input  // that it has yet to ride
}

type snapshot struct {
	world *world.World
	tick  int // of the controls
}

// Practising reports whether the ride can be rewound, and so sets no time.
func (r *Ride) Practising() bool { return r.practice != nil }

// SetPractice turns practice on, for the try that is under way too, or off, which starts a new try.
func (r *Ride) SetPractice(on bool) {
	switch {
	case on == r.Practising():
	case on:
		r.practice = new(practice)
	default:
		r.end(true)
		r.practice = nil
		r.Restart()
	}
}

// Rewinding reports whether the ride has been taken back, and has not yet gone on from there.
func (r *Ride) Rewinding() bool { return r.practice != nil && r.practice.rewound }

// Rewind takes a practice ride back for the time that a frame took. The next Advance rides on from there.
func (r *Ride) Rewind(elapsed time.Duration) {
	r.Events = r.Events[:0]
	p := r.practice
	if p == nil || len(p.snapshots) == 0 {
		return
	}
	const gap = ticksPerSnapshot * world.TickTime
	p.owed += time.Duration(float64(min(elapsed, maxCatchUp)) * rewindSpeed)
	p.snapshots = p.snapshots[:max(len(p.snapshots)-int(p.owed/gap), 1)]
	p.owed %= gap
	p.rewound, p.again = true, nil

	newest := p.snapshots[len(p.snapshots)-1]
	r.controls.Holds = r.controls.Holds.First(newest.tick)
	r.World, r.Err, r.preview, r.owed, r.split = newest.world, nil, nil, 0, split{}
	r.remember()
}

// remember takes a snapshot if one is due. A rider who is down is not worth going back to.
func (p *practice) remember(w *world.World, tick int) {
	if tick%ticksPerSnapshot != 0 || w.Over() {
		return
	}
	taken := snapshot{new(world.World), tick}
	if len(p.snapshots) >= mostSnapshots(w) {
		taken.world, p.snapshots = p.snapshots[0].world, p.snapshots[1:]
	}
	w.CopyTo(taken.world)
	p.snapshots = append(p.snapshots, taken)
}

func mostSnapshots(w *world.World) int {
	const riderBytes, placeBytes = 3000, 40
	l := w.Scene.Level()
	size := riderBytes + len(l.Entities)/8
	if l.Scripted || l.Physics {
		size += placeBytes * (len(l.Blocks) + len(l.Entities))
	}
	return min(world.Ticks(MaxRewind)/ticksPerSnapshot, max(snapshotBytes/size, 2))
}

// resume rides the controls again for as long as a frame allows, and reports whether the ride can go on.
func (r *Ride) resume() bool {
	p := r.practice
	if p.again == nil {
		p.left = slices.Collect(r.controls.Holds.Inputs())
		p.again, r.Err = r.controls.Start(r.Track)
	}
	for began := r.now(); len(p.left) > 0 && r.Err == nil; p.left = p.left[1:] {
		if r.now().Sub(began) >= maxWork {
			return false
		}
		r.Err = run.Step(p.again, p.left[0])
	}
	if r.Err != nil {
		return false
	}
	if r.ended { // going on after a crash is another try
		r.ended, r.ridden = false, 0
	}
	r.World, p.again, p.rewound = p.again, nil, false
	return true
}
