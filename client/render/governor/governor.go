// Package governor picks the best quality at which a machine holds its display's rate.
//
// It steps down within seconds of frames being late. Frames that wait for the display do not tell how much time they have to
// spare, so the only way up is to try. Each try that fails makes the wait for the next longer, and the picture does not flicker.
package governor

import (
	"slices"
	"time"
)

const (
	// usualPeriod is a frame's time on a display whose rate is not known. Ebitengine does not tell it.
	usualPeriod = time.Second / 60

	// Frames are judged in samples, each of which has at least this much time and this many frames.
	sampleTime   = time.Second
	sampleFrames = 5

	lateBy      = 1.08 // times the period, from which a sample is late
	lateSamples = 2    // in a row, to step down

	firstWait   = 8 * time.Second // on time, before a step up
	longestWait = 10 * time.Minute
	provenAfter = time.Minute // a step up that is undone sooner has failed
)

// Governor counts how many steps the quality is below the best. The zero value has no steps.
type Governor struct {
	steps, step int
	vsync       bool

	period  time.Duration    // of the display
	frames  []time.Duration  // of the sample being taken
	sampled time.Duration    // their sum
	means   [3]time.Duration // of the last samples, the newest first

	late     int           // samples in a row
	leftAt   time.Duration // the mean that caused the last step down
	held     time.Duration // how long the frames have been on time at this step
	wait     time.Duration // what held must reach for a step up
	unproven time.Duration // how much longer the last step up is on trial
}

// New returns a governor that may go so many steps down. Without vsync it aims at 60 frames a second.
func New(steps int, vsync bool) Governor {
	return Governor{steps: steps, vsync: vsync, period: usualPeriod, wait: firstWait}
}

// Step returns how many steps the quality is below the best.
func (g *Governor) Step() int { return g.step }

// Observe takes the time from one frame to the next.
func (g *Governor) Observe(frame time.Duration) {
	g.frames, g.sampled = append(g.frames, frame), g.sampled+frame
	if g.sampled < sampleTime || len(g.frames) < sampleFrames {
		return
	}
	g.means = [...]time.Duration{trimmedMean(g.frames), g.means[0], g.means[1]}
	g.learnPeriod()
	g.judge(g.means[0], g.sampled)
	g.frames, g.sampled = g.frames[:0], 0
}

// trimmedMean leaves out the longest and the shortest frames: a lower quality would not cure a hiccup.
func trimmedMean(frames []time.Duration) time.Duration {
	slices.Sort(frames)
	trim := len(frames)/20 + 1
	frames = frames[trim : len(frames)-trim]
	var sum time.Duration
	for _, frame := range frames {
		sum += frame
	}
	return sum / time.Duration(len(frames))
}

// learnPeriod takes a steady rate for the display's, if it is faster than any before, or if no step down has changed it.
func (g *Governor) learnPeriod() {
	mean := g.means[0]
	same := func(other time.Duration) bool { return (mean - other).Abs() < mean/200 }
	steady := g.vsync && same(g.means[1]) && same(g.means[2])
	switch {
	case steady && (mean < g.period || g.step == g.steps && same(g.leftAt)):
		g.period = mean
	case mean < g.period && g.period > usualPeriod:
		g.period = max(mean, usualPeriod)
	}
}

func (g *Governor) judge(mean, length time.Duration) {
	if float64(mean) > lateBy*float64(g.period) {
		g.late, g.held = g.late+1, 0
		if g.late >= lateSamples && g.step < g.steps {
			g.stepDown(mean)
		}
		return
	}
	g.late, g.held = 0, g.held+length
	if g.unproven > 0 && g.unproven <= length {
		g.wait = firstWait
	}
	g.unproven = max(g.unproven-length, 0)
	if g.step > 0 && g.held >= g.wait {
		g.step, g.held, g.unproven = g.step-1, 0, provenAfter
	}
}

func (g *Governor) stepDown(mean time.Duration) {
	if g.unproven > 0 {
		g.wait = min(4*g.wait, longestWait)
	}
	g.step, g.late, g.leftAt, g.unproven = g.step+1, 0, mean, 0
}
