package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const defaultDelay = 100

// timer calls the Tick of the global table of its name, every delay + 1 ticks.
type timer struct {
	name         string
	delay, count int // a count of 0 is for ever
	mark, fired  int
	paused       bool
}

func (s *Script) fireTimers(clock int) error {
	for _, t := range s.timers { // one that a callback adds cannot be due yet
		if t.paused {
			t.mark = clock
		}
		if clock <= t.mark+t.delay {
			continue
		}
		t.mark = clock
		if err := s.call(s.global(t.name), "Tick", lua.LNumber(t.fired+1)); err != nil {
			return err
		}
		t.fired++
	}
	s.timers = slices.DeleteFunc(s.timers, func(t *timer) bool { return t.count != 0 && t.fired >= t.count })
	return nil
}

func (s *Script) findTimer(name string) *timer {
	s.box.Spend(len(s.timers) / searchesPerInstruction)
	if i := slices.IndexFunc(s.timers, func(t *timer) bool { return t.name == name }); i >= 0 {
		return s.timers[i]
	}
	return nil
}

func (s *Script) knownTimer(a *args) *timer {
	t := s.findTimer(a.text())
	if t == nil {
		a.l.ArgError(a.read, "there is no such timer")
	}
	return t
}

func (a *args) delay() int {
	delay := a.integer()
	if delay < 1 {
		a.l.ArgError(a.read, "a delay must be at least 1")
	}
	return delay
}

func (s *Script) startTimer(a args) int {
	fresh := timer{name: a.text(), delay: defaultDelay, mark: s.Host.Clock()}
	existing := s.findTimer(fresh.name)
	if existing != nil && !a.more() {
		existing.paused = false
		return 0
	}
	if a.more() {
		fresh.delay = a.delay()
	}
	if a.more() {
		fresh.count = a.integer()
		if fresh.count < 0 {
			a.l.ArgError(a.read, "a count must not be negative")
		}
	}
	a.end()
	switch {
	case existing != nil:
		*existing = fresh
	case len(s.timers) == MaxTimers:
		a.l.RaiseError("it has more than %d timers", MaxTimers)
	default:
		s.timers = append(s.timers, &fresh)
	}
	return 0
}

func (s *Script) setTimerDelay(a args) int {
	t := s.knownTimer(&a)
	t.delay = a.delay()
	a.end()
	return 0
}

func (s *Script) stopTimer(a args) int {
	s.knownTimer(&a).paused = true
	a.end()
	return 0
}
