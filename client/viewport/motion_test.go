package viewport

import (
	"testing"

	"berm/game/bike"
	"berm/game/world"
	wt "berm/game/worldtest"
	"berm/netcode/protocol/action"
)

func TestEveryKindOfRiderIsDrawnOnTheGroundAfterACrash(t *testing.T) {
	w := wt.Start(t, "", world.Options{})
	s := SplitScreen{motions: map[action.Rider]*motion{}}
	rider := func(client action.ID) Bike {
		return Bike{ID: action.Rider{Client: client}, Pose: w.Riders[0].Pose(), Opacity: 1}
	}
	var f Frame
	for range 600 {
		wt.Ride(t, w, 1, bike.Controls{Drive: 1, Pull: 1})
		f = Frame{
			Targets: []Target{{Bike: rider(Local), Ghosts: []Bike{rider(Recorded)}, Scene: &w.Scene}},
			Bikes:   []Bike{rider(Local), rider(7)}, Elapsed: world.TickTime,
		}
		s.animate(&f)
	}
	if simulated := w.Riders[0].Pose().Frame.Pos; simulated.Y > 0 {
		t.Fatalf("the simulated frame is at %v, so there is nothing to mend", simulated)
	}
	for _, r := range append(f.Bikes, f.Targets[0].Bike, f.Targets[0].Ghosts[0]) {
		if r.Pose != f.Targets[0].Pose || r.Pose.Frame.Pos.Y < 0.2 {
			t.Errorf("the frame of %v is drawn at %v", r.ID, r.Pose.Frame.Pos)
		}
	}
}
