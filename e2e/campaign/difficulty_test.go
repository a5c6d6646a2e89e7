//go:build e2e && linux

package campaign_test

import (
	"slices"
	"testing"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/run"
	"berm/game/solve"
	"berm/game/world"
)

func load(t *testing.T, id string) (*world.Track, *solve.Route) {
	t.Helper()
	track, route, err := routes.Load(id)
	if err != nil {
		t.Fatal(err)
	}
	return track, route
}

// novice reacts in a quarter of a second.
func novice(seed int) solve.Novice { return solve.Novice{Reaction: 25, Pace: 8, Seed: uint64(seed)} }

func TestNoLevelOfTheCampaignRidesItself(t *testing.T) {
	t.Parallel()
	for _, id := range campaign.Levels() {
		track, _ := load(t, id)
		for _, rider := range solve.Blinds() {
			if testkit.Must(rider.Finishes(track)) {
				t.Errorf("%+v finishes %s", rider, id)
			}
		}
	}
}

func TestHoldingDriveFinishesEachSprintButWinsNoGold(t *testing.T) {
	t.Parallel()
	for _, id := range campaign.Sprints().Levels {
		track, _ := load(t, id)
		medals, _ := campaign.MedalTimes(track.Ref)
		w := testkit.Must(world.New(track, world.Options{}))
		err := run.Holds{{Input: run.Input{Drive: run.Full}, Ticks: medals.Bronze}}.Play(w, nil)
		if rider := &w.Riders[0]; err != nil || !rider.Finished || rider.Time <= medals.Gold {
			t.Errorf("%s: finished %v at %d, and gold is %d: %v", id, rider.Finished, rider.Time, medals.Gold, err)
		}
	}
}

// Each attempt is from the start, with no return to a checkpoint.
func TestSuccessFallsFromWorldToWorld(t *testing.T) {
	t.Parallel()
	const attempts, leastFall = 30, 5
	before := 100 + leastFall
	for _, w := range campaign.Worlds() {
		var finishes []int
		sum := 0
		for _, id := range w.Levels {
			_, route := load(t, id)
			count := 0
			for seed := range attempts {
				if testkit.Must(novice(seed).Ride(route)).Finished {
					count++
				}
			}
			finishes, sum = append(finishes, count), sum+count
		}
		percent := 100 * sum / (attempts * len(w.Levels))
		t.Logf("%s: %d%%, with %v of %d", w.Name, percent, finishes, attempts)
		if percent > before-leastFall {
			t.Errorf("%d%% of the attempts in %s finish, and %d%% in the world before", percent, w.Name, before)
		}
		before = percent
	}
}

func TestANoviceWhoKeepsTryingFinishesEveryLevelAndEarnsAMedal(t *testing.T) {
	t.Parallel()
	const retries, sittings = 40, 30
	for _, id := range campaign.Levels() {
		track, route := load(t, id)
		medals, _ := campaign.MedalTimes(track.Ref)
		for seed := 0; ; seed++ {
			rider, _, err := novice(seed).Persist(route, retries)
			if err != nil || !rider.Finished || seed == sittings {
				t.Errorf("%s: sitting %d ends at %v without a medal: %v", id, seed, rider.Bike.Frame().Pos, err)
				break
			}
			if rider.Time <= medals.Bronze {
				break
			}
		}
	}
}

// A bike returns to a checkpoint at rest, so it needs headroom there and a run-up to what follows.
func TestNoCheckpointIsATrap(t *testing.T) {
	t.Parallel()
	const retries = 60
	for _, id := range campaign.Levels() {
		track, route := load(t, id)
		restarts := testkit.Must(route.Restarts(testkit.Must(campaign.Run(id)).Holds))
		if want := track.Level.Count(level.Checkpoint); len(restarts) != want {
			t.Errorf("%s: the recorded run touches %d of %d checkpoints", id, len(restarts), want)
		}
		for i, restart := range restarts {
			if rider, _, err := novice(i).Persist(restart, retries); err != nil || !rider.Finished {
				t.Errorf("%s: a novice never finishes from checkpoint %d: %v", id, i+1, err)
			}
		}
	}
}

// The tests of assets/campaign show that it needs the brake.
func TestTheTutorialNeedsLeaningAndTurning(t *testing.T) {
	t.Parallel()
	id := campaign.Levels()[0]
	_, route := load(t, id)
	pastTheBridge := testkit.Must(route.Restarts(testkit.Must(campaign.Run(id)).Holds))[1]
	for keys, barred := range map[string]func(run.Input) bool{
		"":        func(run.Input) bool { return false },
		"leaning": func(in run.Input) bool { return in.Pull != 0 },
		"turning": func(in run.Input) bool { return in.Turn },
	} {
		holds, err := solve.SearchWithout(pastTheBridge, barred)
		if found := err == nil; found != (keys == "") || slices.ContainsFunc(holds, func(h run.Hold) bool { return barred(h.Input) }) {
			t.Errorf("without %q, the search finds %v: %v", keys, holds, err)
		}
	}
}
