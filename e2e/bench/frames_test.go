//go:build e2e && linux

package bench_test

import (
	"fmt"
	"math"
	"strconv"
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

	// A game's frames are counted for frameSpan, once it has shown settledFrames and so has compiled its shaders.
	frameSpan     = 3 * time.Second
	settledFrames = 30
)

// frameRate is how fast a game showed its frames, and what each cost.
type frameRate struct {
	perSecond float64
	cpu       time.Duration
}

// timeFrames starts a game on a machine of its own, beside an empty server, and counts its frames.
func timeFrames(b *testing.B, name string, start func(*testing.B, harness.Host) *harness.Process) frameRate {
	return measured(b, name, func(b *testing.B) frameRate {
		host := harness.Isolated(b).WithDisplay(width, height)
		host.BermServer()
		frames, game := countFrames(b, host), start(b, host)
		started := frames.Load()
		testkit.Eventually(b, "the level is shown", func() bool { return frames.Load() > started+settledFrames })
		shown, cpu, began := frames.Load(), game.CPU(), time.Now()
		time.Sleep(frameSpan)
		shown, cpu = frames.Load()-shown, game.CPU()-cpu
		rate := frameRate{float64(shown) / time.Since(began).Seconds(), cpu / time.Duration(max(shown, 1))}
		b.ReportMetric(rate.perSecond, "frames/s")
		b.ReportMetric(rate.cpu.Seconds()*1e3, "cpu-ms/frame")
		return rate
	})
}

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

// costs returns the processor time of a frame in X-Moto, and in Berm at each quality.
// Both join the server, since X-Moto's command line cannot seat four alone.
func (s scene) costs(b *testing.B) (stock, high, low time.Duration) {
	name, args := fmt.Sprint(s.level, "-", s.seats, "-"), []string{"--level", s.level, "--players", strconv.Itoa(s.seats)}
	berm := func(quality config.Quality) time.Duration {
		return timeFrames(b, name+string(quality), func(b *testing.B, host harness.Host) *harness.Process {
			return play(b, host, videoSettings(quality), append(args, "--join", "127.0.0.1")...)
		}).cpu
	}
	stock = timeFrames(b, name+string(stockProgram), func(_ *testing.B, host harness.Host) *harness.Process {
		return host.StockClient("127.0.0.1", "Stock", append(args, "--size", size)...).Process
	}).cpu
	return stock, berm(config.QualityHigh), berm(config.QualityLow)
}

func (t *table) scenes(b *testing.B) {
	var stock, high, low []time.Duration
	for _, s := range []scene{{busyLevel, 4}, {busyLevel, 1}, {stockLevel, 4}, {stockLevel, 1}, {largestLevel, 1}} {
		inStock, atHigh, atLow := s.costs(b)
		t.ratio(s.String()+", CPU per frame at high quality", inStock, atHigh, 1)
		t.rows = append(t.rows, []string{
			"The same at low quality", short(inStock), short(atLow), fmt.Sprintf("%.1f×", float64(inStock)/float64(atLow)), "", "",
		})
		stock, high, low = append(stock, inStock), append(high, atHigh), append(low, atLow)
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
		rate := timeFrames(b, id, func(b *testing.B, host harness.Host) *harness.Process {
			settings := testkit.TempFile(b, "berm.toml", videoSettings(config.QualityLow)+"vsync = false")
			replay := testkit.TempFile(b, "run.rpl", string(recorded.Encode()))
			game := host.Start(harness.Binary(b, "berm"), "replay", replay, "--config", settings, "--verbose", "--size", size)
			game.Await(`msg=screen name=replay`)
			return game
		})
		if rate.perSecond < slowest {
			slowest, where = rate.perSecond, world.Name
		}
	}
	t.add("The campaign in motion at low quality, frames a second in its slowest world", "", fmt.Sprintf("%.0f (%s)", slowest, where),
		strconv.Itoa(wanted), slowest >= wanted)
}
