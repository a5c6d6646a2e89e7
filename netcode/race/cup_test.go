package race_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

var after = racetest.After

func rotation(levels ...string) action.RacePlan { return action.RacePlan{Levels: levels} }

func TestACupRunsFromLobbyToStandingsAndOn(t *testing.T) {
	play(t, racetest.Strips("a", "b", "c"), action.RacePlan{Levels: []string{"a", "b", "c"}, Rounds: 2, OneLife: true}, func(r *simulation) {
		ann, bob := r.join("ann", after(0), after(50), after(100), racetest.Reckless), r.join("bob", after(75))
		r.wait(referee.LobbyTime + time.Second)
		equal(r, "the phase while nobody is ready", ann.view.Phase, action.Lobby)
		equal(r, "the lobby", bob.table(), "1 ann 0, 1 ann2 0, 1 ann3 0, 1 ann4 0, 1 bob 0")

		ann.SetReady(true)
		bob.SetReady(true)
		ann.reach(action.Countdown)
		about(r, "the countdown", ann.reach(action.Racing), referee.CountdownTime)
		equal(r, "the level", ann.view.Level.ID+ann.level+bob.level, "aaa")
		r.wait(3 * time.Second)
		equal(r, "places under way", bob.table(), "1 ann 0, 2 ann2 0, 3 bob 0, 4 ann3 0, 0 ann4 0")
		equal(r, "bob's own place", bob.view.Seats[0].Place, 3)

		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25, 2 ann2 18, 3 bob 15, 4 ann3 12, 0 ann4 0")
		equal(r, "ann4", ann.entrant("ann4").Fate, action.Crashed)
		equal(r, "bob's gap", ann.entrant("bob").Gap, ann.entrant("bob").Time-ann.entrant("ann").Time)
		about(r, "bob's gap", ann.entrant("bob").Gap, 750*time.Millisecond)
		equal(r, "the time on ann2's screen", ann.view.Seats[1].Time, bob.entrant("ann2").Time)
		about(r, "the results", ann.reach(action.Loading), referee.ResultsTime)

		equal(r, "the second round", fmt.Sprint(ann.view.Round, ann.view.Level.ID, ann.view.Ready), "2bfalse")
		ann.pilots[0] = after(200)
		ann.reach(action.Results)
		ann.SetReady(true)
		bob.SetReady(true)
		about(r, "the results when all are ready", ann.reach(action.Standings), referee.GlanceTime)
		equal(r, "the standings", ann.table(), "1 ann2 43, 2 ann 37, 3 bob 33, 4 ann3 27, 5 ann4 0")
		about(r, "the standings", ann.reach(action.Lobby), referee.StandingsTime)

		r.start(ann, bob)
		equal(r, "the next cup", fmt.Sprint(ann.view.Round, ann.view.Level.ID, ann.entrant("ann2").Points), "1c0")
	})
}

func TestEqualTimesShareAPlace(t *testing.T) {
	play(t, racetest.Strips("a"), rotation("a"), func(r *simulation) {
		ann := r.join("ann", after(10), after(10), after(30))
		r.start(ann)
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25, 1 ann2 25, 3 ann3 15")
	})
}

func TestOnlyTheHostPlansAndStarts(t *testing.T) {
	play(t, racetest.Strips("a", "b", "c"), rotation("a"), func(r *simulation) {
		host, guest := r.host("host", after(0)), r.join("guest", after(20))
		guest.SetPlan(rotation("b"))
		guest.SetReady(true)
		guest.Start()
		r.wait(referee.LobbyTime + time.Second)
		lobby := fmt.Sprint(guest.view.Phase, guest.view.Host, host.view.Host, guest.view.Plan.Levels)
		equal(r, "the guest's lobby", lobby, "0 false true [a]")

		guest.SetReady(false)
		host.SetPlan(rotation("c", "b"))
		for _, levelID := range []string{"c", "b"} {
			host.Start()
			about(r, "the wait for "+levelID, guest.reach(action.Countdown), 0)
			equal(r, "the level", guest.view.Level.ID, levelID)
			host.reach(action.Results)
		}
		host.Start()
		guest.reach(action.Standings)
		equal(r, "the standings", guest.table(), "1 host 50, 2 guest 36")
	})
}

func TestAHostAloneStartsAtOnce(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		host := r.host("host", after(0), after(0))
		host.SetReady(true)
		about(r, "the wait", host.reach(action.Countdown), 100*time.Millisecond)
	})
}

