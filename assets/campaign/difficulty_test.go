package campaign_test

import (
	"slices"
	"testing"

	"berm/assets/campaign"
	"berm/game/level"
	"berm/game/run"
	"berm/game/solve"
	"berm/game/world"
)

// ride makes one attempt as a novice with a quarter of a second's reaction time.
func ride(t *testing.T, route *solve.Route, pace float64, seed int) *world.Rider {
	t.Helper()
	rider, err := solve.Novice{Reaction: 25, Pace: pace, Seed: uint64(seed)}.Ride(route)
	if err != nil {
		t.Fatal(err)
	}
	return rider
}

// firstFinish returns the first of a novice's attempts that finishes, trying
// each pace in turn, or nil if none does.
func firstFinish(t *testing.T, route *solve.Route, paces ...float64) *world.Rider {
	t.Helper()
	const attempts = 30
	for seed := range attempts {
		if rider := ride(t, route, paces[seed%len(paces)], seed); rider.Finished {
			return rider
		}
	}
	return nil
}

// beforeTheLastWorld returns the levels that take no more skill than a novice has.
func beforeTheLastWorld() []string {
	worlds, all := campaign.Worlds(), campaign.Levels()
	return all[:len(all)-len(worlds[len(worlds)-1].Levels)]
}

func TestTheThrottleAloneWinsTheFirstWorldButNoGold(t *testing.T) {
	t.Parallel()
	for _, id := range campaign.Levels() {
		track, _ := load(t, id)
		medals, _ := campaign.MedalTimes(campaign.Ref(id))
		w, err := world.New(track, world.Options{})
		if err == nil {
			err = run.Holds{{Input: run.Input{Drive: run.Full}, Ticks: medals.Silver}}.Play(w, nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		rider := &w.Riders[0]
		if rider.Finished && rider.Time <= medals.Gold {
			t.Errorf("%s: holding the throttle takes %d, and gold is %d", id, rider.Time, medals.Gold)
		}
		if !rider.Finished && slices.Contains(campaign.Worlds()[0].Levels, id) && id != "berm_about_turn" {
			t.Errorf("%s: holding the throttle ends at %v", id, rider.Bike.Frame().Pos)
		}
	}
}

func TestACarefulNoviceEarnsBronze(t *testing.T) {
	t.Parallel()
	for _, id := range beforeTheLastWorld() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			_, route := load(t, id)
			medals, _ := campaign.MedalTimes(campaign.Ref(id))
			if rider := firstFinish(t, route, 5.5, 7); rider == nil {
				t.Error("it never finishes")
			} else if rider.Time > medals.Bronze {
				t.Errorf("it takes %d, and bronze is %d", rider.Time, medals.Bronze)
			}
		})
	}
}

// A bike returns to a checkpoint at rest, so it needs headroom there and a run-up to what follows.
func TestNoCheckpointIsATrap(t *testing.T) {
	t.Parallel()
	for _, id := range campaign.Levels() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			track, route := load(t, id)
			recorded, _ := campaign.Run(id)
			restarts, err := route.Restarts(recorded.Holds)
			if err != nil {
				t.Fatal(err)
			}
			if want := track.Level.Count(level.Checkpoint); len(restarts) != want {
				t.Errorf("the recorded run touches %d of %d checkpoints", len(restarts), want)
			}
			if !slices.Contains(beforeTheLastWorld(), id) {
				return // findruns searches on from these
			}
			for i, restart := range restarts {
				if firstFinish(t, restart, 7, 8.5, 5.5) == nil {
					t.Errorf("a novice never finishes from checkpoint %d", i+1)
				}
			}
		})
	}
}

// TestDifficultyRises sends a novice through each world, at three speeds.
func TestDifficultyRises(t *testing.T) {
	t.Parallel()
	bounds := []struct{ least, most int }{{80, 100}, {35, 85}, {35, 85}, {30, 85}, {0, 35}} // percent of its attempts that earn a medal
	for i, w := range campaign.Worlds() {
		t.Run(w.Pack, func(t *testing.T) {
			t.Parallel()
			attempts, medals := 0, 0
			for _, id := range w.Levels {
				_, route := load(t, id)
				times, _ := campaign.MedalTimes(campaign.Ref(id))
				for seed, pace := range []float64{7, 8.5, 11} {
					rider := ride(t, route, pace, seed)
					attempts++
					if rider.Finished && rider.Time <= times.Bronze {
						medals++
					}
				}
			}
			percent := 100 * medals / attempts
			t.Logf("%d of %d attempts earn a medal", medals, attempts)
			if percent < bounds[i].least || percent > bounds[i].most {
				t.Errorf("that is %d%%, want %d%% to %d%%", percent, bounds[i].least, bounds[i].most)
			}
		})
	}
}
