//go:build e2e && linux

package bench_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/e2e/testkit"
	"berm/game/world"
)

// tick plays the recorded run of each campaign level that has neither a script nor physics blocks.
func (t *table) tick(b *testing.B) {
	var ticks int
	var spent time.Duration
	var allocations uint64
	for _, id := range campaign.All() {
		track, _, err := routes.Load(id)
		if info := testkit.Must(track, err).Level.Info; info.Scripted || info.Physics {
			continue
		}
		run, start, w := testkit.Must(campaign.Run(id)), testkit.Must(world.New(track, world.Options{})), &world.World{}
		for round := range 10 {
			start.CopyTo(w)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			began := time.Now()
			if err := run.Holds.Play(w, func() {}); err != nil {
				b.Fatal(err)
			}
			took := time.Since(began)
			runtime.ReadMemStats(&after)
			if round > 0 { // the first gives the world's lists their size
				ticks, spent, allocations = ticks+run.Ticks(), spent+took, allocations+after.Mallocs-before.Mallocs
			}
		}
	}
	t.atMost("Bike tick", 0, spent/time.Duration(ticks), 5*time.Microsecond)
	each := float64(allocations) / float64(ticks)
	t.add("The same, allocations", "", fmt.Sprintf("%.2f", each), "0", each < 0.005)
}
