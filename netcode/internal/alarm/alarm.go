// Package alarm calls a function at a set time, like [time.AfterFunc], for a server that does so many times a second.
package alarm

import "time"

// Alarm calls a function once for each time that it runs out. A call may still come just after the alarm has been changed.
type Alarm interface {
	// Set replaces the time at which the alarm runs out.
	Set(after time.Duration)
	// Close frees the alarm, which is not to be set again. It does not wait for a call that is under way.
	Close()
}

// New returns an alarm that is not set. It runs on Go's timers, so it follows the fake clock of testing/synctest.
func New(call func()) Alarm {
	timer := time.AfterFunc(time.Hour, call)
	timer.Stop()
	return portable{timer}
}

type portable struct{ timer *time.Timer }

func (p portable) Set(after time.Duration) { p.timer.Reset(after) }
func (p portable) Close()                  { p.timer.Stop() }
