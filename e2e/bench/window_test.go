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
	"berm/e2e/bench/load"
	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const (
	size         = "1280x720"
	busyLevel    = "wheellock"
	largestLevel = "valleysunsett"
	warmUp       = 3 * time.Second
)

// newDesktop returns a new machine with a display and an empty home. Its driver has compiled no shader yet.
func newDesktop(b *testing.B) harness.Host {
	home := b.TempDir()
	return harness.Isolated(b).WithDisplay(width, height).With("HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home,
		"XDG_CONFIG_HOME="+home)
}

// play starts Berm, and waits until it rides.
func play(b *testing.B, host harness.Host, settings string, args ...string) *harness.Process {
	file := testkit.TempFile(b, "berm.toml", settings)
	game := host.Start(harness.Binary(b, "berm"), append(args, "--config", file, "--verbose", "--size", size)...)
	game.Await(`msg=riding`)
	return game
}

// startStock starts X-Moto as a player would, with nothing prepared for it.
func startStock(host harness.Host, args ...string) *harness.Process {
	return host.Start("stdbuf", append([]string{
		"-oL", harness.StockBinary(), "--nowww", "--verbose", "--nosound", "-win", "-res", size,
	}, args...)...)
}

func (t *table) start(b *testing.B) {
	stock, berm := beside(b, func(b *testing.B, p program) (times [2]time.Duration) {
		host := newDesktop(b)
		frames := countFrames(b, host)
		for i := range times {
			began := time.Now()
			var game *harness.Process
			if p == stockProgram {
				game = startStock(host, "--level", stockLevel)
				game.Await(`Preplay level`)
			} else {
				game = play(b, host, "", "--level", stockLevel)
			}
			// The second is the level's for certain: the first may have been under way.
			before := frames.Load()
			testkit.Eventually(b, "the level is shown", func() bool { return frames.Load() > before+1 })
			times[i] = time.Since(began)
			_ = game.Stop() // X-Moto has no status of success for a signal
		}
		return times
	})
	t.ratio("First start to a level's first frame", stock[0], berm[0], 4)
	t.ratio("A later start", stock[1], berm[1], 1)
}

// fourSeats has both programs join an empty server, since X-Moto's command line cannot seat four alone.
func (t *table) fourSeats(b *testing.B) {
	frameCost := func(name string, start func(*testing.B, harness.Host) *harness.Process) time.Duration {
		return measured(b, name, func(b *testing.B) time.Duration {
			host := harness.Isolated(b).WithDisplay(width, height)
			host.BermServer()
			frames, game := countFrames(b, host), start(b, host)
			time.Sleep(warmUp)
			shown, cpu := frames.Load(), game.CPU()
			time.Sleep(2 * span)
			shown, cpu = frames.Load()-shown, game.CPU()-cpu
			b.ReportMetric(float64(shown)/(2*span).Seconds(), "frames/s")
			return cpu / time.Duration(shown)
		})
	}
	berm := func(settings string) func(*testing.B, harness.Host) *harness.Process {
		return func(b *testing.B, host harness.Host) *harness.Process {
			return play(b, host, settings, "--join", "127.0.0.1", "--level", busyLevel, "--players", "4")
		}
	}
	stock := frameCost("stock", func(_ *testing.B, host harness.Host) *harness.Process {
		return host.StockClient("127.0.0.1", "Stock", "--level", busyLevel, "--players", "4", "--size", size).Process
	})
	t.ratio("Four seats on `wheellock`, CPU per frame", stock, frameCost("berm", berm("")), 1)
	t.ratio("The same at low quality", stock, frameCost("berm-low", berm("[video]\nquality = 'low'")), 2)
}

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
	game := play(b, host, "", "--join", "127.0.0.1", "--level", largestLevel, "--players", "4")
	time.Sleep(warmUp)
	warm := len(game.Output())
	time.Sleep(4 * span)
	var p99s []time.Duration
	var garbage []int
	for _, match := range regexp.MustCompile(`work_p99=(\S+) bytes_each=(\d+)`).FindAllStringSubmatch(game.Output()[warm:], -1) {
		p99s, garbage = append(p99s, testkit.Must(time.ParseDuration(match[1]))), append(garbage, testkit.Must(strconv.Atoi(match[2])))
	}
	slices.Sort(p99s)
	slices.Sort(garbage)
	t.atMost("The game's own work per frame at p99: four seats, 64 ghosts, largest level", 0, p99s[len(p99s)/2], 2*time.Millisecond)
	t.add("The same, garbage per frame, with Ebitengine's", "", fmt.Sprint(garbage[len(garbage)/2], " bytes"), "0",
		garbage[len(garbage)/2] == 0)
}

func (t *table) idle(b *testing.B) {
	stock, berm := beside(b, func(b *testing.B, p program) (cores [2]float64) {
		host := newDesktop(b)
		programs := [2]*harness.Process{p.serve(harness.Isolated(b), stockLimit)}
		if p == stockProgram {
			programs[1] = startStock(host)
			programs[1].Await(`UserInit ended`)
		} else {
			programs[1] = host.Start(harness.Binary(b, "berm"), "--size", size, "--name", "Ann") // the title, not the first start's question
		}
		host.Xdotool("mousemove", "5", "5")
		time.Sleep(2 * warmUp)
		return [2]float64{programs[0].Cores(span), programs[1].Cores(span)}
	})
	for i, what := range []string{"An idle server", "An idle menu"} {
		t.add(what+", share of a core", percent(stock[i]), percent(berm[i]), "2%", berm[i] <= 0.02)
	}
}
