//go:build e2e && linux

package bench_test

import (
	"fmt"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

const raceSize = 64

// racer is a classic client that rocks its bike on the spot, so that it neither idles nor falls.
type racer struct {
	*session.Session
	racers      int // in the round that was announced last
	riding      bool
	own, rivals int // frames
}

func (r *racer) hear() {
	for _, e := range r.Drain() {
		if e.Kind == session.Joined {
			r.Send(&action.ClientMode{Mode: action.ModeRace})
		}
		switch a := e.Action.(type) {
		case *action.PrepareToPlay:
			r.racers, r.riding = len(a.Clients), false
		case *action.PrepareToGo:
			r.riding = a.Seconds == 0
		case *action.Frame:
			if e.From.Client == action.Server {
				r.own++
			} else {
				r.rivals++
			}
		}
	}
}

type raceReport struct {
	cpu       time.Duration // for each rider and second
	ownFrames float64       // a second, of the rider who got fewest
}

func (t *table) race(b *testing.B) {
	stock, berm := beside(b, func(b *testing.B, p program) raceReport {
		host := harness.Isolated(b)
		return raceCrowd(b, host, p.serve(host, raceSize))
	})
	t.ratio("Race of 64 classic clients, CPU per rider-second", stock.cpu, berm.cpu, 4)
	t.add("The same, own frames a second", fmt.Sprintf("%.1f", stock.ownFrames), fmt.Sprintf("%.1f", berm.ownFrames), "50",
		berm.ownFrames >= 49.5)
}

func raceCrowd(b *testing.B, host harness.Host, server *harness.Process) raceReport {
	riders := make([]racer, raceSize)
	for i := range riders {
		riders[i].Session = session.Start(host.Dialer("127.0.0.1"), session.Options{Name: fmt.Sprint("rider", i)})
		b.Cleanup(riders[i].Close)
	}
	// X-Moto's server starts a round with its first racer, who has to idle out.
	testkit.Eventually(b, "all ride in one round", func() bool {
		all := true
		for i := range riders {
			riders[i].hear()
			riders[i].own, riders[i].rivals = 0, 0
			all = all && riders[i].riding && riders[i].racers == raceSize
		}
		return all
	})

	began, cpu := time.Now(), server.CPU()
	for beat := 0; time.Since(began) < span; beat++ {
		time.Sleep(20 * time.Millisecond)
		for i := range riders {
			riders[i].hear()
			if (beat+i)%10 == 0 {
				riders[i].Send(&action.PlayerControl{Control: action.Throttle, Value: 0.1})
				riders[i].Send(&action.PlayerControl{Control: action.Brake, Value: float32((beat + i) / 10 % 2)})
			}
		}
	}
	cpu, seconds := server.CPU()-cpu, time.Since(began).Seconds()
	fewest, rivals := riders[0].own, 0
	for _, r := range riders {
		fewest, rivals = min(fewest, r.own), rivals+r.rivals
	}
	b.ReportMetric(float64(rivals)/raceSize/(raceSize-1)/seconds, "frames/rival/s")
	return raceReport{time.Duration(float64(cpu) / raceSize / seconds), float64(fewest) / seconds}
}
