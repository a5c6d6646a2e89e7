//go:build e2e && linux

// Package race_test races Berm and stock X-Moto together, on the server of each.
package race_test

import (
	"slices"
	"strings"
	"testing"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/solve"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
	"berm/netcode/session"
)

// Two of X-Moto's levels: a short one, and one where full throttle takes strawberries and then crashes.
const (
	shortLevel = "_iL04_"
	berryLevel = "001_BY_DENIS"
)

func join(t *testing.T, host harness.Host, address, name string, levels race.Levels, pilots ...racetest.Pilot) *racetest.Client {
	c := racetest.Join(host.Dialer(address), name, levels, pilots...)
	t.Cleanup(c.Session.Close)
	return c
}

func stockLevels(t *testing.T) race.Levels {
	t.Helper()
	install, err := xmoto.Find("")
	if err != nil {
		t.Fatal(err)
	}
	levels := library.Open(library.Sources{Install: install})
	t.Cleanup(func() {
		levels.Close()
		install.Close()
	})
	return race.FromLibrary(levels)
}

// finisher searches for a run of the short level, and returns its pilot and its time.
func finisher(t *testing.T, levels race.Levels) (racetest.Pilot, int) {
	t.Helper()
	track, _, err := levels.Load(level.Ref{ID: shortLevel})
	if err != nil {
		t.Fatal(err)
	}
	route, err := solve.NewRoute(track, []string{"MyStrawberry0", "MyStrawberry1", "MyEndOfLevel0"})
	if err != nil {
		t.Fatal(err)
	}
	run, err := solve.Search(route)
	if err != nil {
		t.Fatal(err)
	}
	return racetest.Follow(run), run.Ticks()
}

func TestACupWithFourSeatsASecondBermAndXMoto(t *testing.T) {
	t.Parallel()
	const address = "127.0.0.1:4131"
	host := harness.Isolated(t)
	settings := testkit.TempFile(t, "berm-server.toml", "[race]\nrounds = 2\ntime_limit = 12\nafter_winner = 0\n")
	host.BermServer("--listen", address, "--levels", berryLevel+",berm_clockwork,"+shortLevel, "--config", settings)
	tap := startTap(t, host, address)
	winner, winningTime := finisher(t, stockLevels(t))

	// This client holds the lobby until the others are in. It has no levels, and fetches each.
	bob := join(t, host, address, "bob", racetest.Levels{}, racetest.After(0))
	until := func(what string, holds func() bool) { t.Helper(); racetest.RideUntil(t, what, holds, bob) }
	until("bob has entered", func() bool { return len(bob.View.Entrants) == 1 })
	screen := host.FreshHome().WithDisplay(640, 480)
	screen.Xdotool("mousemove", "0", "0")
	ann := screen.Start(harness.Binary(t, "berm"), "--join", address, "--race",
		"--players", "4", "--name", "ann", "--size", "640x480", "--verbose")
	stock := host.StockClient("127.0.0.1", "stock", "--race")
	until("all have entered", func() bool { return len(bob.View.Entrants) == 6 })
	logged := func(p *harness.Process, text string, times int) {
		t.Helper()
		until("the log has "+text, func() bool { return strings.Count(p.Output(), text) >= times })
	}

	for round, level := range []string{berryLevel, shortLevel} { // X-Moto cannot race the one between
		bob.SetReady(true)
		logged(ann, "phase=countdown level="+level, 1)
		logged(stock.Process, "Loading level", round+1)
		screen.Xdotool("keydown", "Up", "a", "r", "u")
		until("the race is on", func() bool { return bob.View.Phase == action.Racing })
		stock.Host.Xdotool("keydown", "Up")
		until("the round is over", func() bool { return bob.View.Phase == action.Results })
		for _, e := range bob.View.Entrants {
			if !slices.Contains([]action.Fate{action.Finished, action.Crashed, action.TimedOut}, e.Fate) {
				t.Errorf("%s has not ridden %s: %+v", e.Name, level, e)
			}
		}
		screen.Xdotool("keyup", "Up", "a", "r", "u")
		stock.Host.Xdotool("keyup", "Up")
		logged(ann, "results shown", round+1)
		screen.Xdotool("key", "Return") // Ready
		bob.Pilots[0] = winner
	}
	if seat := bob.View.Seats[0]; seat.Fate != action.Finished || world.Ticks(seat.Time) != winningTime {
		t.Errorf("bob's run takes %d ticks, and is shown as %v with fate %d", winningTime, seat.Time, seat.Fate)
	}
	bob.SetReady(true)
	logged(ann, "phase=standings", 1)
	until("bob sees the standings", func() bool { return bob.View.Phase == action.Standings })
	all := bob.View.Entrants
	if len(all) != 6 || !all[0].Own || all[0].Points != 25 || all[1].Points != 0 {
		t.Fatalf("the standings are %+v", all)
	}
	fourSeats := all[slices.IndexFunc(all, func(e racer.Entrant) bool { return e.Name == "ann" })].Rider.Client
	checkFrames(t, tap, fourSeats)
	checkMessages(t, tap, all[0].Rider.Client)
	checkStillThere(t, stock)
}

