package server

import (
	"sync"
	"time"
)

// timer calls a function under the server's lock, once for each time it is set.
// While it is not set it costs nothing, which keeps an idle server asleep.
type timer struct {
	clock *time.Timer
	armed bool
}

func (t *timer) init(lock sync.Locker, fire func()) {
	t.clock = time.AfterFunc(time.Hour, func() {
		lock.Lock()
		defer lock.Unlock()
		if t.armed {
			t.armed = false
			fire()
		}
	})
	t.clock.Stop()
}

// set has no effect on a timer that is set already.
func (t *timer) set(after time.Duration) {
	if !t.armed {
		t.armed = true
		t.clock.Reset(after)
	}
}

func (t *timer) stop() {
	if t.armed {
		t.armed = false
		t.clock.Stop()
	}
}
