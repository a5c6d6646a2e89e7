package race_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// botLevel can be ridden at any speed, in 20 s at best.
const botLevel = "berm_rolling_pastures"

// playBots is [play] on that level, with time enough for a slow rider.
func playBots(t *testing.T, plan action.RacePlan, test func(*simulation)) {
	t.Helper()
	levels := racetest.Campaign(t, botLevel)
	levels["strip"] = racetest.Strip("strip", "")
	if plan.Levels == nil {
		plan.Levels = []string{botLevel}
	}
	play(t, levels, plan, func(r *simulation) {
		r.referee.Reconfigure(referee.Settings{Plan: plan, TimeLimit: 100 * time.Second, AfterWinner: 45 * time.Second})
		test(r)
	})
}

func (p *testClient) bots() []racer.Entrant {
	return slices.DeleteFunc(slices.Clone(p.view.Entrants), func(e racer.Entrant) bool { return !e.Bot })
}

func TestBotsMatchThePaceOfAPerson(t *testing.T) {
	for name, pace := range map[string]float64{"good": 1.15, "beginner": 2.2} {
		t.Run(name, func(t *testing.T) {
			playBots(t, action.RacePlan{Bots: 3}, func(r *simulation) {
				ann := r.host("Ann", racetest.Paced(r.t, botLevel, pace))
				r.start(ann)
				ann.reach(action.Results)
				own, near := ann.entrant("Ann"), 0
				equal(r, "Ann's fate", own.Fate, action.Finished)
				for _, e := range ann.bots() {
					equal(r, e.Name+"'s fate", e.Fate, action.Finished)
					equal(r, "seen "+e.Name, len(heard[*action.Frame](ann, e.Rider.Client)) > 100, true)
					if (e.Time - own.Time).Abs() < own.Time/10 {
						near++
					}
				}
				equal(r, "two bots are within a tenth of her time", near >= 2, true)
			})
		})
	}
}

func TestBotsAreSlowerAtEachStrengthAndKeepNobodyWaiting(t *testing.T) {
	seconds := map[action.Strength][2]time.Duration{action.Hard: {21, 26}, action.Medium: {26, 33}, action.Easy: {33, 46}}
	for strength, within := range seconds {
		t.Run(fmt.Sprint("strength ", strength), func(t *testing.T) {
			playBots(t, action.RacePlan{Bots: 3, Strength: strength, OneLife: true}, func(r *simulation) {
				ann := r.host("Ann", racetest.Idle)
				r.start(ann)
				r.until("Ann is out", func() bool { return ann.entrant("Ann").Fate == action.Idled })
				about(r, "the wait for the bots", ann.reach(action.Results), referee.BotGrace)
				if best := ann.view.Entrants[0]; !best.Bot || best.Time < within[0]*time.Second || best.Time > within[1]*time.Second {
					r.t.Errorf("at strength %d the winner is %+v", strength, best)
				}
				finished := func(ride racer.Ride) bool { return ride.Finished }
				equal(r, "Ann's machine has a finish to keep", slices.ContainsFunc(ann.rides, finished), false)
			})
		})
	}
}

func TestBotsGiveWayToPeople(t *testing.T) {
	playBots(t, action.RacePlan{Bots: 3}, func(r *simulation) {
		equal(r, "entrants of an empty server", len(r.referee.Entrants()), 0)
		ann := r.join("Ann", racetest.Idle, racetest.Idle)
		r.wait(time.Second)
		equal(r, "bots with one machine", len(ann.bots()), 3)
		equal(r, "the phase until she is ready", ann.view.Phase, action.Lobby)
		bob := r.join("Bob", racetest.Idle, racetest.Idle)
		r.wait(time.Second)
		equal(r, "bots with two more people", len(ann.bots()), 1)
		bob.drop(false)
		r.wait(time.Second)
		equal(r, "bots when those have left", len(ann.bots()), 3)

		r.start(ann)
		ann.drop(false)
		r.wait(time.Second)
		equal(r, "entrants when all have left", len(r.referee.Entrants()), 0)
		equal(r, "the referee sleeps", r.due.IsZero(), true)
	})
}

func TestBotsNeverLookLikeAPerson(t *testing.T) {
	playBots(t, action.RacePlan{Bots: action.MaxBots}, func(r *simulation) {
		ann := r.host("Ann", racetest.Dawdler)
		r.start(ann)
		twin := racetest.Seat(ann.bots()[0].Name)
		twin.Livery = ann.bots()[1].Livery
		bob := r.join("Bob", racetest.Dawdler)
		bob.Enter([]action.Seat{twin})
		r.wait(time.Second)
		names := map[string]bool{"Ann": true, twin.Name: true}
		for _, e := range ann.bots() {
			if names[e.Name] || e.Livery == twin.Livery || e.Livery == ann.entrant("Ann").Livery {
				r.t.Errorf("a bot looks like somebody else: %+v", e.Seat)
			}
			names[e.Name] = true
		}
		equal(r, "names", len(names), action.MaxBots+2)
	})
}

func TestBotsSitOutALevelThatTheyDoNotKnow(t *testing.T) {
	playBots(t, action.RacePlan{Bots: 2, Levels: []string{"strip"}}, func(r *simulation) {
		ann := r.host("Ann", racetest.After(0))
		r.start(ann)
		ann.reach(action.Results)
		equal(r, "Ann's place", ann.entrant("Ann").Place, 1)
		equal(r, "bots", len(ann.bots()), 2)
		for _, e := range ann.bots() {
			equal(r, e.Name+"'s fate", e.Fate, action.Waiting)
		}
	})
}

func TestBotsRetryInTimeAttack(t *testing.T) {
	playBots(t, action.RacePlan{Bots: 1, Strength: action.Hard, Mode: action.TimeAttack, Minutes: 1}, func(r *simulation) {
		ann := r.host("Ann", racetest.Dawdler)
		r.start(ann)
		ann.reach(action.Results)
		e, restarts, x := ann.bots()[0], 0, float32(0)
		for _, f := range heard[*action.Frame](ann, e.Rider.Client) {
			if f.X < x-100 {
				restarts++
			}
			x = f.X
		}
		if e.Place != 1 || e.Time == 0 || e.Time > 28*time.Second || restarts != 2 {
			r.t.Errorf("after %d restarts the bot has %+v", restarts, e)
		}
	})
}

func TestAKnockoutOfBotsEnds(t *testing.T) {
	playBots(t, action.RacePlan{Bots: 2, Strength: action.Hard, Mode: action.Knockout}, func(r *simulation) {
		ann := r.host("Ann", racetest.Idle)
		r.start(ann)
		ann.reach(action.Standings)
		equal(r, "the round that put Ann out", ann.entrant("Ann").OutIn, 1)
		equal(r, "the round that put the second out", ann.view.Entrants[1].OutIn, 2)
		equal(r, "a bot has won", ann.view.Entrants[0].Bot && !ann.view.Entrants[0].Out, true)
	})
}

func TestAServerWithBotsDrawsLevelsThatTheyKnow(t *testing.T) {
	playBots(t, action.RacePlan{Bots: 1, Levels: []string{}, Vote: true}, func(r *simulation) {
		ann := r.join("Ann", racetest.Idle)
		r.wait(time.Second)
		if got := ann.view.Candidates; len(got) != 1 || got[0].Level != botLevel {
			r.t.Errorf("the candidates are %v", got)
		}
	})
}
