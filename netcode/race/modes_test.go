package race_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// crashesOnce rides a [racetest.Long] level, and throws itself over backwards on the way.
func crashesOnce() racetest.Pilot {
	return func(tick int) run.Input {
		if tick > 400 && tick < 520 {
			return run.Input{Drive: run.Full, Pull: run.Full}
		}
		return run.Input{Drive: run.Full / 2}
	}
}

func retries(int) run.Input { return run.Input{Retry: true} }

func (p *testClient) standings() string {
	var rows []string
	for _, e := range p.view.Entrants {
		rows = append(rows, fmt.Sprintf("%d %s %t %d", e.Place, e.Name, e.Out, e.OutIn))
	}
	return fmt.Sprint(rows)
}

func TestACrashCostsSecondsAndIsPredicted(t *testing.T) {
	for name, extra := range map[string]string{
		"plain":    "",
		"scripted": `<script>function Tick() return true end</script>`,
		"physics": `<block id="crate"><position x="-20" y="1" physics="true" dynamic="true"/><physics mass="10"/>` +
			`<vertex x="0" y="0"/><vertex x="0" y="1"/><vertex x="1" y="1"/><vertex x="1" y="0"/></block>`,
	} {
		t.Run(name, func(t *testing.T) {
			play(t, racetest.Levels{"a": racetest.Long("a", extra)}, rotation("a"), func(r *simulation) {
				r.latency, r.loseEvery = 75*time.Millisecond, 20
				ann := r.join("ann", crashesOnce())
				r.start(ann)
				seat := func() racer.Seat { return ann.view.Seats[0] }
				r.until("ann crashes", func() bool { return seat().Respawning })
				about(r, "the wait", r.until("ann is back", func() bool { return seat().PutBack }), world.Duration(world.RespawnTicks))
				if x := seat().Pose.Frame.Pos.X; x < 2 {
					r.t.Errorf("ann is back at %.1f, which is the start", x)
				}
				ann.reach(action.Results)
				equal(r, "the results", ann.table(), "1 ann 25")
				equal(r, "the crashes", ann.entrant("ann").Crashes, 1)
				equal(r, "corrections", ann.Stats()[0].Corrections, 0)
				ann.verifyRides(1)
				equal(r, "respawns in the run", racetest.Verify(r.t, ann.rides[0]).Respawns, 1)
				recorded, _ := ann.rides[0].Replay(r.t.Context(), "ann")
				equal(r, "the replay has respawned", recorded.Respawned(), true)
			})
		})
	}
}

func TestACrashAtTheStartRestartsTheLevelWithTheClockRunning(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann := r.join("ann", racetest.Reckless)
		r.start(ann)
		ann.reach(action.Results)
		try := racetest.Verify(r.t, ann.rides[0])
		equal(r, "the last try is a clean run", try.Finished && try.Respawns == 0, true)
		if lost := ann.entrant("ann").Time - world.Duration(try.Time); lost < 2*time.Second {
			r.t.Errorf("the crash has cost %v", lost)
		}
		equal(r, "corrections", ann.Stats()[0].Corrections, 0)
	})
}

func TestOneLifeHoldsWhileXMotoRaces(t *testing.T) {
	play(t, racetest.Strips("stock"), action.RacePlan{Rounds: 2}, func(r *simulation) {
		ann, old := r.join("ann", racetest.Reckless), r.joinStock("old", after(0))
		r.round(ann)
		equal(r, "beside X-Moto", fmt.Sprint(ann.view.OneLife, ann.entrant("ann").Fate), fmt.Sprint(true, action.Crashed))
		old.drop(false)
		r.round(ann)
		equal(r, "without it", fmt.Sprint(ann.view.OneLife, ann.entrant("ann").Fate), fmt.Sprint(false, action.Finished))
	})
}

func TestALateComerRidesAtOnce(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann := r.join("ann", after(300))
		r.start(ann)
		r.wait(time.Second)
		late := r.join("late", after(0))
		if took := late.reach(action.Countdown); took > time.Second/2 {
			r.t.Errorf("its countdown begins after %v", took)
		}
		r.wait(referee.CountdownTime + time.Second)
		about(r, "its clock", late.view.Seats[0].Time, ann.view.Seats[0].Time)
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25, 2 late 18")
		equal(r, "corrections", late.Stats()[0].Corrections, 0)
	})
}

func TestWhoHasFinishedRidesAgainForFun(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann, bob := r.join("ann", after(100)), r.join("bob", racetest.Dawdler)
		r.start(ann, bob)
		r.until("ann finishes", func() bool { return ann.entrant("ann").Fate == action.Finished })
		first := ann.entrant("ann").Time
		ann.pilots[0] = retries
		r.until("ann rides again", func() bool { return ann.view.Seats[0].ForFun })
		ann.pilots[0], bob.heard = after(0), nil
		ann.reach(action.Results)
		equal(r, "bob sees her", len(heard[*action.Frame](bob, ann.client.ID)) > 50, true)
		equal(r, "her time", ann.entrant("ann").Time, first)
		equal(r, "which tries count", fmt.Sprint(ann.rides[0].Best, ann.rides[1].Best), "true false")
	})
}

