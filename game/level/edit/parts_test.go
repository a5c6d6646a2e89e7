package edit_test

import (
	"bytes"
	"testing"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/run"
	"berm/game/world"
)

// flat returns a level with a start at the origin, and a finish at the end of a plain.
func flat(finish float64) *edit.Document {
	meadow := edit.Worlds()[0]
	d := edit.New("test", "Test", meadow)
	d.Add(edit.NewGround(meadow.Ground, edit.Shape{Kind: edit.Hill, Points: edit.Corners(-110, 0, 110, 0)}),
		edit.NewEntity(level.Start, geom.Vec{}), edit.NewEntity(level.Finish, geom.V(finish, 0.8)))
	return d
}

func parsed(t testing.TB, d *edit.Document) *level.Level {
	t.Helper()
	l, err := d.Level()
	if err != nil {
		t.Fatalf("%v in\n%s", err, d.Bytes())
	}
	return l
}

func reopened(t testing.TB, d *edit.Document) *edit.Document {
	t.Helper()
	again, err := edit.Open(d.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return again
}

// drive holds the throttle for up to half a minute, and calls watch after each tick.
func drive(t *testing.T, d *edit.Document, turn bool, throttle int8, watch func(*world.World)) run.Outcome {
	t.Helper()
	l := parsed(t, d)
	if warnings, err := l.Warnings(d.Bytes()); err != nil || len(warnings) > 0 {
		t.Fatalf("the level has mistakes: %v %v", warnings, err)
	}
	track, err := world.NewTrack(l)
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.New(track, world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for tick := 0; tick < 30*world.TicksPerSecond && w.Riders[0].Riding(); tick++ {
		if err := run.Step(w, run.Input{Drive: throttle, Turn: turn && tick == 0}); err != nil {
			t.Fatal(err)
		}
		watch(w)
	}
	return run.OutcomeOf(w)
}

func bikeAt(w *world.World) geom.Vec { return w.Riders[0].Bike.Pose().Frame.Pos }

func TestPartsAreRiddenFromEitherSide(t *testing.T) {
	for kind, want := range map[edit.PartKind]struct {
		throttle int8
		height   float64 // that the frame reaches
	}{edit.Ramp: {run.Full, 2.5}, edit.Loop: {run.Full, 5.5}, edit.SeeSaw: {40, 1.9}, edit.Gate: {run.Full, 0}} {
		for _, side := range []float64{1, -1} {
			d := flat(70 * side)
			d.Add(edit.NewPart(kind, geom.V(30, 0)).Transformed(edit.Transform{Mirror: side < 0}))
			highest := 0.0
			outcome := drive(t, d, side < 0, want.throttle, func(w *world.World) { highest = max(highest, bikeAt(w).Y) })
			if !outcome.Finished || highest < want.height {
				t.Errorf("%s towards %v: %v, %.1f m high", kind, side, outcome, highest)
			}
		}
	}
}

func TestAGateStaysShutWithoutItsSwitch(t *testing.T) {
	d := flat(40)
	d.Add(edit.NewPart(edit.Gate, geom.V(10, 0)).WithPart(func(p *edit.Part) { p.Target = geom.V(-20, 1) }))
	if drive(t, d, false, 40, func(*world.World) {}).Finished {
		t.Error("the bike went through the gate")
	}
}

func TestATimedGateShutsWhereItWas(t *testing.T) {
	d := flat(40)
	d.Add(edit.NewPart(edit.Gate, geom.V(10, 0)).WithPart(func(p *edit.Part) { p.Seconds = 6 }))
	highest, last := 0.0, 0.0
	drive(t, d, false, 30, func(w *world.World) {
		last = w.Scene.Block(w.Scene.Track().BlockIndex("gate1_door")).Origin.Y
		highest = max(highest, last)
	})
	if highest < 3.9 || last > 0.01 || last < -0.01 {
		t.Errorf("the door rose to %v and ended at %v", highest, last)
	}
}

func TestAPlatformLiftsTheBikeBesideTheMakersScript(t *testing.T) {
	d := flat(70)
	d.Add(edit.NewPart(edit.Platform, geom.Vec{}))
	const own = "function OnLoad()\n  Game.SetGravity(0, -9)\n  return true\nend -- ]]>"
	d.SetScript(own)
	highest, gravity := 0.0, 0.0
	drive(t, d, false, 0, func(w *world.World) { highest, gravity = max(highest, bikeAt(w).Y), w.Scene.Gravity.Y })
	if highest < 3.5 || gravity != -9 {
		t.Errorf("the bike rose to %v, in a gravity of %v", highest, gravity)
	}
	if got := reopened(t, d).Script(); got != own {
		t.Errorf("the maker's script came back as %q", got)
	}
}

func TestGravityHoldsOnlyInItsZone(t *testing.T) {
	d := flat(70)
	d.Add(edit.NewPart(edit.GravityZone, geom.V(30, 0)))
	outcome := drive(t, d, false, 60, func(w *world.World) {
		x, low := bikeAt(w).X, w.Scene.Gravity.Y == -4
		if x > 25 && x < 35 && !low || (x < 20 || x > 40) && low {
			t.Fatalf("gravity is %v at %v", w.Scene.Gravity, x)
		}
	})
	if !outcome.Finished {
		t.Error(outcome)
	}
}

func TestPartsComeBackAsPartsAndLeaveNothingBehind(t *testing.T) {
	d := flat(70)
	bare := d.Bytes()
	for i, kind := range edit.PartKinds() {
		d.Add(edit.NewPart(kind, geom.V(float64(15*i), 0)))
	}
	again := reopened(t, d)
	if !bytes.Equal(again.Bytes(), d.Bytes()) {
		t.Error("opening and saving changed the file")
	}
	for _, item := range again.Items()[3:] {
		if item.Part == nil {
			t.Fatalf("%s is no part", item.ID())
		}
		again.Remove(item.Key)
	}
	if !bytes.Equal(again.Bytes(), bare) {
		t.Errorf("without its parts the level is\n%s", again.Bytes())
	}
}
