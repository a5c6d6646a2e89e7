//go:build e2e && linux

package bench_test

import (
	"fmt"
	"math"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/config"
	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const (
	busyLevel    = "wheellock"
	largestLevel = "valleysunsett"

	// A game has compiled its shaders, and made its textures, once it has shown this many frames.
	settledFrames = 30
	// The games of a scene take turns, so that each meets the same changes in the machine's speed.
	turns    = 6
	turnTime = 400 * time.Millisecond
)

// timedGame is a game on a machine of its own, which stands still but for its turns.
type timedGame struct {
	b       *testing.B
	process *harness.Process
	frames  *atomic.Int64

	// Of its turns so far.
	shown     int64
	cpu, time time.Duration
}

// startTimed starts a game beside an empty server.
func startTimed(b *testing.B, start func(harness.Host) *harness.Process) *timedGame {
	host := harness.Isolated(b).WithDisplay(width, height)
	host.BermServer()
	g := &timedGame{b: b, frames: countFrames(b, host)}
	g.process = start(host)
	g.awaitFrames(settledFrames)
	g.signal(syscall.SIGSTOP)
	b.Cleanup(func() { g.signal(syscall.SIGCONT) })
	return g
}

func (g *timedGame) signal(signal syscall.Signal) {
	if err := syscall.Kill(g.process.Pid(), signal); err != nil {
		g.b.Error(err)
	}
}

// awaitFrames returns just after the game has shown some more frames, with how many it has shown in all.
func (g *timedGame) awaitFrames(more int64) int64 {
	wanted := g.frames.Load() + more
	for deadline := time.Now().Add(time.Minute); g.frames.Load() < wanted; time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			g.b.Fatal("the game shows no frames")
		}
	}
	return g.frames.Load()
}

// takeTurn lets the game run for a while, and counts whole frames.
func (g *timedGame) takeTurn(length time.Duration) {
	g.signal(syscall.SIGCONT)
	shown := g.awaitFrames(2) // the first catches up with the clock
	cpu, began := g.process.CPU(), time.Now()
	time.Sleep(length)
	g.shown += g.awaitFrames(1) - shown
	g.cpu, g.time = g.cpu+g.process.CPU()-cpu, g.time+time.Since(began)
	g.signal(syscall.SIGSTOP)
}

func (g *timedGame) frameCost() time.Duration { return g.cpu / time.Duration(g.shown) }

// videoSettings silences the game, as X-Moto is, and leaves the video table open for more keys.
func videoSettings(quality config.Quality) string {
	return fmt.Sprintf("[sound]\nmaster = 0\n[video]\nquality = %q\n", quality)
}

// scene is a level with riders waiting at its start.
type scene struct {
	level string
	seats int
}

func (s scene) String() string {
	return fmt.Sprintf("`%s`, %s", s.level, map[int]string{1: "one seat", 4: "four seats"}[s.seats])
}

// frameCosts is the processor time of a frame in X-Moto, and in Berm at each quality.
type frameCosts struct{ stock, high, low time.Duration }

// measure has both programs join the server, since X-Moto's command line cannot seat four alone.
func (s scene) measure(b *testing.B) frameCosts {
	args := []string{"--level", s.level, "--players", strconv.Itoa(s.seats)}
	berm := func(quality config.Quality) *timedGame {
		return startTimed(b, func(host harness.Host) *harness.Process {
			return play(b, host, videoSettings(quality), append(args, "--join", "127.0.0.1")...)
		})
	}
	stock := startTimed(b, func(host harness.Host) *harness.Process {
		return host.StockClient("127.0.0.1", "Stock", append(args, "--size", size)...).Process
	})
	high, low := berm(config.QualityHigh), berm(config.QualityLow)
	for range turns {
		for _, game := range []*timedGame{stock, high, low} {
			game.takeTurn(turnTime)
		}
	}
	return frameCosts{stock.frameCost(), high.frameCost(), low.frameCost()}
}

func (t *table) scenes(b *testing.B) {
	var stock, high, low []time.Duration
	for _, s := range []scene{{busyLevel, 4}, {busyLevel, 1}, {stockLevel, 4}, {stockLevel, 1}, {largestLevel, 1}} {
		cost := measured(b, fmt.Sprint(s.level, "-", s.seats), s.measure)
		t.ratio(s.String()+", CPU per frame at high quality", cost.stock, cost.high, 1)
		t.rows = append(t.rows, []string{
			"The same at low quality", short(cost.stock), short(cost.low), fmt.Sprintf("%.1f×", float64(cost.stock)/float64(cost.low)), "", "",
		})
		stock, high, low = append(stock, cost.stock), append(high, cost.high), append(low, cost.low)
	}
	t.ratio("Geometric mean of the five scenes at high quality", geometricMean(stock), geometricMean(high), 1.4)
	t.ratio("The same at low quality", geometricMean(stock), geometricMean(low), 2)
}

func geometricMean(times []time.Duration) time.Duration {
	sum := 0.0
	for _, d := range times {
		sum += math.Log(float64(d))
	}
	return time.Duration(math.Exp(sum / float64(len(times))))
}

// campaignInMotion plays the recorded run of each world's last level, as fast as the game can draw it.
func (t *table) campaignInMotion(b *testing.B) {
	const wanted = 60 // frames a second
	levels := library.Open(library.Sources{})
	defer levels.Close()
	slowest, where := math.Inf(1), ""
	for _, world := range campaign.Worlds() {
		id := world.Levels[len(world.Levels)-1]
		recorded := testkit.Must(campaign.Ghost(testkit.Must(levels.Load(b.Context(), id)).Track))
		rate := measured(b, id, func(b *testing.B) float64 {
			settings := testkit.TempFile(b, "berm.toml", videoSettings(config.QualityLow)+"vsync = false")
			replay := testkit.TempFile(b, "run.rpl", string(recorded.Encode()))
			game := startTimed(b, func(host harness.Host) *harness.Process {
				return host.Start(harness.Binary(b, "berm"), "replay", replay, "--config", settings, "--size", size)
			})
			game.takeTurn(turns * turnTime)
			rate := float64(game.shown) / game.time.Seconds()
			b.ReportMetric(rate, "frames/s")
			b.ReportMetric(game.frameCost().Seconds()*1e3, "cpu-ms/frame")
			return rate
		})
		if rate < slowest {
			slowest, where = rate, world.Name
		}
	}
	t.add("The campaign in motion at low quality, frames a second in its slowest world", "", fmt.Sprintf("%.0f (%s)", slowest, where),
		strconv.Itoa(wanted), slowest >= wanted)
}