func TestPlayersVote(t *testing.T) {
	ids := []string{"a", "b", "c", "d", "e"}
	play(t, racetest.Strips(ids...), action.RacePlan{Levels: ids, Vote: true}, func(r *simulation) {
		ann, bob, cid := r.join("ann", after(0)), r.join("bob", after(0)), r.join("cid", after(0))
		ann.Vote(0, "b")
		bob.Vote(0, "c")
		cid.Vote(0, "b")
		cid.Vote(0, "c")
		r.wait(time.Second)
		equal(r, "the ballot", fmt.Sprint(ann.view.Candidates), "[{a 0} {b 1} {c 2} {d 0}]")
		r.start(ann, bob, cid)
		equal(r, "the winner", ann.view.Level.ID, "c")

		ann.reach(action.Results)
		equal(r, "the next ballot", fmt.Sprint(ann.view.Candidates, ann.view.Votes[0]), "[{a 0} {b 0} {d 0} {e 0}]")
		ann.Vote(0, "no such level")
		ann.reach(action.Countdown)
		equal(r, "with no valid vote", ann.view.Level.ID, "a")
	})
}

func TestTheDefaultRotationIsWhatEverybodyHas(t *testing.T) {
	play(t, racetest.Strips("a", "b", "c", "d"), action.RacePlan{Rounds: 4}, func(r *simulation) {
		ann := r.add(referee.ClientInfo{Name: "ann"}, racetest.Strips("a", "b", "d"), []racetest.Pilot{after(0)})
		bob := r.add(referee.ClientInfo{Name: "bob"}, racetest.Strips("b", "c", "d"), []racetest.Pilot{after(0)})
		var raced []string
		for range 4 {
			r.start(ann, bob)
			raced = append(raced, ann.view.Level.ID)
			ann.reach(action.Results)
		}
		slices.Sort(raced)
		equal(r, "the levels", fmt.Sprint(raced), "[b b d d]")
	})
}

func TestOneWhoIsNotReadyHoldsAServerUpOnlyForAWhile(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann, _ := r.join("ann", after(0)), r.join("bob", after(0))
		ann.SetReady(true)
		r.wait(time.Second)
		about(r, "the time shown", ann.view.Left, referee.LobbyTime-time.Second)
		about(r, "the wait", ann.reach(action.Countdown), referee.LobbyTime-time.Second)
		equal(r, "bob", ann.entrant("bob").Fate, action.Riding)
	})
}

func TestABrokenLevelIsSkipped(t *testing.T) {
	levels := racetest.Levels{
		"cut":   []byte("<level"),
		"fails": racetest.Strip("fails", "<script>error('no')</script>"),
		"a":     racetest.Strip("a", ""),
	}
	play(t, levels, rotation("cut", "missing", "fails", "a"), func(r *simulation) {
		ann := r.join("ann", after(0))
		r.start(ann)
		equal(r, "the level", ann.view.Level.ID, "a")
		equal(r, "notices", ann.told("cannot be raced"), 3)
	})
}

func TestAServerWithNoLevelSaysSoOnce(t *testing.T) {
	play(t, racetest.Strips(), rotation(), func(r *simulation) {
		ann := r.join("ann", after(0))
		ann.SetReady(true)
		r.wait(referee.LobbyTime + time.Second)
		equal(r, "notices", ann.told("no level"), 1)
		equal(r, "the referee's next call", r.due, time.Time{})
	})
}

func TestAFullRaceSaysSo(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		for i := range action.MaxEntrants / action.MaxSeats {
			r.join(fmt.Sprint("team", i, "-"), make([]racetest.Pilot, action.MaxSeats)...)
		}
		late := r.join("late", after(0))
		r.wait(200 * time.Millisecond)
		equal(r, "notices", late.told("The race is full"), 1)
		equal(r, "entrants", len(r.players[0].view.Entrants), action.MaxEntrants)
	})
}

func TestNewSettingsWaitForTheNextCup(t *testing.T) {
	play(t, racetest.Strips("a", "b"), action.RacePlan{Levels: []string{"a"}, Rounds: 2}, func(r *simulation) {
		ann := r.join("ann", after(0))
		var raced string
		for round := range 3 {
			r.start(ann)
			raced += ann.view.Level.ID
			if round == 0 {
				r.referee.Reconfigure(referee.Settings{Plan: rotation("b"), TimeLimit: time.Minute})
			}
			ann.reach(action.Results)
			if round == 1 {
				ann.reach(action.Lobby)
			}
		}
		equal(r, "the levels", raced, "aab")
	})
}

func TestOnlyTheRoundsLevelIsLentAndOnlySoOften(t *testing.T) {
	play(t, racetest.Strips("a", "private"), rotation("a"), func(r *simulation) {
		ann := r.join("ann", after(0))
		ann.Send(&action.LevelRequest{To: action.Server, Level: level.Ref{ID: "a"}})
		r.start(ann)
		for _, levelID := range []string{"private", "a", "a", "a", "a", "a"} {
			ann.Send(&action.LevelRequest{To: action.Server, Level: level.Ref{ID: levelID, Version: ann.view.Level.Version}})
		}
		r.wait(time.Second)
		var lent []bool
		for _, chunk := range heard[*action.LevelChunk](ann, action.Server) {
			lent = append(lent, len(chunk.Data) > 0)
		}
		equal(r, "the answers", fmt.Sprint(lent), "[false false true true true true false]")
	})
}
