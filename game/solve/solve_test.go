package solve_test

import (
	"slices"
	"strings"
	"testing"

	"berm/game/run"
	"berm/game/solve"
	"berm/game/world"
	"berm/game/worldtest"
)

// flatLevel returns a flat level with some elements, and a route through it.
func flatLevel(t *testing.T, waypoints string, elements ...string) (*world.Track, *solve.Route) {
	t.Helper()
	track := worldtest.Track(t, strings.Join(elements, ""))
	route, err := solve.NewRoute(track, strings.Fields(waypoints))
	if err != nil {
		t.Fatal(err)
	}
	return track, route
}

func finish(x float64) string { return worldtest.Entity("end", "EndOfLevel", x, 0.8) }

// thereAndBack has a strawberry ahead and the finish behind.
func thereAndBack(t *testing.T) (*world.Track, *solve.Route) {
	t.Helper()
	return flatLevel(t, "berry end", worldtest.Entity("berry", "Strawberry", 8, 0.8), finish(-6))
}

func search(t *testing.T, route *solve.Route) run.Holds {
	t.Helper()
	holds, err := solve.Search(route)
	if err != nil {
		t.Fatal(err)
	}
	return holds
}

// expectFinish checks that a run reaches the finish in its last tick.
func expectFinish(t *testing.T, track *world.Track, holds run.Holds) {
	t.Helper()
	w, err := world.New(track, world.Options{})
	if err == nil {
		err = holds.Play(w, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	if r := &w.Riders[0]; !r.Finished || r.Time != holds.Ticks() {
		t.Errorf("%v ends at %v; finished %v at %d", holds, r.Bike.Frame().Pos, r.Finished, r.Time)
	}
}

func TestBadRoutes(t *testing.T) {
	track := worldtest.Track(t, finish(5))
	for waypoints, fault := range map[string]string{"": "no waypoints", "1,2 flower": `"flower"`, "3 end": `"3"`} {
		if _, err := solve.NewRoute(track, strings.Fields(waypoints)); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%q: %v", waypoints, err)
		}
	}
}

func TestSearchTurnsBackAndRepeatsItself(t *testing.T) {
	t.Parallel()
	track, route := thereAndBack(t)
	holds := search(t, route)
	expectFinish(t, track, holds)
	if !slices.ContainsFunc(holds, func(h run.Hold) bool { return h.Turn }) {
		t.Errorf("%v never turns", holds)
	}
	if again := search(t, route); !slices.Equal(holds, again) {
		t.Errorf("found %v and then %v", holds, again)
	}
}

// The search works on copies of the world, which run no script.
func TestSearchSeesWhatAScriptDoes(t *testing.T) {
	t.Parallel()
	track, route := flatLevel(t, "end", finish(14), worldtest.Entity("saw", "Wrecker", 9, 1),
		`<zone id="Switch"><box left="3" right="4" bottom="0" top="5"/></zone>`,
		worldtest.Script(`Switch = {} function Switch.OnEnter() Game.SetEntityPos("saw", 9, 50) end`))
	expectFinish(t, track, search(t, route))
}

func TestSearchSaysWhereItIsStuck(t *testing.T) {
	t.Parallel()
	_, route := flatLevel(t, "end", finish(30), `<entity id="pit" typeid="Wrecker"><size r="5"/></entity>`)
	if holds, err := solve.Search(route); err == nil || !strings.Contains(err.Error(), "no way on from 0.0,0.9") {
		t.Errorf("found %v, %v", holds, err)
	}
}

func TestRestartsBeginAtRestAtEachCheckpoint(t *testing.T) {
	t.Parallel()
	_, route := flatLevel(t, "end", finish(30), worldtest.Entity("a", "Checkpoint", 6, 0.5), worldtest.Entity("b", "Checkpoint", 24, 0.5))
	whole := search(t, route)
	restarts, err := route.Restarts(whole)
	if err != nil || len(restarts) != 2 {
		t.Fatalf("%d restarts, %v", len(restarts), err)
	}
	fromA, fromB := search(t, restarts[0]).Ticks(), search(t, restarts[1]).Ticks()
	if fromB < world.TicksPerSecond || fromB >= fromA || fromA >= whole.Ticks() {
		t.Errorf("the finish is %d, %d and %d ticks away", whole.Ticks(), fromA, fromB)
	}
}

func TestNoviceIsSlowerThanTheSearchAndKeepsItsPace(t *testing.T) {
	t.Parallel()
	_, route := flatLevel(t, "end", finish(40))
	quicker := search(t, route).Ticks()
	for _, pace := range []float64{7, 4} {
		rider, err := solve.Novice{Reaction: 25, Pace: pace}.Ride(route)
		if err != nil {
			t.Fatal(err)
		}
		if !rider.Finished || rider.Time <= quicker {
			t.Errorf("at %v m/s it finished %v at %d, want later than %d", pace, rider.Finished, rider.Time, quicker)
		}
		quicker = rider.Time
	}
}

func TestNoviceTurnsBackAndFollowsItsSeed(t *testing.T) {
	_, route := thereAndBack(t)
	var times []int
	for _, seed := range []uint64{1, 1, 2} {
		rider, err := solve.Novice{Reaction: 25, Pace: 5, Seed: seed}.Ride(route)
		if err != nil || !rider.Finished {
			t.Fatalf("seed %d does not finish: %v", seed, err)
		}
		times = append(times, rider.Time)
	}
	if times[0] != times[1] || times[0] == times[2] {
		t.Errorf("seeds 1, 1 and 2 take %v", times)
	}
}
