package race_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

func TestWithOneLifeTheFallenWatch(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{OneLife: true}, func(r *simulation) {
		ann, fallen := r.join("ann", after(400)), r.join("fallen", racetest.Reckless)
		r.start(ann, fallen)
		r.until("one has fallen", func() bool { return ann.entrant("fallen").Fate == action.Crashed })
		ann.heard, fallen.heard = nil, nil
		r.wait(time.Second)
		equal(r, "frames for the fallen", len(heard[*action.Frame](fallen, ann.client.ID)), 25)
		equal(r, "frames of the fallen", len(heard[*action.Frame](ann, fallen.client.ID)), 0)
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25, 0 fallen 0")
	})
}

func TestAnIdleSeatIsWarnedAndPutOut(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann := r.join("ann", after(750), racetest.Idle)
		r.start(ann)
		var shown [2][]int
		took := r.until("ann2 is out", func() bool {
			for seat := range shown {
				shown[seat] = slices.Compact(append(shown[seat], ann.view.Seats[seat].Alert))
			}
			return ann.view.Seats[1].Fate == action.Idled
		})
		about(r, "the idle time", took, race.IdleTime)
		equal(r, "the alerts", fmt.Sprint(shown), "[[0 3 2 0] [0 3 2 1 0]]")
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25, 0 ann2 0")
	})
}

func TestARoundHasATimeLimit(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{Rounds: 2}, func(r *simulation) {
		ann := r.join("ann", racetest.Dawdler, racetest.Dawdler)
		r.start(ann)
		about(r, "the round", ann.reach(action.Results), timeLimit)
		equal(r, "the fate", ann.view.Seats[0].Fate, action.TimedOut)

		ann.pilots[0] = after(0)
		r.start(ann)
		r.until("ann finishes", func() bool { return ann.view.Seats[0].Fate == action.Finished })
		about(r, "the time shown after a finish", ann.view.Left, afterWinner)
		about(r, "the time after a finish", ann.reach(action.Results), afterWinner)
	})
}

func TestALeaverNeverStallsARound(t *testing.T) {
	for name, c := range map[string]struct {
		leave func(*testClient)
		fate  action.Fate
		round time.Duration // at most
	}{
		"returns to free riding": {func(p *testClient) { p.Leave() }, action.Retired, 6 * time.Second},
		"quits":                  {func(p *testClient) { p.drop(false) }, action.Retired, 6 * time.Second},
		"loses its connection":   {func(p *testClient) { p.drop(true) }, action.Retired, referee.Patience + time.Second},
		"hangs":                  {func(p *testClient) { p.frozen = true }, action.Idled, referee.Patience + race.IdleTime + time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
				ann, bob := r.join("ann", after(0)), r.join("bob", racetest.Dawdler, racetest.Dawdler)
				r.start(ann, bob)
				c.leave(bob)
				if took := ann.reach(action.Results); took > c.round {
					r.t.Errorf("the round took %v", took)
				}
				equal(r, "the leaver", ann.entrant("bob2").Fate, c.fate)
			})
		})
	}
}

func TestOneWhoNeverLoadsIsLeftBehind(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann, bob := r.join("ann", after(0)), r.join("bob", after(0))
		ann.SetReady(true)
		bob.SetReady(true)
		bob.frozen = true
		ann.reach(action.Loading)
		about(r, "the loading", ann.reach(action.Countdown), referee.LoadingTime)
		equal(r, "bob", ann.entrant("bob").Fate, action.Waiting)
	})
}

func TestAReconnectionKeepsThePointsAndTheRide(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{Rounds: 3}, func(r *simulation) {
		ann, bob := r.join("ann", after(0), after(10)), r.join("bob", after(50))
		r.start(ann, bob)
		ann.reach(action.Results)
		first := ann.entrant("ann").Time

		r.start(ann, bob)
		r.wait(time.Second)
		ann.drop(true)
		r.wait(5 * time.Second)
		equal(r, "ann is away", bob.entrant("ann").Away, true)
		ann.connect()
		bob.reach(action.Results)
		equal(r, "after an outage", bob.table(), "1 ann 50, 2 ann2 36, 3 bob 30")
		equal(r, "ann's time", bob.entrant("ann").Time, first)

		ann.drop(true)
		ann.frozen = true
		again := r.join("ann", after(0), after(10))
		r.start(bob, again)
		bob.reach(action.Results)
		equal(r, "after restarting the game", bob.table(), "1 ann 75, 2 ann2 54, 3 bob 45")
	})
}

func TestACupWaitsForItsOnlyRiderButNotForEver(t *testing.T) {
	for away, want := range map[time.Duration]int{30 * time.Second: 25, referee.DesertedTime + time.Second: 0} {
		t.Run(away.String(), func(t *testing.T) {
			play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
				ann := r.join("ann", after(0))
				r.start(ann)
				ann.reach(action.Results)
				ann.drop(true)
				r.wait(away)
				ann.connect()
				r.wait(time.Second)
				equal(r, "the points", ann.entrant("ann").Points, want)
			})
		})
	}
}