func TestAnIdlerWhoWakesUpIsBackInTheRound(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann := r.join("ann", racetest.Dawdler, after(1100))
		r.start(ann)
		r.until("ann2 idles", func() bool { return ann.entrant("ann2").Fate == action.Idled })
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann2 25, 0 ann 0")
	})
}

func TestTimeAttackGoesByTheBestTry(t *testing.T) {
	play(t, racetest.Strips("stock"), action.RacePlan{Mode: action.TimeAttack, Minutes: 1}, func(r *simulation) {
		ann, old := r.join("ann", after(100), racetest.Idle), r.joinStock("old", after(50))
		r.start(ann)
		r.wait(15 * time.Second)
		equal(r, "after the first tries", ann.table(), "1 old 0, 2 ann 0, 0 ann2 0")
		ann.pilots[0] = retries
		r.until("ann starts again", func() bool { return ann.view.Seats[0].PutBack })
		ann.pilots[0] = after(0)
		r.wait(10 * time.Second)
		ann.pilots[0] = after(200)
		late := r.join("late", after(20))
		ann.reach(action.Standings)
		equal(r, "the standings", ann.table(), "1 ann 25, 2 late 18, 3 old 15, 4 ann2 0")
		equal(r, "X-Moto has had several tries", len(heard[*action.PrepareToPlay](old, action.Server)) > 4, true)
		equal(r, "X-Moto is told the rules", old.told("Time attack"), 1)
		equal(r, "corrections", ann.Stats()[0].Corrections+late.Stats()[0].Corrections, 0)

		best := slices.DeleteFunc(ann.rides, func(try racer.Ride) bool { return !try.Best || try.Seat != 0 })
		equal(r, "her improvements", len(best), 2)
		equal(r, "her best run", world.Duration(racetest.Verify(r.t, best[1]).Time), ann.entrant("ann").Time)
	})
}

func TestAKnockoutLosesItsLastInEachRound(t *testing.T) {
	play(t, racetest.Strips("stock"), action.RacePlan{Mode: action.Knockout}, func(r *simulation) {
		ann, old := r.join("ann", after(0), after(100)), r.joinStock("old", after(50))
		r.start(ann)
		equal(r, "the forecast", ann.view.Plan.Rounds, 2)
		r.wait(3 * time.Second)
		equal(r, "who is in danger", fmt.Sprint(ann.entrant("old").Danger, ann.entrant("ann2").Danger), "false true")
		ann.reach(action.Results)
		equal(r, "X-Moto is told", old.told("riding on for fun: ann2"), 1)

		ann.pilots = []racetest.Pilot{after(100), after(0)}
		late := r.join("late", after(0))
		r.wait(time.Second)
		r.start(ann, late)
		ann.reach(action.Results)
		equal(r, "the second round", ann.standings(), "[1 old false 0 2 ann true 2 0 ann2 true 1 0 late true 0]")
		equal(r, "who is out rides on", ann.entrant("ann2").Fate, action.Finished)
		ann.reach(action.Standings)
		equal(r, "the standings", ann.standings(), "[1 old false 0 2 ann true 2 3 ann2 true 1 4 late true 0]")
		equal(r, "X-Moto is told the winner", old.told("1. old (winner)"), 1)

		ann.reach(action.Lobby)
		r.start(ann, late)
		equal(r, "anybody is out of the next", slices.ContainsFunc(ann.view.Entrants, func(e racer.Entrant) bool { return e.Out }), false)
	})
}

func TestARaceAtOneMachinePauses(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann := r.join("ann", after(0), racetest.Idle)
		ann.SetReady(true)
		ann.reach(action.Countdown)
		for _, phase := range []action.Phase{action.Countdown, action.Racing, action.Results} {
			ann.reach(phase)
			r.wait(time.Second)
			left, clock := ann.view.Left, ann.view.Seats[0].Time
			ann.Pause(true)
			r.wait(timeLimit + time.Second)
			equal(r, "the phase", ann.view.Phase, phase)
			about(r, "the time left", ann.view.Left, left)
			about(r, "the clock", ann.view.Seats[0].Time, clock)
			ann.Pause(false)
		}
		equal(r, "the results", ann.table(), "1 ann 25, 0 ann2 0")
		equal(r, "corrections", ann.Stats()[0].Corrections, 0)
	})
}

func TestNobodyCanPauseAnother(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann := r.join("ann", racetest.Dawdler)
		r.start(ann)
		ann.Pause(true)
		r.wait(5 * time.Second)
		bob := r.join("bob", racetest.Dawdler)
		r.wait(time.Second)
		equal(r, "paused, once another has come", ann.view.Paused, false)
		ann.Send(&action.RacePause{Paused: true})
		about(r, "the round", bob.reach(action.Results), timeLimit-time.Second)
	})
}

func TestALongOutageCostsNotTheRound(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann, bob := r.join("ann", after(900)), r.join("bob", racetest.Dawdler)
		r.start(ann, bob)
		ann.drop(true)
		r.wait(referee.Patience + time.Second)
		equal(r, "while she is away", bob.entrant("ann").Fate, action.Retired)
		ann.connect()
		bob.reach(action.Results)
		equal(r, "the results", bob.table(), "1 ann 25, 0 bob 0")
		ann.verifyRides(1)
	})
}
