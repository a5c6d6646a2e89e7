package score_test

import (
	"testing"

	"berm/netcode/protocol/action"
	"berm/netcode/race/referee/score"
)

func TestEveryFinisherScoresByPlace(t *testing.T) {
	for place, want := range map[int]int{0: 0, 1: 25, 2: 18, 9: 2, 10: 1, 200: 1} {
		rider, rules := &score.Account{}, score.New(action.ByPlace)
		rules.Reward(rider, score.Strawberry, 2)
		rules.End([]score.Result{{Account: rider, Place: place}})
		if rider.Points != want {
			t.Errorf("place %d pays %d, want %d", place, rider.Points, want)
		}
	}
}

func TestThePotPaysAsXMotosDoes(t *testing.T) {
	ann, bob, rules := &score.Account{}, &score.Account{}, score.New(action.ForPot)
	check := func(when string, wantAnn, wantBob int) {
		t.Helper()
		if ann.Points != wantAnn || bob.Points != wantBob {
			t.Fatalf("%s: %d and %d, want %d and %d", when, ann.Points, bob.Points, wantAnn, wantBob)
		}
	}
	rules.Begin([]*score.Account{ann, bob}, 2)
	rules.Reward(ann, score.Strawberry, 2)
	rules.Reward(bob, score.Somersault, 2)
	check("a third of the bank's stake, and 1", 333, 1)
	rules.Reward(ann, score.Finish, 2)
	rules.Reward(bob, score.Finish, 2)
	rules.End(nil)
	check("the rest to the first at the flower", 999, 1)

	rules.Begin([]*score.Account{ann, bob}, 2)
	check("the stakes", 900, 0)
	rules.Reward(ann, score.Finish, 1)
	rules.End(nil)
	check("the stakes back, since one alone wins nothing", 999, 1)

	rules.Forfeit(ann)
	rules.Begin([]*score.Account{bob}, 0)
	rules.Reward(bob, score.Finish, 2)
	check("a tenth of the bank, with the leaver's points", 0, 1000)
}
