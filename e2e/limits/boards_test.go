//go:build e2e && limits && linux

package limits_test

import (
	"fmt"
	"strings"
	"testing"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/run"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/server/boards"
	"berm/netcode/session"
)

// player is a Berm player with a profile, at an installation of their own.
type player struct {
	*session.Session
	action.Seat
}

func (m *machine) player(name string) player {
	seat := racetest.Seat(name)
	s := session.Start(m.Dialer("127.0.0.1"), session.Options{Seats: []action.Seat{seat}, Key: identity.New()})
	m.t.Cleanup(s.Close)
	testkit.Must(s.Await(m.t.Context(), func(status session.Status) bool { return status.State == session.Connected }))
	return player{s, seat}
}

func (m *machine) expect(what string, pending *session.Pending[*action.Verdict], want action.Ruling) {
	m.t.Helper()
	if v, err := pending.Result(); err != nil || v.Ruling != want {
		m.t.Fatalf("%s: got %+v, %v; want the ruling %d", what, v, err, want)
	}
}

// stripRun returns a run that finishes a [racetest.Strip] after some other holds.
func stripRun(file []byte, first ...run.Hold) *run.Run {
	r := run.New(testkit.Must(racetest.Levels{}.Keep(level.Ref{}, file)), 0, nil)
	r.Holds = append(append(run.Holds{{Ticks: 100}}, first...), run.Hold{Input: run.Input{Drive: run.Full}, Ticks: 900})
	return r
}

func TestRunsAtTheLimits(t *testing.T) {
	m := newMachine(t)
	m.race("")
	strip := racetest.Strip("strip", "")
	var slowest []*session.Pending[*action.Verdict]
	for i := range 8 { // each fidgets with the brake for nearly half an hour
		var fidgets []run.Hold
		for n := range (action.MaxRunTicks - 1100) / 2 {
			fidgets = append(fidgets, run.Hold{Input: run.Input{Drive: -run.Full * int8(n%2)}, Ticks: 2})
		}
		p := m.player(fmt.Sprint("slow", i))
		slowest = append(slowest, p.Submit(p.Profile, stripRun(strip, fidgets[i:]...)))
	}
	for _, pending := range slowest {
		m.expect("a run of half an hour", pending, action.RunEntered)
	}

	// Twice as much as the server keeps is uploaded, and never finished.
	const parts = (action.MaxOfferBytes + action.MaxRunBytes) / action.MaxPart
	for i := range 2 * boards.MaxWaitingBytes / (parts * action.MaxPart) {
		hoarder := m.player(fmt.Sprint("hoarder", i))
		for range parts {
			hoarder.Send(&action.Part{Data: make([]byte, action.MaxPart)})
		}
		testkit.Must(hoarder.ServerLevels().Result())
	}
	ann := m.player("Ann")
	m.expect("a usual run", ann.Submit(ann.Profile, stripRun(strip)), action.RunEntered)
}

func TestOffersAtTheLimits(t *testing.T) {
	m := newMachine(t).serve()
	offer := func(p player, n int) *session.Pending[*action.Verdict] {
		id := fmt.Sprint("offer", n)
		file := racetest.Strip(id, strings.Repeat(" ", action.MaxOfferBytes-len(racetest.Strip(id, ""))))
		return p.OfferLevel(p.Profile, file, stripRun(file))
	}
	var maker player
	for n := range boards.MaxOffers {
		if n == boards.MaxOffersPerPlayer {
			m.expect("a player's offer too many", offer(maker, n), action.OfferTooMany)
		}
		if n%boards.MaxOffersPerPlayer == 0 {
			maker = m.player(fmt.Sprint("maker", n))
		}
		m.expect("an offer of the largest size", offer(maker, n), action.OfferWaiting)
	}
	late := m.player("late")
	m.expect("the server's offer too many", offer(late, boards.MaxOffers), action.OfferTooMany)
	m.command("accept", "1", "Strip")
	m.expect("an offer for which there is room again", offer(late, boards.MaxOffers), action.OfferWaiting)
}
