package sound

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"berm/client/sound/synth"
)

// speakers is a sound device that can be unplugged, and the game in front of it.
type speakers struct {
	mu                       sync.Mutex
	plugged, audible, played bool
	broken                   error
	opened                   int
	reports                  []error
}

func (s *speakers) do(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *speakers) get(flag *bool) (value bool) {
	s.do(func() { value = *flag })
	return value
}

func (s *speakers) Resume() error  { s.do(func() { s.played = true }); return nil }
func (s *speakers) Suspend() error { s.do(func() { s.played = false }); return nil }
func (s *speakers) Err() (err error) {
	s.do(func() { err = s.broken })
	return err
}

// listen runs a test while a ride makes a noise. Each call of after makes a change, and lets a moment pass.
func listen(t *testing.T, s *speakers, test func(after func(change func()))) {
	synctest.Test(t, func(*testing.T) {
		wake := make(chan struct{}, 1)
		o := &output{
			open: func() (device, error) {
				s.do(func() { s.opened++ })
				return s, nil
			},
			present: func() bool { return s.get(&s.plugged) },
			audible: func() bool { return s.get(&s.audible) },
			report:  func(err error) { s.do(func() { s.reports = append(s.reports, err) }) },
			wake:    wake,
		}
		after := func(change func()) {
			s.do(change)
			time.Sleep(2*checkPeriod + time.Millisecond) // well within the ten seconds for which Oto tries
			synctest.Wait()
		}
		s.audible = true
		wake <- struct{}{}
		close(wake)
		go o.run()
		test(after)
		after(func() { s.audible = false })
	})
}

func TestSoundReturnsWithItsDevice(t *testing.T) {
	s := &speakers{}
	listen(t, s, func(after func(func())) {
		for step, plugged := range []bool{false, true, false, false, true} {
			after(func() { s.plugged = plugged })
			if s.played != plugged || s.opened != min(step, 1) {
				t.Errorf("step %d: playing is %t, after opening %d times", step+1, s.played, s.opened)
			}
		}
	})
	if !slices.Equal(s.reports, []error{ErrUnplugged, ErrUnplugged}) || s.played {
		t.Errorf("reported %v, and playing in silence is %t", s.reports, s.played)
	}
}

func TestADeviceThatFailsInMidRideIsReported(t *testing.T) {
	s, cause := &speakers{plugged: true}, errors.New("connection closed")
	listen(t, s, func(after func(func())) {
		after(func() {})
		after(func() { s.broken = cause })
	})
	if len(s.reports) != 1 || !errors.Is(s.reports[0], ErrFailed) || !errors.Is(s.reports[0], cause) {
		t.Errorf("reported %v", s.reports)
	}
}

func TestBuffersAreLargeEnoughForEachSystem(t *testing.T) {
	if device, player := buffers("darwin"); device != 0 || player < 12288 {
		t.Errorf("macOS has buffers of %v and %d bytes", device, player)
	}
	for _, system := range []string{"linux", "windows"} {
		if device, player := buffers(system); device == 0 || time.Duration(player/frameSize)*time.Second/synth.Rate < device {
			t.Errorf("%s has buffers of %v and %d bytes", system, device, player)
		}
	}
}
