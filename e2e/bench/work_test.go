//go:build e2e && linux

package bench_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/config"
	"berm/e2e/bench/load"
	"berm/e2e/testkit"
)

// ownWork reads the game's own meter, while 64 ghosts ride through all four viewports.
func (t *table) ownWork(b *testing.B) {
	install := testkit.Must(xmoto.Find(""))
	defer install.Close()
	levels := library.Open(library.Sources{Install: install})
	defer levels.Close()
	start, run := testkit.Must(levels.Load(b.Context(), largestLevel)).Track.Level.Start(), realRun()[:20]
	for i := range slices.Backward(run) {
		run[i].X, run[i].Y = run[i].X-run[0].X+float32(start.X)-5, run[i].Y-run[0].Y+float32(start.Y)
	}

	// On two cores the driver's own threads would interrupt the game's, and be counted as its work.
	host := newDesktop(b).With("LP_NUM_THREADS=0")
	host.BermServer()
	load.Gather(b, host, load.Plan{Size: 64, Level: largestLevel, Compact: true, Run: run, Spacing: 0.1})
	game := play(b, host, videoSettings(config.QualityHigh), "--join", "127.0.0.1", "--level", largestLevel, "--players", "4")
	time.Sleep(warmUp)
	warm := len(game.Output())
	time.Sleep(2 * span)
	var p99s []time.Duration
	var garbage []int
	for _, match := range regexp.MustCompile(`work_p99=(\S+) bytes_each=(\d+)`).FindAllStringSubmatch(game.Output()[warm:], -1) {
		p99s, garbage = append(p99s, testkit.Must(time.ParseDuration(match[1]))), append(garbage, testkit.Must(strconv.Atoi(match[2])))
	}
	slices.Sort(p99s)
	slices.Sort(garbage)
	t.atMost("The game's own work per frame at p99: four seats, 64 ghosts, largest level", 0, p99s[len(p99s)/2], 2*time.Millisecond)
	t.rows = append(t.rows, []string{
		"The same, garbage per frame, with Ebitengine's and the network's", "", fmt.Sprint(garbage[len(garbage)/2], " bytes"), "", "", "",
	})
}
