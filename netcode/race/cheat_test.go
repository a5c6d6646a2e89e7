package race_test

import (
	"slices"
	"testing"
	"time"

	"berm/game/run"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
)

// takeOver stops a player's own program, and returns the name of its round.
func (p *testClient) takeOver() uint32 {
	p.frozen = true
	states := heard[*action.RaceState](p, action.Server)
	return states[len(states)-1].Round
}

// fullThrottle is enough inputs to finish a strip several times over.
func fullThrottle() action.SeatInput {
	hold := run.Hold{Input: run.Input{Drive: run.Full}, Ticks: action.MaxHoldTicks}
	return action.SeatInput{Holds: slices.Repeat(run.Holds{hold}, action.MaxHolds)}
}

func TestAClientCannotMoveAnothersBike(t *testing.T) {
	play(t, racetest.Strips("stock"), rotation(), func(r *simulation) {
		ann, old, cheat := r.join("ann", racetest.Idle), r.joinStock("old", racetest.Idle), r.join("cheat", racetest.Idle)
		r.start(ann, cheat)
		outsider := r.joinStock("outsider", racetest.Idle)
		round := cheat.takeOver()
		for range 60 {
			seats := []action.SeatInput{{}, fullThrottle(), fullThrottle(), fullThrottle()}
			cheat.post(&cheat.up, action.From(ann.client.ID, &action.RaceInput{Round: round, Seats: seats}))
			outsider.post(&outsider.up, action.From(old.client.ID, &action.PlayerControl{Control: action.Throttle, Value: 1}))
			r.wait(100 * time.Millisecond)
		}
		for _, frames := range [][]*action.Frame{heard[*action.Frame](old, ann.client.ID), heard[*action.Frame](ann, old.client.ID)} {
			if last := frames[len(frames)-1]; last.Time < 5 || last.X > 0.5 {
				r.t.Errorf("a bike is at %v m after %v s", last.X, last.Time)
			}
		}
	})
}

func TestAClientCannotRunItsClockFast(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann, cheat := r.join("ann", func(int) run.Input { return run.Input{Drive: run.Full} }), r.join("cheat", racetest.Idle)
		ann.SetReady(true)
		cheat.SetReady(true)
		cheat.reach(action.Countdown)
		round := cheat.takeOver()
		r.until("the cheat finishes", func() bool {
			cheat.Send(&action.RaceInput{Round: round, Stamp: 1e9, Seats: []action.SeatInput{fullThrottle()}})
			if frames := heard[*action.Frame](ann, cheat.client.ID); frames != nil {
				if ahead := float64(frames[len(frames)-1].Time) - ann.view.Seats[0].Time.Seconds(); ahead > 0.02 {
					r.t.Fatalf("the cheat is %v s ahead of the clock", ahead)
				}
			}
			return ann.entrant("cheat").Fate == action.Finished
		})
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25, 1 cheat 25")
	})
}

func TestAClientCannotClaimAResult(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann, cheat := r.join("ann", after(0)), r.join("cheat", racetest.Idle)
		r.start(ann, cheat)
		claim := action.Entrant{Rider: action.Rider{Client: cheat.client.ID}, Fate: action.Finished, Place: 1, Ticks: 1, Points: 99}
		cheat.Send(&action.Outcome{Finished: true, Ticks: 1})
		cheat.Send(&action.RaceState{Phase: action.Results, Entrants: []action.Entrant{claim}})
		cheat.Send(&action.Points{Scores: []action.Score{{Client: action.Server, Points: 99}}})
		cheat.Send(&action.RaceCorrection{State: []byte("at the flower")})
		ann.Receive(r.now, action.From(cheat.client.ID, &action.RaceState{Phase: action.Standings}))
		equal(r, "ann's phase", ann.Update(r.now, nil).Phase, action.Racing)
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25, 0 cheat 0")
	})
}
