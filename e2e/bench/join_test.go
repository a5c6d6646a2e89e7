//go:build e2e && linux

package bench_test

import (
	"fmt"
	"testing"
	"time"

	"berm/e2e/bench/load"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/identity"
	"berm/netcode/session"
)

// join times the game's own client until it has datagrams and the whole list of players.
func (t *table) join(b *testing.B) {
	for _, others := range []int{255, 2550} {
		took := measured(b, fmt.Sprint(others), func(b *testing.B) time.Duration {
			host := harness.Isolated(b)
			bermProgram.serve(host, others+1)
			load.Gather(b, host, load.Plan{Size: others, Room: 8, Level: stockLevel, Compact: true, Run: realRun()})
			time.Sleep(time.Second) // until the news of the crowd itself has gone out
			began := time.Now()
			s := session.Start(host.Dialer("127.0.0.1"), session.Options{Name: "Ann", Key: identity.New()})
			defer s.Close()
			testkit.Eventually(b, "the list is whole", func() bool { return len(s.Players()) == others && s.Status().UDP })
			return time.Since(began)
		})
		t.atMost(fmt.Sprintf("Joining %d others", others), 0, took, time.Second)
	}
}