func TestBermFinishesARoundOnXMotosServerAndLeaves(t *testing.T) {
	t.Parallel()
	host, levels := harness.Isolated(t), racetest.Strips("strip")
	host.StockServer("--only-file", testkit.TempFile(t, "strip.lvl", levels["strip"]))
	c := join(t, host, "127.0.0.1", "ann", levels, racetest.After(0), racetest.Reckless)
	racetest.RideUntil(t, "ann finishes", func() bool { return len(c.View.Seats) > 0 && c.View.Seats[0].Fate == action.Finished }, c)
	if v := c.View; !v.Classic || len(v.Seats) != 1 || v.Seats[0].Scene.Strawberries != 0 {
		t.Errorf("the view is %+v", v)
	}
	// The server says nothing of a finish, but it starts the next round.
	racetest.RideUntil(t, "the next round is announced", func() bool { return c.View.Phase != action.Racing }, c)

	c.Leave()
	var count *action.ClientsNumber
	testkit.Eventually(t, "the server counts one free rider and no racer", func() bool {
		c.Session.Send(&action.ClientsNumberQuery{})
		for _, e := range c.Session.Drain() {
			if e.Kind == session.Joined {
				count = &action.ClientsNumber{}
			} else if answer, ok := e.Action.(*action.ClientsNumber); ok && count != nil {
				count = answer
			}
		}
		return count != nil && count.Ghosts == 1 && count.Racers == 0
	})
}

func TestXMotoGetsTryAfterTryInTimeAttack(t *testing.T) {
	t.Parallel()
	const address = "127.0.0.1:4131"
	host := harness.Isolated(t)
	host.BermServer("--listen", address, "--levels", berryLevel, "--mode", "time-attack")
	tap := startTap(t, host, address)
	bob := join(t, host, address, "bob", racetest.Levels{}, racetest.Idle)
	bob.SetReady(true)
	racetest.RideUntil(t, "the race is on", func() bool { return bob.View.Phase == action.Racing }, bob)

	// X-Moto sends a control only when it moves, so the key goes down anew for each try.
	stock := host.StockClient("127.0.0.1", "stock", "--race")
	for try := 1; try <= 2; try++ {
		racetest.RideUntil(t, "X-Moto has the go", func() bool {
			counted := slices.DeleteFunc(sent[*action.PrepareToGo](tap, theServer), func(a *action.PrepareToGo) bool { return a.Seconds > 0 })
			return len(counted) >= try && strings.Count(stock.Output(), "Loading level") >= try
		}, bob)
		taken := len(sent[*action.GameEvents](tap, theServer))
		stock.Host.Xdotool("keyup", "Up", "keydown", "Up")
		racetest.RideUntil(t, "it takes a strawberry", func() bool { return len(sent[*action.GameEvents](tap, theServer)) > taken }, bob)
	}
	racetest.RideUntil(t, "it crashes again", func() bool { return strings.Count(stock.Output(), "Loading level") >= 3 }, bob)
	checkStillThere(t, stock)
}

func checkStillThere(t *testing.T, stock harness.StockClient) {
	t.Helper()
	if log := stock.Output(); !stock.Running() || strings.Contains(log, "** Error") || strings.Contains(log, "client: disconnected") {
		t.Error("X-Moto has left, or has logged an error")
	}
}
