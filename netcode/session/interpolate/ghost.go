// Package interpolate turns a remote rider's frames, which come seldom, late, out of
// order or not at all, into smooth motion.
//
// A ghost is shown a little in its past: by as much as recent frames would have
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
	maxSlew    = 0.15 // how much faster or slower than life a ghost may be played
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

// Buffer is one remote rider. The zero value has not been seen yet.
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
func (g *Buffer) Add(now float64, f *frame.Frame) {
	s := sample{time: float64(f.Time), late: now - float64(f.Time), pose: f.Pose()}
	switch {
	case !g.Visible(now):
		g.restart(now, s)
	case math.Abs(s.late-g.newest().late) < newClock:
		g.insert(now, s)
	case g.suspect != nil && math.Abs(s.late-g.suspect.late) < newClock:
		g.restart(now, *g.suspect)
		g.insert(now, s)
	default:
		suspect := s
		g.suspect = &suspect
	}
	g.heard = now
}

func (g *Buffer) newest() *sample { return &g.samples[len(g.samples)-1] }

func (g *Buffer) restart(now float64, s sample) {
	*g = Buffer{samples: append(g.samples[:0], s), now: now, playhead: now - s.late - firstDelay}
	for i := range g.needs {
		g.needs[i] = s.late + firstDelay
	}
}

func (g *Buffer) insert(now float64, s sample) {
	g.suspect = nil
	at, repeated := slices.BinarySearchFunc(g.samples, s.time, func(s sample, time float64) int { return cmp.Compare(s.time, time) })
	if repeated || at == 0 {
		return
	}
	if at == len(g.samples) {
		g.needs[g.count%len(g.needs)] = now - g.newest().time
		g.count++
	}
	before := g.poseAt(g.playhead).Frame.Pos
	g.samples = slices.Insert(g.samples, at, s)
	g.samples = slices.Delete(g.samples, 0, max(len(g.samples)-maxFrames, 0))
	if jump := before.Sub(g.poseAt(g.playhead).Frame.Pos); jump.Len() < teleport {
		g.ease = g.ease.Add(jump)
	}
}

// Visible reports whether the ghost has been heard of recently enough to draw.
func (g *Buffer) Visible(now float64) bool {
	return len(g.samples) > 0 && now-g.heard < fadeAfter+fadeTime
}

// Show moves a visible ghost on to a time, and returns how to draw it.
func (g *Buffer) Show(now float64) (pose bike.Pose, opacity float64) {
	elapsed := now - g.now
	g.now = now
	g.playhead += elapsed
	behind := now - slices.Max(g.needs[:]) - margin - g.playhead
	if math.Abs(behind) > 2*newClock {
		g.playhead += behind
	} else {
		g.playhead += min(max(behind*2, -maxSlew), maxSlew) * min(elapsed, 0.5)
	}
	g.ease = g.ease.Scale(math.Exp(-elapsed / easeTime))

	pose = g.poseAt(g.playhead)
	pose.Shift(g.ease)
	return pose, min(max(1-(now-g.heard-fadeAfter)/fadeTime, 0), 1)
}
