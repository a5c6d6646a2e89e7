package governor_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"berm/client/render/governor"
)

const ms = time.Millisecond

// machine draws frames on a clock of its own.
type machine struct {
	governor governor.Governor
	period   time.Duration // of the display; 0 if frames do not wait for it
	random   *rand.Rand
	changes  int
	time     [3]time.Duration // spent at each step
}

func newMachine(hertz int) *machine {
	m := &machine{governor: governor.New(2, hertz > 0), random: rand.New(rand.NewPCG(1, 2))}
	if hertz > 0 {
		m.period = time.Second / time.Duration(hertz)
	}
	return m
}

// play draws for a while, at a cost for each step that varies by a tenth. It returns the step that it ends on.
func (m *machine) play(length time.Duration, costs ...time.Duration) int {
	for length > 0 {
		step := m.governor.Step()
		frame := time.Duration(float64(costs[step]) * (0.9 + 0.2*m.random.Float64()))
		if m.period > 0 {
			frame = (frame + m.period - 1) / m.period * m.period
		}
		m.governor.Observe(frame)
		length, m.time[step] = length-frame, m.time[step]+frame
		if m.governor.Step() != step {
			m.changes++
		}
	}
	return m.governor.Step()
}

func TestAFastMachineKeepsTheBestThroughHiccups(t *testing.T) {
	for _, hertz := range []int{0, 60, 120, 144} {
		m := newMachine(hertz)
		for range 200 {
			m.play(700*ms, 4*ms, 3*ms, 2*ms)
			m.governor.Observe(400 * ms)
		}
		if m.changes > 0 {
			t.Errorf("at %d Hz the quality changed %d times", hertz, m.changes)
		}
	}
}

func TestASlowMachineSoonGetsTheBestThatItHolds(t *testing.T) {
	for want, costs := range [][]time.Duration{{14 * ms, 12 * ms, 9 * ms}, {22 * ms, 14 * ms, 9 * ms}, {40 * ms, 22 * ms, 14 * ms}} {
		for _, hertz := range []int{0, 60} {
			if got := newMachine(hertz).play(5*time.Second, costs...); got != want {
				t.Errorf("frames of %v at %d Hz end on step %d, want %d", costs, hertz, got, want)
			}
		}
	}
}

func TestAMachineThatHoldsNoneStaysOnTheLowest(t *testing.T) {
	m := newMachine(0)
	if step := m.play(time.Hour, 400*ms, 300*ms, 200*ms); step != 2 || m.changes != 2 {
		t.Errorf("step %d after %d changes", step, m.changes)
	}
}

func TestAMachineAtTheEdgeDoesNotFlicker(t *testing.T) {
	for _, hertz := range []int{0, 60} {
		m := newMachine(hertz)
		m.play(time.Hour, 19*ms, 14*ms, 10*ms)
		if m.changes > 20 || m.time[0] > 30*time.Second || m.time[2] > 0 {
			t.Errorf("an hour at %d Hz had %d changes, and %v at each step", hertz, m.changes, m.time)
		}
	}
}

func TestTheBestReturnsAfterEachHeavyLevel(t *testing.T) {
	m := newMachine(60)
	for range 5 {
		if step := m.play(7*time.Second, 40*ms, 25*ms, 14*ms); step != 2 {
			t.Fatalf("a heavy level is drawn at step %d", step)
		}
		if step := m.play(20*time.Second, 10*ms, 8*ms, 6*ms); step != 0 {
			t.Fatalf("a light level is drawn at step %d", step)
		}
		m.play(2*time.Minute, 10*ms, 8*ms, 6*ms)
	}
}

func TestAFastDisplaysRateIsHeldToo(t *testing.T) {
	for _, hertz := range []int{120, 144} {
		m := newMachine(hertz)
		m.play(5*time.Second, 4*ms, 3*ms, 2*ms)
		if step := m.play(5*time.Second, 10*ms, 6*ms, 4*ms); step != 1 {
			t.Errorf("at %d Hz, frames of 10 ms end on step %d", hertz, step)
		}
	}
}

func TestASlowDisplayIsNoReasonForLowQuality(t *testing.T) {
	for _, hertz := range []int{30, 50} {
		m := newMachine(hertz)
		if step := m.play(time.Hour, 4*ms, 3*ms, 2*ms); step != 0 || m.changes > 4 {
			t.Errorf("at %d Hz: step %d after %d changes", hertz, step, m.changes)
		}
	}
}
