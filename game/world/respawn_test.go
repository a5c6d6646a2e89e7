package world_test

import (
	"slices"
	"testing"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/world"
	"berm/game/worldtest"
)

var gentle = bike.Controls{Drive: 0.3}

// rideTo starts a level with respawns, and rides to a place.
func rideTo(t *testing.T, elements string, x float64) *world.World {
	t.Helper()
	w := worldtest.Start(t, elements, world.Options{})
	w.AllowRespawns(true)
	for place(w).X < x {
		worldtest.Ride(t, w, 1, gentle)
		if w.Scene.Clock > 5000 || w.Over() {
			t.Fatalf("the ride has ended at %v", place(w))
		}
	}
	return w
}

func place(w *world.World) geom.Vec { return w.Riders[0].Bike.Frame().Pos }

// crash kills the rider, and returns where it respawns.
func crash(t *testing.T, w *world.World) geom.Vec {
	t.Helper()
	w.Queue(event.Event{Kind: event.Die})
	worldtest.Ride(t, w, world.RespawnTicks+2)
	if !w.Riders[0].Riding() && !w.Stranded() {
		t.Fatal("the rider is still down")
	}
	return place(w)
}

func TestAllowingRespawnsChangesNoBit(t *testing.T) {
	with, without := rideTo(t, "", 20), worldtest.Start(t, "", world.Options{})
	worldtest.Ride(t, without, with.Scene.Clock, gentle)
	if with.Riders[0].Bike != without.Riders[0].Bike {
		t.Error("the bikes differ")
	}
}

func TestASpotThatKillsAgainGivesWayUntilNoneIsLeft(t *testing.T) {
	w := rideTo(t, "", 30)
	last := place(w).X
	for !w.Stranded() {
		if x := crash(t, w).X; !w.Stranded() && x >= last {
			t.Fatalf("after %.1f it respawns at %.1f", last, x)
		}
		last = place(w).X
	}
	if n := w.Respawns(); n < 2 || n > 6 {
		t.Errorf("it took %d respawns to give up", n)
	}
}

func TestAStuckRiderAsksToGoBack(t *testing.T) {
	w := rideTo(t, "", 25)
	worldtest.Ride(t, w, 900, bike.Controls{Drive: -0.1})
	for range 3 {
		stuck := place(w).X
		w.Retry()
		if x := place(w).X; x > stuck-2 {
			t.Fatalf("from %.1f it goes back to %.1f", stuck, x)
		}
	}
}

func TestARespawnUndoesStrawberriesAndGravity(t *testing.T) {
	w := rideTo(t, worldtest.Entity("early", "Strawberry", 2, 0.6)+worldtest.Entity("late", "Strawberry", 24, 0.6), 25)
	usual := w.Scene.Gravity
	w.Queue(event.Event{Kind: event.SetGravity, Vec: geom.V(0, 5)})
	x := crash(t, w).X
	if s := &w.Scene; x < 5 || s.Strawberries != 1 || w.Riders[0].Strawberries != 1 || s.Gravity != usual {
		t.Errorf("at %.1f, %d strawberries are left under a gravity of %v", x, s.Strawberries, s.Gravity)
	}
}

func TestACheckpointServesBeforeAnySpotIsProven(t *testing.T) {
	w := rideTo(t, worldtest.Entity("flag", "Checkpoint", 20, 0.2), 21)
	if x := crash(t, w).X; x < 19.5 || x > 20.5 {
		t.Errorf("it respawns at %.1f", x)
	}
}

func TestASpotIsPassedOverIfItsGroundHasGoneOrTurnedDeadly(t *testing.T) {
	const bridge = `<block id="bridge"><position x="-5" y="-0.5" dynamic="true"/>` +
		`<vertex x="0" y="0"/><vertex x="0" y="0.6"/><vertex x="60" y="0.6"/><vertex x="60" y="0"/></block>`
	elements := worldtest.Entity("saw", "Wrecker", -10, 10) + worldtest.Script("")
	usual := crash(t, rideTo(t, elements, 25))
	w := rideTo(t, elements, 25)
	w.Queue(event.Event{Kind: event.SetEntityPos, ID: "saw", Vec: usual})
	if x := crash(t, w).X; x > usual.X-2 || w.Respawns() != 1 {
		t.Errorf("with a wrecker at %.1f it respawns at %.1f", usual.X, x)
	}

	w = worldtest.Start(t, bridge, world.Options{})
	w.AllowRespawns(true)
	for range 200 { // the bridge lifts the rider well above the floor
		w.Queue(event.Event{Kind: event.MoveBlock, ID: "bridge", Vec: geom.V(0, 0.01)})
		worldtest.Ride(t, w, 1)
	}
	worldtest.Ride(t, w, 600, gentle)
	var kept world.World
	w.CopyTo(&kept)
	if at := crash(t, &kept); kept.Stranded() || at.Y < 2 {
		t.Fatalf("on the bridge it respawns at %v", at)
	}
	w.Queue(event.Event{Kind: event.MoveBlock, ID: "bridge", Vec: geom.V(0, -10)})
	w.Queue(event.Event{Kind: event.Die})
	events := worldtest.Ride(t, w, world.RespawnTicks+2)
	if !w.Stranded() || slices.ContainsFunc(events, func(e event.Event) bool { return e.Kind == event.Return }) {
		t.Errorf("without the bridge it respawns at %v", place(w))
	}
}
