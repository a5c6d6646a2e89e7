//go:build e2e && linux

package window_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

// stockLevel is where the harness has X-Moto ride.
const stockLevel = "_iL03_"

// bystander joins without a window.
func bystander(t *testing.T, host harness.Host, name, levelID string, key *identity.Key) *session.Session {
	s := session.Start(host.Dialer("127.0.0.1"), session.Options{Name: name, Key: key})
	t.Cleanup(s.Close)
	s.SetLevel(level.Ref{ID: levelID})
	return s
}

func TestFourSeatsRideWithXMoto(t *testing.T) {
	t.Parallel()
	machine := harness.Isolated(t)
	machine.BermServer()
	stock := machine.StockClient("127.0.0.1", "Stock")
	g := start(t, machine, "", "--name", "Ann", "--players", "4", "--join", "127.0.0.1", "--level", "berm_dune_sea")
	g.on("ride").press("ctrl+c").on("chat").press("shift+Tab").focus("players").press("Down Down Down Down Return") // past our own seats
	g.on("player").choose("follow")
	g.expect(`msg=riding level=` + stockLevel)
	g.expect(`msg="rider seen" name=Stock`)
	testkit.Eventually(t, "X-Moto shows four riders", func() bool { return strings.Count(stock.Output(), "New NetGhost") >= 4 })

	// X-Moto logs neither chat nor frames, so a witness in its dialect stands beside it.
	witness := bystander(t, machine, "Witness", stockLevel, nil)
	g.on("ride").say("hello")
	var frames [action.MaxSeats]int
	var heard bool
	testkit.Eventually(t, "the chat and every seat's frames arrive", func() bool {
		for _, e := range witness.Drain() {
			switch a := e.Action.(type) {
			case *action.Frame:
				if e.Name == "Ann" {
					frames[e.From.Seat]++
				}
			case *action.Chat:
				heard = heard || e.Name == "Ann" && a.Text == "hello"
			}
		}
		return heard && slices.Min(frames[:]) >= 20
	})
	if slices.Max(frames[:])-slices.Min(frames[:]) > 4 {
		t.Errorf("the seats' frames number %v", frames)
	}
	testkit.Eventually(t, "X-Moto's chat arrives", func() bool {
		stock.Say("hi") // it drops keys when the machine is busy
		return strings.Contains(g.Output(), `text="Stock: hi"`)
	})
	g.press("Tab").shot("with-xmoto")
}

func TestRideAndRaceOnXMotosServer(t *testing.T) {
	t.Parallel()
	machine := harness.Isolated(t)
	machine.StockServer("--only-level", stockLevel)
	witness, seen := bystander(t, machine, "Witness", stockLevel, nil), map[uint8]bool{}
	g := start(t, machine, "", "--players", "4", "--join", "127.0.0.1", "--level", stockLevel)
	g.expect(`msg=connected dialect=classic`)
	testkit.Eventually(t, "all four seats get through", func() bool {
		for _, e := range witness.Drain() {
			if _, ok := e.Action.(*action.Frame); ok {
				seen[e.From.Seat] = true
			}
		}
		return len(seen) == 4
	})
	g.on("ride").press("Escape").on("pause").choose("race").on("race")
	g.expect(`phase=racing level=` + stockLevel)
	g.Await(`only the first seat`)
	g.shot("stock-race").press("Escape Right Right Return").on("confirm").press("Right Return").on("game")
	g.expect(`msg=connected dialect=classic`)
}

func TestHundredPlayersAndTypingSteersNothing(t *testing.T) {
	t.Parallel()
	machine := harness.Isolated(t)
	machine.BermServer()
	g := start(t, machine, "", "--players", "4", "--join", "127.0.0.1", "--level", "berm_dune_sea")
	g.on("ride")
	names := []string{"WWWWWWWWWWWWWW", "とても長い名前のライダーです", "Мотоциклистка", "<b>Zoë</b>", "김민준"}
	var crowd []*session.Session
	for i := range 99 {
		crowd = append(crowd, bystander(t, machine, fmt.Sprint(names[i%len(names)], i), "berm_summit", identity.New()))
	}
	testkit.Eventually(t, "all have joined", func() bool { return strings.Count(g.Output(), "msg=roster") >= len(crowd) })
	for i, text := range []string{strings.Repeat("A long line wraps. ", 12), "こんにちは、みなさん！", "line one\nAnn: a forged line"} {
		if err := crowd[i].Chat(text); err != nil {
			t.Fatal(err)
		}
	}
	g.expect(`a forged line`)

	// These are the other seats' keys. A bike that had moved would count a try when the ride ends.
	g.press("ctrl+c").on("chat").press("a r u w space Left").shot("crowd").press("Return")
	g.expect(`text="Rider: aruw"`)
	g.on("ride").shot("ticker").press("Escape").on("pause").choose("choose-level").on("levels")
	if strings.Contains(g.Output(), "msg=try") {
		t.Error("typing has moved a bike")
	}
}
