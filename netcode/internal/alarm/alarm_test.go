package alarm

import (
	"testing"
	"time"
)

func TestAnAlarmRunsOutWhenItWasLastSetTo(t *testing.T) {
	for name, open := range map[string]func(func()) Alarm{"portable": New, "system": System} {
		calls := make(chan time.Time)
		a := open(func() { calls <- time.Now() })
		for _, after := range []time.Duration{5 * time.Millisecond, 0, -time.Second, time.Millisecond} {
			a.Set(time.Hour)
			began := time.Now()
			a.Set(after)
			if took := (<-calls).Sub(began); took < after {
				t.Errorf("%s: set to %v, it ran out after %v", name, after, took)
			}
		}
		a.Close()
	}
}
