// Package interpolate turns a remote rider's frames, which come seldom, late, out of
// order or not at all, into smooth motion.
//
// A rider is shown a little in its past: by as much as recent frames would have
// needed to arrive in time. All times here are seconds.
package interpolate

import (
	"cmp"
	"math"
	"slices"

	"berm/game/bike"
	"berm/game/frame"
	"berm/game/geom"
)

const (
	firstDelay = 0.15 // assumed until frames have shown how they come
	margin     = 0.02
	maxSlew    = 0.15 // how much faster or slower than life a rider may be played
	maxGuess   = 0.2  // how far motion is carried on beyond the newest frame
	easeTime   = 0.3  // in which the error of a guess falls to a third
	// newClock is the change in a frame's lateness that means its clock was
	// restarted or paused.
	newClock  = 0.5
	fadeAfter = 1.0
	fadeTime  = 0.8
	maxFrames = 64
)

type sample struct {
	time float64 // by the rider's clock
	late float64 // arrival minus time
	pose bike.Pose
}

// Buffer holds one remote rider's recent frames. The zero value has not been seen yet.
type Buffer struct {
	samples []sample // by time
	// suspect is a frame that does not fit the clock. A second one like it tells
	// a restart from a straggler.
	suspect *sample
	needs   [32]float64 // the lag that each recent frame would have needed
	count   int

	heard, now float64
	playhead   float64
	ease       geom.Vec // added to the position, so that a correction is no jump
}

// Add takes a frame that arrived at a time.
func (b *Buffer) Add(now float64, f *frame.Frame) {
	s := sample{time: float64(f.Time), late: now - float64(f.Time), pose: f.Pose()}
	switch {
	case !b.Visible(now):
		b.restart(now, s)
	case math.Abs(s.late-b.newest().late) < newClock:
		b.insert(now, s)
	case b.suspect != nil && math.Abs(s.late-b.suspect.late) < newClock:
		b.restart(now, *b.suspect)
		b.insert(now, s)
	default:
		suspect := s
		b.suspect = &suspect
	}
	b.heard = now
}

func (b *Buffer) newest() *sample { return &b.samples[len(b.samples)-1] }

func (b *Buffer) restart(now float64, s sample) {
	*b = Buffer{samples: append(slices.Grow(b.samples[:0], maxFrames+1), s), now: now, playhead: now - s.late - firstDelay}
	for i := range b.needs {
		b.needs[i] = s.late + firstDelay
	}
}

func (b *Buffer) insert(now float64, s sample) {
	b.suspect = nil
	at, repeated := slices.BinarySearchFunc(b.samples, s.time, func(s sample, time float64) int { return cmp.Compare(s.time, time) })
	if repeated || at == 0 {
		return
	}
	if at == len(b.samples) {
		b.needs[b.count%len(b.needs)] = now - b.newest().time
		b.count++
	}
	before := b.poseAt(b.playhead).Frame.Pos
	b.samples = slices.Insert(b.samples, at, s)
	b.samples = slices.Delete(b.samples, 0, max(len(b.samples)-maxFrames, 0))
	if jump := before.Sub(b.poseAt(b.playhead).Frame.Pos); jump.Len() < teleport {
		b.ease = b.ease.Add(jump)
	}
}

// Visible reports whether the rider has been heard of recently enough to draw.
func (b *Buffer) Visible(now float64) bool {
	return len(b.samples) > 0 && now-b.heard < fadeAfter+fadeTime
}

// Show moves a visible rider on to a time, and returns how to draw it.
func (b *Buffer) Show(now float64) (pose bike.Pose, opacity float64) {
	elapsed := now - b.now
	b.now = now
	b.playhead += elapsed
	behind := now - slices.Max(b.needs[:]) - margin - b.playhead
	if math.Abs(behind) > 2*newClock {
		b.playhead += behind
	} else {
		b.playhead += min(max(behind*2, -maxSlew), maxSlew) * min(elapsed, 0.5)
	}
	b.ease = b.ease.Scale(math.Exp(-elapsed / easeTime))

	pose = b.poseAt(b.playhead)
	pose.Shift(b.ease)
	return pose, min(max(1-(now-b.heard-fadeAfter)/fadeTime, 0), 1)
}
