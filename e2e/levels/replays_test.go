//go:build e2e && linux

package levels

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"berm/assets/library"
	"berm/assets/xmoto/xmototest"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/bike"
	"berm/game/event"
	"berm/game/replay"
	"berm/game/world"
	wt "berm/game/worldtest"
)

func TestCreditsPlayToTheirEnd(t *testing.T) {
	t.Parallel()
	install := installation(t)
	data := testkit.Must(fs.ReadFile(install, "credits.rpl"))
	path := filepath.Join(xmototest.Files{"credits.rpl": string(data)}.Write(t), "credits.rpl")
	const want = "level=4elitethewayofgod player=for Kathi finished=yes time=144.19\n"
	if got := harness.Local(t).Run(harness.Binary(t, "berm"), "replay", "--info", path); got != want {
		t.Errorf("printed %q", got)
	}

	levels := library.Open(library.Sources{Install: install})
	defer levels.Close()
	run := testkit.Must(replay.Parse(data))
	p := replay.NewPlayback(run, testkit.Must(levels.Load(t.Context(), run.Level)).Track)
	for !p.Over() {
		p.Step()
	}
	finished := slices.ContainsFunc(p.Scene.Events, func(e event.Event) bool { return e.Kind == event.Finish })
	if !finished || p.Scene.Clock != 14419 || p.Scene.Strawberries != 0 || len(p.Splits) != 13 {
		t.Errorf("finished %v at %d, with %d strawberries taken and %d left", finished, p.Scene.Clock, len(p.Splits), p.Scene.Strawberries)
	}
}

func TestXMotoPlaysWhatBermRecorded(t *testing.T) {
	t.Parallel()
	stock := harness.StockBinary()
	harness.Require(t, stock)
	runs := []struct{ level, name, version string }{
		{filepath.Join(traces(), "pickups.lvl"), "pickups", "1"},
		{"testdata/crates.lvl", "crates", "3"},
		{testkit.TempFile(t, "test.lvl", wt.Level("test", checkpointLevel())), "checkpoint", "1"},
	}
	files := xmototest.Files{}
	for _, run := range runs {
		files["xmoto/Levels/MyLevels/"+run.name+".lvl"] = string(testkit.Must(os.ReadFile(run.level)))
	}
	home := files.Write(t)
	host := harness.Isolated(t).WithDisplay(800, 600).
		With("HOME="+home, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "SDL_AUDIODRIVER=dummy", "LC_ALL=C")
	for _, run := range runs {
		path := filepath.Join(home, "xmoto", "Replays", run.name+".rpl")
		host.Run(harness.Binary(t, "berm"), "sim", run.level, filepath.Join(traces(), "collect_finish.inputs.csv"),
			"--hash", "--record", path)
		if run.name == "checkpoint" { // to which a file of inputs cannot return
			testkit.Write(t, path, string(checkpointRun(t).Encode()))
		}
		recorded := testkit.Must(replay.ReadFile(path))
		if !recorded.Finished {
			t.Fatalf("the run on %s did not finish", run.name)
		}
		seconds := strconv.FormatFloat(float64(recorded.Time)/world.TicksPerSecond, 'f', 2, 64)

		info := host.Start(stock, "--nowww", "--replayInfos", run.name)
		info.Await(`Replay file version +: ` + run.version + `(?s:.*)Finish time +: ` + seconds + `(?s:.*)destroys entity`)
		if err := info.Wait(); err != nil {
			t.Fatal(err)
		}
		// As a benchmark it plays to the last frame, says what its clock last showed, and ends.
		game := host.Start(stock, "--nowww", "--verbose", "--nosound", "--windowed", "--resolution", "800x600",
			"--profile", "tester", "--replay", run.name, "--timedemo", "--benchmark")
		played := testkit.Must(strconv.ParseFloat(game.Await(`frames rendered in ([\d.]+) seconds`)[1], 64))
		if math.Abs(played-float64(recorded.Time)/world.TicksPerSecond) > 0.5 {
			t.Errorf("X-Moto played %v s of %s", played, seconds)
		}
	}
}

// Four riders press keys at random on each of X-Moto's scripted and physics levels.
func TestPlaybackOfAWildRideEndsWhereTheRideDid(t *testing.T) {
	t.Parallel()
	for _, file := range library.PackagedFiles(installation(t)) {
		if entry := testkit.Must(file.Describe()); !entry.Scripted && !entry.Physics {
			continue
		}
		t.Run(filepath.Base(file.Path), func(t *testing.T) {
			track := testkit.Must(file.Load()).Track
			w := testkit.Must(world.New(track, world.Options{Riders: 4}))
			p := replay.NewPlayback(testkit.Must(replay.Parse(rideWildly(t, w).Encode())), track)
			p.Seek(p.End())
			for i, block := range track.Level.Blocks {
				if got, want := p.Scene.Block(i).Origin, w.Scene.Block(i).Origin; got.Sub(want).Len() > 0.01 {
					t.Fatalf("block %q is at %v, not %v", block.ID, got, want)
				}
			}
			for i, entity := range track.Level.Entities {
				got, _ := p.Scene.Entity(i)
				if want, _ := w.Scene.Entity(i); got.Sub(want).Len() > 0.01 || p.Scene.Gone(i) != w.Scene.Gone(i) {
					t.Fatalf("entity %q is at %v, not %v, or gone in only one", entity.ID, got, want)
				}
			}
		})
	}
}

// rideWildly records the first rider for five seconds, or as long as it lasts.
func rideWildly(t *testing.T, w *world.World) *replay.Replay {
	random, controls := rand.New(rand.NewPCG(1, 2)), make([]bike.Controls, len(w.Riders))
	recorder := replay.NewRecorder(w, 0, "tester")
	for tick := 0; tick < 5*world.TicksPerSecond && w.Riders[0].Riding(); tick++ {
		if tick%20 == 19 {
			controls[random.IntN(len(controls))] = bike.Controls{Drive: 1, Pull: random.Float32() - 0.5}
			w.PressKeyHook(random.IntN(len(w.KeyHooks()) + 1))
		}
		if err := w.Step(controls); err != nil {
			t.Fatal(err)
		}
		recorder.Record()
	}
	return testkit.Must(recorder.Replay())
}
