package ride

import (
	"testing"
	"time"

	"berm/game/run"
	"berm/game/world"
	"berm/game/worldtest"
)

func TestSlowTicksDoNotHoldUpAFrame(t *testing.T) {
	const frame, slow = 16 * time.Millisecond, 4 * world.TickTime
	r := New(Setup{Track: worldtest.Track(t, "")})
	r.now = func() time.Time { return time.Time{}.Add(time.Duration(r.Clock()) * slow) }
	for took := frame; r.Clock() < 20; {
		began := r.now()
		r.Advance(took, run.Input{Drive: -run.Full})
		took = max(r.now().Sub(began), frame)
		if took > slow || r.Blend() > 1 {
			t.Fatalf("at tick %d a frame took %v, with a blend of %v", r.Clock(), took, r.Blend())
		}
	}
}
