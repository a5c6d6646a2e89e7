//go:build e2e && linux

package network_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

func TestStockAndBermRideTogetherOnBermServer(t *testing.T) {
	t.Parallel()
	lab := harness.NewLab(t, harness.PortRestricted, harness.Open)
	lab.Host("public").BermServer()
	address := lab.Addr("public")
	stock := lab.Host("a1").StockClient(address, "Stock")
	stock.Await(`i can receive udp from the server`)
	ada, old := join(t, lab.Host("b1"), address, "Ada", identity.New(), 4), join(t, lab.Host("b2"), address, "Old", nil, 1)
	ada.sees("Stock", 1)
	old.sees("Stock", 1)
	meet(ada, old)
	testkit.Eventually(t, "X-Moto shows five riders", func() bool { return strings.Count(stock.Output(), "New NetGhost") >= 5 })

	// The rate is by the sender's clock, in the best second, so that a busy machine does not matter.
	for number := range uint8(ada.seats) {
		testkit.Eventually(t, "each seat comes to a classic client at the full rate", func() bool {
			seen := old.sightings(seat{"Ada", number}, time.Time{})
			return len(seen) > 30 && seen[len(seen)-1].frame.Time-seen[len(seen)-31].frame.Time < 1.1
		})
	}

	repeat(t, "Ada hears X-Moto", func() { stock.Say("hi") }, func() bool { return ada.heard("Stock: hi") })

	if showsWideLine(t, stock) {
		t.Fatal("X-Moto shows a long line before there is one")
	}
	lab.Do("rebind", "a")
	ada.sees("Stock", 1)
	repeat(t, "X-Moto shows Ada's line", func() { _ = ada.Chat(strings.Repeat("WIDE ", 12)) },
		func() bool { return showsWideLine(t, stock) })
	if output := stock.Output(); strings.Contains(output, "bad ") || strings.Contains(output, "disconnected") {
		t.Error("X-Moto has complained")
	}
}

// showsWideLine looks for white letters to the right of X-Moto's chat box, where only a long line reaches.
func showsWideLine(t *testing.T, stock harness.StockClient) bool {
	harness.Require(t, "convert")
	share := stock.Host.Run("convert", "x:root", "-crop", "70x70+570+2", "-threshold", "90%", "-format", "%[fx:mean]", "info:")
	white, err := strconv.ParseFloat(share, 64)
	if err != nil {
		t.Fatal(err)
	}
	return white > 0.005
}

func TestBermRidesOnTheStockServerThroughARebind(t *testing.T) {
	t.Parallel()
	lab := harness.NewLab(t, harness.PortRestricted, harness.Open)
	lab.Host("public").StockServer()
	address := lab.Addr("public")
	ada, bob := join(t, lab.Host("a1"), address, "Ada", identity.New(), 4), join(t, lab.Host("b1"), address, "Bob", identity.New(), 1)
	ada.until("uses UDP", usesUDP)
	meet(ada, bob)
	netcheck(t, lab.Host("b1"), address, `dialect=classic path=direct udp=yes `)
	lab.Do("rebind", "a")
	meet(ada, bob)
}

func TestNamesakesAndSeatsAreToldApartOnXMotosServer(t *testing.T) {
	t.Parallel()
	machine := harness.Isolated(t)
	machine.StockServer("--only-level", levelID)
	join := func() *session.Session {
		s := session.Start(machine.Dialer("127.0.0.1"), session.Options{
			Seats: []action.Seat{{Name: "Ann"}, {Name: "Bob"}}, Key: identity.New(),
		})
		t.Cleanup(s.Close)
		testkit.Eventually(t, "the server answers a ping, and so has the name", func() bool { return s.Status().RTT > 0 })
		return s
	}
	first, second := join(), join()
	testkit.Eventually(t, "the later Ann has a number", func() bool {
		others := first.Players()
		return len(others) == 1 && others[0].Name == "Ann #2" && second.Own()[0].Name == "Ann #2"
	})
	if err := second.ChatAs(1, "hello"); err != nil || first.Own()[0].Name != "Ann" {
		t.Fatalf("the first is %+v, and the second cannot chat: %v", first.Own(), err)
	}
	testkit.Eventually(t, "Bob's line arrives with his name", func() bool {
		return slices.ContainsFunc(first.Drain(), func(e session.Event) bool {
			line, ok := e.Action.(*action.Chat)
			return ok && line.Text == "[Bob] hello"
		})
	})
}
