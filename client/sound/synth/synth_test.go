package synth

import (
	"math"
	"testing"
)

func TestCuesAreAudibleAndEndWithoutAClick(t *testing.T) {
	for cue := range Cues {
		samples, peak := cue.Render(), 0.0
		for _, sample := range samples {
			peak = max(peak, math.Abs(float64(sample)))
		}
		if !(peak > 0.1 && peak < 0.95) || len(samples) > 3*Rate {
			t.Fatalf("cue %d peaks at %v over %d samples", cue, peak, len(samples))
		}
		if first, last := samples[0], samples[len(samples)-1]; first != 0 || math.Abs(float64(last)) > 1e-3 {
			t.Errorf("cue %d runs from %v to %v", cue, first, last)
		}
	}
}

func record(e *Engine, seconds float64) []float64 {
	samples := make([]float64, int(seconds*Rate))
	for i := range samples {
		samples[i] = e.Next()
	}
	return samples
}

// fundamental returns the frequency, from 20 to 200 Hz, at which samples best repeat.
func fundamental(samples []float64) float64 {
	best, period := 0.0, 0
	for lag := Rate / 200; lag < Rate/20; lag += 2 {
		sum := 0.0
		for i := 0; i < len(samples)-lag; i += 4 {
			sum += samples[i] * samples[i+lag]
		}
		if sum > best {
			best, period = sum, lag
		}
	}
	return Rate / float64(period)
}

func TestTheEngineFollowsTheRevs(t *testing.T) {
	e, last := NewEngine(1), 0.0
	for _, revs := range []float64{0.05, 0.3, 0.6, 1} {
		e.Running, e.Revs = true, revs
		record(&e, 0.5)
		hertz := fundamental(record(&e, 0.25))
		if hertz < 1.2*last {
			t.Errorf("at revs of %v it sounds %v Hz, after %v", revs, hertz, last)
		}
		last = hertz
	}
}

func TestAStoppedEngineDiesAway(t *testing.T) {
	e := NewEngine(1)
	e.Running, e.Revs = true, 1
	record(&e, 0.5)
	e.Running = false
	if !e.Audible() {
		t.Error("it was cut off")
	}
	record(&e, 1)
	if e.Audible() {
		t.Error("it still sounds after a second")
	}
}
