//go:build e2e && linux

package bench_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/e2e/testkit"
	"berm/game/bike"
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

// heavyTick holds Drive for 30 s on the levels with the most physics blocks. Version 1 of the simulation is the yardstick.
func (t *table) heavyTick(b *testing.B) {
	const ticks = 30 * world.TicksPerSecond
	install := testkit.Must(xmoto.Find(""))
	defer install.Close()
	levels := library.Open(library.Sources{Install: install})
	defer levels.Close()
	for _, id := range []string{"lavine", "plainplanks", "dominoeffect"} {
		track := testkit.Must(levels.Load(b.Context(), id)).Track
		cost := func(version int) time.Duration {
			w, began := testkit.Must(world.New(track, world.Options{Version: version})), time.Now()
			for range ticks {
				if err := w.Step([]bike.Controls{{Drive: 1}}); err != nil {
					b.Fatal(err)
				}
			}
			return time.Since(began) / ticks
		}
		awake := cost(1)
		t.atMost(fmt.Sprintf("A tick of `%s`, which takes %s if no block sleeps", id, short(awake)), 0, cost(world.Version), awake/3)
	}
}
