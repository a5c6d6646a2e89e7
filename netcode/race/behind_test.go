package race_test

import (
	"fmt"
	"testing"
	"time"

	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// fidget is full throttle from a stick that moves in every tick, so that a datagram holds few ticks of it.
func fidget(tick int) run.Input { return run.Input{Drive: run.Full - int8(tick%2)} }

// ridesAlone returns the ticks that a pilot takes on a player's level with no server.
func (p *testClient) ridesAlone(pilot racetest.Pilot) int {
	ride, err := race.New(p.view.Seats[0].Scene.Track(), 0)
	for err == nil && ride.Rider().Riding() {
		err = ride.Step(pilot(ride.Tick))
	}
	if err != nil {
		p.sim.t.Fatal(err)
	}
	return ride.Rider().Time
}

func TestAServerThatFallsBehindPutsNobodyOut(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		r.referee.Reconfigure(referee.Settings{TimeLimit: time.Minute, AfterWinner: 5 * time.Second})
		var players []*testClient
		for i := range 4 {
			players = append(players, r.join(fmt.Sprint("team", i, "-"), fidget, after(10*i), after(10*i+1), after(10*i+2)))
		}
		r.start(players...)
		r.updateTakes = 2 * time.Second // an eighth of the speed of life
		players[0].reach(action.Results)
		for _, e := range players[0].view.Entrants {
			equal(r, e.Name, e.Fate, action.Finished)
		}
		equal(r, "the time of a stick", world.Ticks(players[0].entrant("team0-").Time), players[0].ridesAlone(fidget))
	})
}

func TestAServerThatStallsCostsNoRiderAnything(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		late := func(tick int) run.Input {
			if tick < 1500 {
				return run.Input{Drive: -1 - int8(tick%2)}
			}
			return fidget(tick)
		}
		ann := r.join("ann", late)
		r.start(ann)
		r.busyUntil = r.now.Add(timeLimit + 2*referee.Patience)
		ann.reach(action.Results)
		equal(r, "the time", world.Ticks(ann.entrant("ann").Time), ann.ridesAlone(late))
	})
}

func TestAClientThatHangsCannotHoldASlowServersRound(t *testing.T) {
	const chatter = `<script>function Tick() Game.ClearMessages() Game.Message("Hello") return true end</script>`
	play(t, racetest.Levels{"a": racetest.Strip("a", chatter)}, rotation(), func(r *simulation) {
		r.referee.Reconfigure(referee.Settings{TimeLimit: time.Minute, AfterWinner: time.Second})
		ann, bob := r.join("ann", after(0)), r.join("bob", racetest.Dawdler)
		r.start(ann, bob)
		bob.frozen, r.updateTakes = true, 100*time.Millisecond
		ann.reach(action.Results)
		equal(r, "the results", fmt.Sprint(ann.table(), " ", ann.entrant("bob").Fate == action.TimedOut), "1 ann 25, 0 bob 0 true")
	})
}

func TestAServersOwnLoadingTakesNothingFromTheClients(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann := r.join("ann", after(0))
		ann.SetReady(true)
		r.updateTakes = referee.LoadingTime
		ann.reach(action.Loading)
		ann.frozen, r.updateTakes = true, 0
		r.wait(referee.LoadingTime + 5*time.Second)
		ann.frozen = false
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann 25")
	})
}
