package run

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"berm/e2e/testkit"
	"berm/game/bike"
	"berm/game/level"
	"berm/game/script"
	"berm/game/world"
	wt "berm/game/worldtest"
)

func drive(ticks int) Hold { return Hold{Input{Drive: Full / 2}, ticks} }

func flower() string { return wt.Entity("end", "EndOfLevel", 12, 0.5) }

// verify rides holds on a level, after change has had its way with the run.
func verify(t *testing.T, elements string, holds Holds, change func(*Run)) Outcome {
	t.Helper()
	track := wt.Track(t, elements)
	r := New(track, 0, nil)
	r.Holds = holds
	if change != nil {
		change(r)
	}
	return testkit.Must(testkit.Must(Parse(testkit.Must(r.Encode()))).Verify(t.Context(), track))
}

func TestQuantiseUndoesControls(t *testing.T) {
	for value := -Full; value <= Full; value++ {
		in := Input{Drive: int8(value), Pull: int8(-value), Turn: value%2 == 0}
		if got := Quantise(in.Controls()); got != in {
			t.Errorf("%+v comes back as %+v", in, got)
		}
	}
	var zero float32
	if got := Quantise(bike.Controls{Drive: -7, Pull: zero / zero}); got != (Input{Drive: -Full}) {
		t.Errorf("wild controls become %+v", got)
	}
}

func TestEveryPressActsOnce(t *testing.T) {
	held := Input{Drive: Full}
	inputs := []Input{
		held, held, {Drive: Full, Turn: true}, {Drive: Full, Turn: true}, held, {Drive: Full, Hooks: 5}, held, {Retry: true}, {},
	}
	var r Run
	for _, in := range inputs {
		r.Add(in)
	}
	if got := slices.Collect(r.Holds.Inputs()); !slices.Equal(got, inputs) || len(r.Holds) != 5 || r.Ticks() != len(inputs) {
		t.Errorf("%v gives %v", r.Holds, got)
	}
}

func TestFirst(t *testing.T) {
	holds := Holds{drive(10), {Input{}, 10}}
	for ticks, want := range map[int]Holds{0: nil, 10: holds[:1], 13: {drive(10), {Input{}, 3}}, 99: holds} {
		if got := holds.First(ticks); !slices.Equal(got, want) {
			t.Errorf("the first %d ticks are %v", ticks, got)
		}
	}
}

func TestPlayStopsAtTheFinish(t *testing.T) {
	w, ticks := wt.Start(t, flower(), world.Options{}), 0
	if err := (Holds{drive(1000)}).Play(w, func() { ticks++ }); err != nil {
		t.Fatal(err)
	}
	if r := &w.Riders[0]; !r.Finished || ticks != r.Time || ticks != w.Scene.Clock {
		t.Errorf("after %d ticks the clock is %d; finished %v at %d", ticks, w.Scene.Clock, r.Finished, r.Time)
	}
}

func TestPlayGoesPastACrashOnlyToARetry(t *testing.T) {
	elements := flower() + wt.Entity("flag", "Checkpoint", 3, 0.5) +
		wt.Script(`function Tick() if Game.GetTime() == 2.5 then Game.KillPlayer() end return true end`)
	if got := verify(t, elements, Holds{drive(1000)}, nil); got != (Outcome{Time: 250}) {
		t.Errorf("without a retry: %v", got)
	}
	if got := verify(t, elements, Holds{drive(400), {Input{Retry: true}, 1}, drive(1000)}, nil); !got.Finished || got.Time < 500 {
		t.Errorf("with one: %v", got)
	}
}

func TestTheScriptIsToldTheSeedAndTheKeysNames(t *testing.T) {
	elements := wt.Script(`function OnLoad() Game.AddPenaltyTime(math.random(1000) * #Game.GetKeyByAction("Brake 2")) return true end`)
	holds, times := Holds{{Ticks: 5}}, map[int]bool{}
	for _, change := range []func(*Run){
		nil, nil,
		func(r *Run) { r.Seed = 1 << 63 },
		func(r *Run) {
			r.KeyNames = script.Keys(func(script.Action, int) string { return "Left Shift" }).Names()
		},
	} {
		times[verify(t, elements, holds, change).Time] = true
	}
	if len(times) != 3 {
		t.Errorf("the times are %v", times)
	}
}

func TestATakeCountsOnlyStrawberries(t *testing.T) {
	elements := wt.Entity("tree", "Sprite", -9, 0) + wt.Entity("berry", "Strawberry", -20, 0.5) + flower()
	for strawberry, finishes := range map[int]bool{0: true, 1: false, -1: false} {
		got := verify(t, elements, Holds{drive(800)}, func(r *Run) { r.Takes = []Take{{50, strawberry}} })
		if got.Finished != finishes {
			t.Errorf("when a rival takes strawberry %d: %v", strawberry, got)
		}
	}
}

func TestARunIsOnlyForItsLevelAndSimulation(t *testing.T) {
	track := wt.Track(t, flower())
	for want, r := range map[error]Run{
		ErrOtherLevel:      {Simulation: world.Version, Level: level.Ref{ID: "other", Version: track.Ref.Version}},
		ErrOtherVersion:    {Simulation: world.Version, Level: wt.Track(t, "").Ref},
		ErrOtherSimulation: {Simulation: world.Version + 1, Level: track.Ref},
		nil:                {Simulation: world.Version},
	} {
		if _, err := r.Verify(t.Context(), track); !errors.Is(err, want) {
			t.Errorf("error %v, want %v", err, want)
		}
	}
}

func TestVerifyStopsWhenAskedOrWhenTheScriptFails(t *testing.T) {
	r := Run{Simulation: world.Version, Holds: Holds{{Ticks: MaxTicks}}}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Verify(ctx, wt.Track(t, "")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	_, err := r.Verify(t.Context(), wt.Track(t, wt.Script(`function Tick() error("broken") end`)))
	if err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v", err)
	}
}
