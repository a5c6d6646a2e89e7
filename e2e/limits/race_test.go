//go:build e2e && limits && linux

package limits_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/config"
	"berm/e2e/testkit"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
)

func TestRidersAtTheLimit(t *testing.T) {
	const riders, seats = 256, 4
	m := newMachine(t)
	m.race("")

	var clients []*racetest.Client
	until := func(what string, holds func(*racetest.Client) bool) {
		t.Helper()
		racetest.RideUntil(t, what, func() bool {
			return !slices.ContainsFunc(clients, func(c *racetest.Client) bool { return !holds(c) })
		}, clients...)
	}
	for i := range riders / seats { // none has the level, so each fetches it
		c := racetest.Join(m.Dialer("127.0.0.1"), fmt.Sprint("c", i), racetest.Levels{},
			slices.Repeat([]racetest.Pilot{racetest.After(i)}, seats)...)
		defer c.Session.Close()
		clients = append(clients, c)
	}
	until("all have entered", func(c *racetest.Client) bool { return len(c.View.Entrants) == riders })
	late := m.join("late", 0)
	late.Send(&action.ClientMode{Mode: action.ModeRace})
	testkit.Eventually(t, "one more is told", func() bool {
		return strings.Contains(strings.Join(late.Heard(), ""), "it takes 256 riders")
	})

	for _, c := range clients {
		c.SetReady(true)
	}
	until("the round is over", func(c *racetest.Client) bool { return c.View.Phase == action.Results })
	for _, e := range clients[0].View.Entrants {
		if e.Fate != action.Finished {
			t.Errorf("%s has the fate %d", e.Name, e.Fate)
		}
	}
}

// Each mode is raced by as many bots as a server has, and one person who gets nowhere.
func TestBotsAtTheLimit(t *testing.T) {
	for _, mode := range config.Modes() {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			testkit.Write(t, filepath.Join(m.home, "berm-server.toml"), fmt.Sprintf(
				"[race]\nmode = '%s'\nbots = %d\nbot_strength = 'hard'\nminutes = 1\nafter_winner = 5", mode, config.MaxBots))
			m.serve("--levels", campaign.All()[0])
			c := racetest.Join(m.Dialer("127.0.0.1"), "Ann", racetest.Levels{}, racetest.Dawdler)
			defer c.Session.Close()
			c.SetReady(true)
			racetest.RideUntil(t, "a bot has finished", func() bool {
				return slices.ContainsFunc(c.View.Entrants, func(e racer.Entrant) bool { return e.Bot && e.Time > 0 })
			}, c)
			if len(c.View.Entrants) != config.MaxBots+1 {
				t.Errorf("%d ride", len(c.View.Entrants))
			}
		})
	}
}

// race serves races on one level, which has some more XML.
func (m *machine) race(extra string) {
	testkit.Write(m.t, filepath.Join(m.home, "levels/strip.lvl"), racetest.Strip("strip", extra))
	m.serve("--levels", "strip")
}

func TestALentLevelAtTheLimit(t *testing.T) {
	m := newMachine(t)
	m.race(strings.Repeat(" ", action.MaxLevelFile-len(racetest.Strip("strip", ""))))
	c := racetest.Join(m.Dialer("127.0.0.1"), "Ann", racetest.Levels{}, racetest.After(0))
	defer c.Session.Close()
	c.SetReady(true)
	racetest.RideUntil(t, "the level has been ridden", func() bool {
		return len(c.View.Seats) == 1 && c.View.Seats[0].Fate == action.Finished
	}, c)
}
