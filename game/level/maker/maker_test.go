package maker_test

import (
	"errors"
	"slices"
	"testing"

	"berm/e2e/testkit"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/level/maker"
	"berm/game/run"
	"berm/game/world"
)

func TestAFinishHoldsOnlyForItsVersionAndItsTime(t *testing.T) {
	d := edit.Starter("test", "Test")
	d.Add(edit.NewEntity(level.Finish, geom.V(5, 0.8)))
	track := func() *world.Track { return testkit.Must(world.NewTrack(testkit.Must(d.Level()))) }
	ridden := run.New(track(), 1, nil)
	w := testkit.Must(ridden.Start(track()))
	for w.Riders[0].Riding() {
		ridden.Add(run.Input{Drive: run.Full})
		if err := run.Step(w, run.Input{Drive: run.Full}); err != nil {
			t.Fatal(err)
		}
	}
	time := w.Riders[0].Time
	d.SetMakerRun(testkit.Must(maker.Store(ridden, "Ann", time)))
	d.Add(edit.NewScenery("Tree1", geom.Vec{}))

	finish, ok := maker.Of(track())
	inOrder := slices.IsSorted([]int{time + 1, finish.Gold, finish.Silver, finish.Bronze})
	if !ok || finish.Player != "Ann" || finish.Time != time || !inOrder {
		t.Fatalf("with new scenery the finish is %+v, %v", finish, ok)
	}
	if _, err := finish.Ghost(t.Context(), track()); err != nil {
		t.Error(err)
	}
	finish.Time--
	if _, err := finish.Ghost(t.Context(), track()); !errors.Is(err, maker.ErrNoFinish) {
		t.Errorf("with a false time: %v", err)
	}
	d.Add(edit.NewEntity(level.Strawberry, geom.V(3, 1)))
	if _, ok := maker.Of(track()); ok {
		t.Error("the finish holds for another version")
	}
}