func TestSeatsChangeBetweenRounds(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann := r.join("ann", after(0))
		r.start(ann)
		ann.Enter([]action.Seat{racetest.Seat("ann"), racetest.Seat("friend")})
		ann.pilots = append(ann.pilots, after(30))
		ann.reach(action.Results)
		equal(r, "the round under way", ann.table(), "1 ann 25")
		r.start(ann)
		ann.reach(action.Results)
		equal(r, "the next", ann.table(), "1 ann 50, 2 friend 18")
	})
}

func TestSharedStrawberriesPayFromThePot(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{Rules: action.ForPot}, func(r *simulation) {
		ann, bob := r.join("ann", after(0)), r.join("bob", after(300))
		r.start(ann, bob)
		r.until("the strawberries go from bob's screen", func() bool { return bob.view.Seats[0].Scene.Strawberries == 0 })
		equal(r, "bob's own", bob.view.Seats[0].Rider.Strawberries, 0)
		r.wait(200 * time.Millisecond)
		equal(r, "two thirds of the bank's 1,000", bob.entrant("ann").Points, 666)
		bob.reach(action.Results)
		equal(r, "the results", bob.table(), "1 ann 1000, 2 bob 0")
		equal(r, "visible corrections", bob.Stats()[0].Visible, 0)
	})
}

func TestOfTwoAtOneStrawberryOnlyTheFirstIsPaid(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{Rules: action.ForPot}, func(r *simulation) {
		ann, bob := r.join("ann", after(13)), r.join("bob", after(10))
		r.start(ann, bob)
		ann.reach(action.Results)
		r.wait(time.Second)
		equal(r, "the results", ann.table(), "1 bob 1000, 2 ann 0")
		equal(r, "ann's strawberries, as mended", ann.view.Seats[0].Rider.Strawberries, 0)
		equal(r, "ann's finish, as predicted", ann.view.Seats[0].Rider.Time, world.Ticks(ann.entrant("ann").Time))
	})
}

func TestAScriptThatFailsEndsTheRide(t *testing.T) {
	const script = `<script>function Tick() if Game.GetTime() > 1 then error("no") end return true end</script>`
	play(t, racetest.Levels{"a": racetest.Strip("a", script)}, rotation("a"), func(r *simulation) {
		ann := r.join("ann", after(0))
		r.start(ann)
		ann.reach(action.Results)
		equal(r, "the fate", ann.view.Seats[0].Fate, action.Retired)
		equal(r, "notices", ann.told("The level has failed"), 1)
	})
}

func TestAnOutageBeyondPatienceIsMendedFromTheServersState(t *testing.T) {
	const script = `<script>function Tick() return true end</script>`
	for name, extra := range map[string]string{"plain": "", "scripted": script} {
		t.Run(name, func(t *testing.T) {
			play(t, racetest.Levels{"a": racetest.Strip("a", extra)}, rotation(), func(r *simulation) {
				ann := r.join("ann", after(0))
				r.start(ann)
				ann.cut = true
				r.wait(referee.Patience + 2*time.Second)
				equal(r, "ann has finished by her own reckoning", ann.view.Seats[0].Rider.Finished, true)
				equal(r, "but is not shown so", ann.view.Seats[0].Fate, action.Riding)
				ann.drop(true)
				ann.connect()
				ann.reach(action.Results)
				r.wait(time.Second)
				seat := ann.view.Seats[0]
				equal(r, "the fate", seat.Fate, action.Finished)
				ann.verifyRides(1)
				equal(r, "the mended ride's time", world.Duration(seat.Rider.Time), seat.Time)
				if stats := ann.Stats()[0]; stats.Corrections == 0 {
					r.t.Errorf("no correction in %+v", stats)
				}
			})
		})
	}
}

func TestAClientThatRidesDifferentlyIsGivenTheWholeStateAndEasedToIt(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann := r.join("ann", after(0))
		r.start(ann)
		r.wait(2 * time.Second)
		for range 100 { // the server rides with the brake on for a moment
			for _, inFlight := range ann.up {
				if input, ok := inFlight.packet.Action.(*action.RaceInput); ok {
					for i := range input.Seats[0].Holds {
						input.Seats[0].Holds[i].Drive = -40
					}
				}
			}
			r.step()
		}
		jump, stride := 0.0, math.Inf(1)
		r.until("ann finishes", func() bool {
			was := ann.view.Seats[0].Pose.Frame.Pos
			r.step()
			moved := ann.view.Seats[0].Pose.Frame.Pos.Sub(was).Len()
			jump, stride = max(jump, moved-stride), moved
			return ann.view.Seats[0].Fate == action.Finished
		})
		if stats := ann.Stats()[0]; stats.Corrections == 0 || jump > stats.Largest/4 {
			r.t.Errorf("the bike jumps %.3f m for %+v", jump, stats)
		}
		equal(r, "the predicted time", world.Duration(ann.view.Seats[0].Rider.Time), ann.view.Seats[0].Time)
	})
}
