package race_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// verifyRides checks that so many of a player's rides have ended, each as the results say.
func (p *testClient) verifyRides(want int) {
	p.sim.t.Helper()
	equal(p.sim, "rides", len(p.rides), want)
	for _, ride := range p.rides {
		seat := p.view.Seats[ride.Seat]
		got := racetest.Verify(p.sim.t, ride)
		if got.Finished != (seat.Fate == action.Finished) || got.Finished && world.Duration(got.Time) != seat.Time {
			p.sim.t.Errorf("seat %d: the replay gives %+v, and the server fate %d after %v", ride.Seat, got, seat.Fate, seat.Time)
		}
	}
}

func TestEveryEndOfARideYieldsItsRunOnce(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{OneLife: true}, func(r *simulation) {
		ann := r.join("ann", after(0), racetest.Reckless, racetest.Idle, racetest.Dawdler)
		r.round(ann)
		ann.drop(true)
		ann.connect()
		r.wait(time.Second)
		ann.verifyRides(4)
	})
}

func TestARunHasTheStrawberriesThatRivalsTook(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{Rules: action.ForPot}, func(r *simulation) {
		ann, bob := r.join("ann", after(13)), r.join("bob", after(10))
		r.round(ann, bob)
		ann.verifyRides(1)
		equal(r, "takes", len(ann.rides[0].Run.Takes), 2)
		equal(r, "shared", ann.rides[0].Shared, true)
	})
}

func TestARideThatEndsDuringAnOutageIsYieldedAfterIt(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann, bob := r.join("ann", after(0)), r.join("bob", after(0))
		r.start(ann, bob)
		ann.deaf = true
		r.until("the server lacks nothing", func() bool { return bob.view.Phase == action.Results })
		ann.drop(true)
		ann.deaf = false
		ann.connect()
		r.wait(time.Second)
		ann.verifyRides(1)
	})
}

func TestATimeThatTheRunDoesNotGiveIsRefused(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann := r.join("ann", after(0))
		r.round(ann)
		claimed := ann.rides[0]
		claimed.Time--
		if _, err := claimed.Replay(r.t.Context(), "ann"); !errors.Is(err, racer.ErrOtherOutcome) {
			r.t.Errorf("got %v", err)
		}
	})
}

func TestWhichCopyOfALevelIsRidden(t *testing.T) {
	servers := racetest.Strip("a", "")
	edited := func(from, to string) []byte { return bytes.Replace(servers, []byte(from), []byte(to), 1) }
	const smoke = `<entity id="smoke" typeid="ParticleSource"><position x="2" y="0.6"/><size r="1"/></entity><entity id="first"`
	const zone = `<zone id="z"><box left="1" right="9" top="3" bottom="0"/></zone></level>`
	for name, c := range map[string]struct {
		own     []byte
		fetches int
	}{
		"another name":         {edited("Strip", "Renamed"), 0},
		"a nearer flower":      {edited(`x="16"`, `x="9"`), 1},
		"more scenery":         {edited(`<entity id="first"`, smoke), 1},
		"a zone that is inert": {edited("</level>", zone), 1},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, racetest.Levels{"a": servers}, rotation("a"), func(r *simulation) {
				ann := r.add(referee.ClientInfo{Name: "ann"}, racetest.Levels{"a": c.own}, []racetest.Pilot{after(0)})
				r.round(ann)
				track, _, _ := r.levels.Load(ann.view.Level)
				equal(r, "fetches", ann.fetched, c.fetches)
				equal(r, "the level shown", ann.view.Level, track.Ref)
				equal(r, "the level of the run", ann.rides[0].Run.Level, track.Ref)
				equal(r, "corrections", ann.Stats()[0].Corrections, 0)
				outcome, err := ann.rides[0].Run.Verify(r.t.Context(), track)
				if want := (run.Outcome{Finished: true, Time: world.Ticks(ann.entrant("ann").Time)}); err != nil || outcome != want {
					r.t.Errorf("on the server's copy the run gives %+v, %v; want %+v", outcome, err, want)
				}
			})
		})
	}
}
