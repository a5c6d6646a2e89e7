//go:build e2e && linux

package bench_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/e2e/bench/load"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/run"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/session"
)

// submitting measures a room's frames while 100 other players keep submitting a run.
func (t *table) submitting(b *testing.B) {
	const riders, players, id = 64, 100, "berm_dune_sea"
	host := harness.Isolated(b)
	server := host.BermServer()
	track, _, err := routes.Load(id)
	r := run.New(testkit.Must(track, err), 0, nil)
	r.Holds = testkit.Must(campaign.Run(id)).Holds
	var submitters sync.WaitGroup
	defer submitters.Wait()
	for i := range players {
		seat := racetest.Seat(fmt.Sprint("Player ", i))
		s := session.Start(host.Dialer("127.0.0.1:4130"), session.Options{Seats: []action.Seat{seat}, Key: identity.New()})
		defer s.Close()
		testkit.Must(s.Await(b.Context(), func(status session.Status) bool { return status.State == session.Connected }))
		submitters.Go(func() {
			for err := error(nil); err == nil; {
				_, err = s.Submit(seat.Profile, r).Result()
			}
		})
	}
	crowd := load.Gather(b, host, load.Plan{Size: riders, Compact: true, Level: stockLevel, Run: realRun(), Spacing: 2})
	t.atMost("64 compact clients while 100 players submit runs, delay at p99", 0, crowd.Measure(server, span).Delay, 25*time.Millisecond)
}
