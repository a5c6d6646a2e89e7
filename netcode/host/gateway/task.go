package gateway

import "context"

// A task is background work that can be switched on and off. The zero value is off.
type task struct {
	cancel context.CancelFunc // nil while off
	done   chan struct{}
}

// set switches the task on or off, unless it is so already.
func (t *task) set(on bool, work func(context.Context)) {
	switch {
	case on && !t.running():
		t.start(work)
	case !on && t.running():
		t.cancel()
		t.cancel = nil
	}
}

// start runs work once the previous run has cleaned up after itself.
func (t *task) start(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	previous := *t
	next := task{cancel: cancel, done: make(chan struct{})}
	*t = next
	go func() {
		defer close(next.done)
		previous.wait()
		work(ctx)
	}()
}

func (t *task) running() bool { return t.cancel != nil }

func (t *task) wait() {
	if t.done != nil {
		<-t.done
	}
}
