package ride

import (
	"bytes"
	"testing"
	"time"

	"berm/e2e/testkit"
	"berm/game/run"
	"berm/game/world"
	"berm/game/worldtest"
)

func pass(r *Ride, ticks int, in run.Input) {
	for range ticks {
		r.Advance(world.TickTime, in)
	}
}

func TestPracticeRidesOnFromWhereItWasRewoundTo(t *testing.T) {
	drive := run.Input{Drive: run.Full}
	for name, elements := range map[string]string{
		"plain":    "",
		"scripted": worldtest.Script(`function Tick() Game.SetGravity(0, -9 - math.random()) return true end`),
		"physics":  worldtest.Box("crate", 5, 0.6, `physics="true"`),
	} {
		track := worldtest.Track(t, elements+worldtest.Entity("berry", "Strawberry", 3, 0.6)+worldtest.Entity("spike", "Wrecker", 12, 0.6))
		setup := Setup{Track: track, Ended: func(Result) {}}
		r, straight := New(setup), New(setup)
		r.SetPractice(true)
		pass(r, 600, drive)
		if !r.Down() || r.Scene().Strawberries != 0 {
			t.Fatalf("%s: the rider has not come to the wrecker", name)
		}
		for r.Clock() > 50 {
			r.Rewind(20 * time.Millisecond)
		}
		if r.Down() || r.Scene().Strawberries != 1 {
			t.Errorf("%s: rewinding has not undone the crash and the strawberry", name)
		}
		pass(straight, r.Clock(), drive)
		for r.Rewinding() {
			r.Advance(0, run.Input{})
		}
		pass(r, 100, run.Input{Drive: 60})
		pass(straight, 100, run.Input{Drive: 60})
		if !bytes.Equal(testkit.Must(r.Rider().AppendBinary(nil)), testkit.Must(straight.Rider().AppendBinary(nil))) {
			t.Errorf("%s: the ride differs from one that was never rewound", name)
		}
	}
}

func TestPracticeSetsNoTime(t *testing.T) {
	var results []Result
	track := worldtest.Track(t, worldtest.Entity("end", "EndOfLevel", 5, 0.5))
	r := New(Setup{Track: track, Ended: func(result Result) { results = append(results, result) }})
	drive := run.Input{Drive: run.Full}
	pass(r, 20, drive)
	r.SetPractice(true)
	pass(r, 300, drive)
	r.Restart()
	pass(r, 20, drive)
	r.SetPractice(false) // and the try that was practised must not go on
	if r.Started || len(results) != 2 || !results[0].Practised || results[0].Finished || results[0].Replay != nil || results[1].Replay != nil {
		t.Fatalf("the tries are %+v", results)
	}
	pass(r, 300, drive)
	if last := results[len(results)-1]; !last.Finished || last.Replay == nil {
		t.Errorf("the try after practice is %+v", last)
	}
}
