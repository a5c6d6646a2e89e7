package world_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/world"
	wt "berm/game/worldtest"
)

func throttle() bike.Controls { return bike.Controls{Drive: 1} }

func state(r *world.Rider) []byte {
	data, _ := r.AppendBinary(nil)
	return data
}

func count(events []event.Event, kind event.Kind) int {
	return len(slices.DeleteFunc(slices.Clone(events), func(e event.Event) bool { return e.Kind != kind }))
}

func testLevel() string {
	return wt.Entity("a", "Strawberry", 3, 0.5) + wt.Entity("flag", "Checkpoint", 6, 0.5) + wt.Entity("b", "Strawberry", 9, 0.5) +
		wt.Entity("spike", "Wrecker", 14, 0.5) + `<zone id="z"><box left="2" right="5" top="3"/></zone>`
}

func TestRidersShareStrawberries(t *testing.T) {
	w := wt.Start(t, wt.Entity("s", "Strawberry", 3, 0.5)+wt.Entity("f", "EndOfLevel", 0, 0.5), world.Options{Riders: 2})
	events := wt.Ride(t, w, 200, throttle())
	taken := events[slices.IndexFunc(events, func(e event.Event) bool { return e.Kind == event.Destroy })]
	if taken.Player != 0 || w.Riders[0].Strawberries != 1 || w.Scene.Strawberries != 0 || !w.Scene.Gone(0) {
		t.Errorf("the strawberry went with %+v", taken)
	}
	if waiting := w.Riders[1]; !waiting.Finished || waiting.Time != taken.Time+1 {
		t.Errorf("the rider on the flower finished at %d, after a pickup at %d", waiting.Time, taken.Time)
	}
}

func TestStrawberriesOfOneIDAreTakenOneByOne(t *testing.T) {
	w := wt.Start(t, wt.Entity("s", "Strawberry", 50, 0.5)+wt.Entity("s", "Strawberry", 3, 0.5), world.Options{Riders: 2})
	wt.Ride(t, w, 200, throttle(), throttle())
	if w.Scene.Gone(0) || !w.Scene.Gone(1) || w.Scene.Strawberries != 1 {
		t.Errorf("far one gone: %v, near one gone: %v", w.Scene.Gone(0), w.Scene.Gone(1))
	}
}

func TestDeathBeatsAFinishInTheSameTick(t *testing.T) {
	w := wt.Start(t, wt.Entity("f", "EndOfLevel", 3, 0.5)+wt.Entity("w", "Wrecker", 3, 0.5), world.Options{})
	events := wt.Ride(t, w, 300, throttle())
	if r := &w.Riders[0]; !r.Dead() || r.Finished || count(events, event.Die) != 1 || !w.Over() {
		t.Errorf("dead %v, finished %v, after %+v", r.Dead(), r.Finished, events)
	}
}

func TestReturnToCheckpoint(t *testing.T) {
	w := wt.Start(t, testLevel(), world.Options{})
	if w.ReturnToCheckpoint() {
		t.Error("returned to a checkpoint before reaching one")
	}
	wt.Ride(t, w, 400, throttle())
	if !w.Riders[0].Dead() || w.Scene.Strawberries != 0 || w.Scene.Checkpoint != 1 || !w.ReturnToCheckpoint() {
		t.Fatalf("after the ride: %+v", w.Scene)
	}
	if r := &w.Riders[0]; r.Dead() || r.Bike.Frame().Pos != geom.V(6, 1.4) || !w.Scene.Gone(0) ||
		w.Scene.Gone(2) || w.Scene.Strawberries != 1 {
		t.Errorf("back at %v with %d strawberries left", r.Bike.Frame(), w.Scene.Strawberries)
	}
	if events := wt.Ride(t, w, 1); count(events, event.Return) != 1 || w.Scene.Clock != 401 {
		t.Errorf("at clock %d: %+v", w.Scene.Clock, events)
	}
}

func TestCopyAndRestoredRiderRideOnToTheSameBits(t *testing.T) {
	elements := testLevel() + wt.Box("lift", 20, 3, `dynamic="true"`) +
		wt.Script(`function OnLoad() Game.SetDynamicBlockTranslation("lift",0,2,100,0,0) Game.AddForceToPlayer(50,0,100,300,0) return true end`)
	original := wt.Start(t, elements, world.Options{})
	wt.Ride(t, original, 170, throttle())
	var copied, restored world.World
	original.CopyTo(&copied)
	original.CopyTo(&restored)
	restored.Riders[0] = world.Rider{}
	if err := restored.Riders[0].UnmarshalBinary(state(&original.Riders[0])); err != nil {
		t.Fatal(err)
	}
	want := wt.Ride(t, original, 300, throttle())
	for name, w := range map[string]*world.World{"copy": &copied, "restored": &restored} {
		got := wt.Ride(t, w, 300, throttle())
		if !slices.Equal(got, want) || w.Riders[0].Bike != original.Riders[0].Bike || w.Scene.Block(0) != original.Scene.Block(0) {
			t.Errorf("%s: at %v, want %v", name, w.Riders[0].Bike.Frame(), original.Riders[0].Bike.Frame())
		}
	}
}

func TestStepAndCopyAllocateNothing(t *testing.T) {
	start, w := wt.Start(t, testLevel(), world.Options{}), &world.World{}
	controls := []bike.Controls{throttle()}
	allocations := testing.AllocsPerRun(3, func() {
		start.CopyTo(w)
		for range 600 { // past the pickups and the crash
			_ = w.Step(controls)
		}
	})
	if allocations != 0 || !w.Riders[0].Dead() {
		t.Errorf("%v allocations", allocations)
	}
}

func TestAbsurdGravityLosesTheBikeButKeepsItFinite(t *testing.T) {
	w := wt.Start(t, wt.Script(`Game.SetGravity(1e9, 1e9)`), world.Options{})
	wt.Ride(t, w, 3000)
	if r := &w.Riders[0]; !r.Dead() || math.IsInf(float64(float32(r.Bike.Frame().Pos.Len())), 0) {
		t.Errorf("dead %v at %v", r.Dead(), r.Bike.Frame())
	}
}

func TestJointOfAMissingBlockIsRefused(t *testing.T) {
	l, err := level.Parse(wt.Level("x", `<entity id="j" typeid="Joint"><joint type="pin" connection-start="gone"/></entity>`))
	if err == nil {
		_, err = world.NewTrack(l)
	}
	if err == nil || !strings.Contains(err.Error(), `"gone"`) {
		t.Errorf("error %v", err)
	}
}

func FuzzRiderState(f *testing.F) {
	start := wt.Start(f, testLevel(), world.Options{})
	wt.Ride(f, start, 150, throttle())
	f.Add(state(&start.Riders[0]))
	f.Fuzz(func(t *testing.T, data []byte) {
		var w world.World
		start.CopyTo(&w)
		if w.Riders[0].UnmarshalBinary(data) != nil {
			return
		}
		var again world.Rider
		if err := again.UnmarshalBinary(state(&w.Riders[0])); err != nil || !bytes.Equal(state(&again), state(&w.Riders[0])) {
			t.Errorf("a state does not survive a second trip: %v", err)
		}
		wt.Ride(t, &w, 3, throttle())
	})
}

func BenchmarkCopy(b *testing.B) {
	start, w := wt.Start(b, testLevel(), world.Options{}), &world.World{}
	for b.Loop() {
		start.CopyTo(w)
	}
}
