package race_test

import (
	"fmt"
	"testing"
	"time"

	"berm/game/event"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// destroyed returns the entities that a player was told are gone.
func (p *testClient) destroyed() (ids []string) {
	for _, a := range heard[*action.GameEvents](p, action.Server) {
		events, err := event.Parse(a.Events)
		if err != nil {
			p.sim.t.Fatal(err)
		}
		for _, e := range events {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

func TestXMotoRacesBesideBerm(t *testing.T) {
	play(t, racetest.Strips("stock"), rotation("stock"), func(r *simulation) {
		ann, old := r.join("ann", after(50), after(100)), r.joinStock("old", after(0))
		r.start(ann)
		equal(r, "the announcement", fmt.Sprint(*heard[*action.PrepareToPlay](old, action.Server)[0]), "{stock [1 2]}")
		equal(r, "start frames a second", (len(heard[*action.Frame](old, action.Server))+1)/3, 10)
		r.wait(100 * time.Millisecond)
		var counted []int32
		for _, a := range heard[*action.PrepareToGo](old, action.Server) {
			counted = append(counted, a.Seconds)
		}
		equal(r, "the countdown", fmt.Sprint(counted), "[3 2 1 0]")

		old.heard = nil
		r.wait(1200 * time.Millisecond)
		equal(r, "own frames in 1.2 s", len(heard[*action.Frame](old, action.Server)), 60)
		equal(r, "frames of two seats in 1.2 s", len(heard[*action.Frame](old, ann.client.ID)), 40)

		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 old 25, 2 ann 18, 3 ann2 15")
		equal(r, "its own strawberries, once each", fmt.Sprint(old.destroyed()), "[first second]")
		points := heard[*action.Points](old, action.Server)
		equal(r, "its table", fmt.Sprint(points[len(points)-1].Scores), "[{1 18} {-1 25}]")
		equal(r, "the results in chat", old.told("Round 1 of 1: 1. old "), 1)
		equal(r, "what a classic client makes of it", old.view.Seats[0].Fate, action.Finished)
		ann.reach(action.Standings)
		equal(r, "the standings in chat", old.told("Final standings: 1. old 25 pts, 2. ann 18 pts"), 1)
	})
}

func TestXMotoHearsOfEachSharedStrawberryOnce(t *testing.T) {
	play(t, racetest.Strips("stock"), action.RacePlan{Rules: action.ForPot}, func(r *simulation) {
		players := []*testClient{r.joinStock("one", after(0)), r.joinStock("two", after(0)), r.joinStock("three", after(300))}
		r.until("the round is over", func() bool { return players[0].told("Round 1") > 0 })
		for _, p := range players {
			equal(r, p.client.Name, fmt.Sprint(p.destroyed()), "[first second]")
		}
	})
}

func TestThoseWhoArriveTogetherStartTogether(t *testing.T) {
	play(t, racetest.Strips("stock"), rotation(), func(r *simulation) {
		first := r.joinStock("first", after(0))
		r.wait(2 * time.Second)
		r.joinStock("second", after(0))
		about(r, "the wait after the last arrival", first.reach(action.Countdown), referee.GatherTime)
		equal(r, "the racers", len(heard[*action.PrepareToPlay](first, action.Server)[0].Clients), 2)

		late := r.joinStock("late", after(0))
		late.reach(action.Countdown)
		equal(r, "notices to the late comer", late.told("You ride in the next"), 1)
		equal(r, "the next round's racers", len(heard[*action.PrepareToPlay](late, action.Server)[0].Clients), 3)
	})
}

func TestAnIdleXMotoIsWarnedAndPutOut(t *testing.T) {
	play(t, racetest.Strips("stock"), rotation(), func(r *simulation) {
		old := r.joinStock("old", racetest.Idle)
		old.reach(action.Racing)
		about(r, "the round", r.until("it is over", func() bool { return old.told("nobody finished") > 0 }), race.IdleTime)
		equal(r, "alerts", len(heard[*action.KillAlert](old, action.Server)), 3)
		r.wait(time.Second + 100*time.Millisecond)
		equal(r, "what a classic client makes of it", old.view.Seats[0].Fate, action.Idled)
	})
}

func TestWhileXMotoRacesOnlyItsLevelsAreChosen(t *testing.T) {
	play(t, racetest.Strips("a", "b", "stock"), action.RacePlan{Levels: []string{"a", "b", "stock"}, Rounds: 9}, func(r *simulation) {
		ann, old := r.join("ann", after(0)), r.joinStock("old", after(0))
		for _, level := range []string{"stock", "stock", "a"} {
			if level == "a" {
				old.drop(false)
			}
			r.start(ann)
			equal(r, "the level", ann.view.Level.ID, level)
			ann.reach(action.Results)
		}
	})
}

func TestXMotoIsToldOnceIfThereIsNoLevelForIt(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		old := r.joinStock("old", after(0))
		r.wait(referee.LobbyTime + time.Second)
		equal(r, "notices while alone", old.told("no level that X-Moto has"), 1)
		ann := r.join("ann", after(0))
		r.start(ann)
		ann.reach(action.Results)
		equal(r, "notices", old.told("no level that X-Moto has"), 1)
		equal(r, "rounds announced to it", len(heard[*action.PrepareToPlay](old, action.Server)), 0)
		equal(r, "the results", ann.table(), "1 ann 25, 0 old 0")
	})
}

func TestOnXMotosServerOnlyTheFirstSeatRacesAndLeavingReconnects(t *testing.T) {
	play(t, racetest.Strips("stock"), rotation(), func(r *simulation) {
		old := r.joinStock("old", after(0))
		old.pilots = append(old.pilots, racetest.Reckless)
		old.Enter([]action.Seat{{Name: "old"}, {Name: "friend"}})
		old.reach(action.Racing)
		equal(r, "the view", fmt.Sprint(old.view.Classic, len(old.view.Seats)), "true 1")
		r.wait(2 * time.Second)
		r.until("it finishes", func() bool {
			if len(old.up) > 0 {
				r.t.Fatalf("%#v is sent though no control has moved", old.up[0].packet.Action)
			}
			return old.view.Seats[0].Fate == action.Finished
		})
		old.Leave()
		equal(r, "the connection has ended", old.cut, true)
	})
}
