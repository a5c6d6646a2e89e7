//go:build e2e && linux

package levels

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/replay"
	"berm/game/run"
	wt "berm/game/worldtest"
)

// checkpointLevel has a strawberry beyond its checkpoint, and a script that goes by chance and by a key.
func checkpointLevel() string {
	return wt.Entity("start", "PlayerStart", 0, 0) + wt.Entity("flag", "Checkpoint", 3, 0.5) + wt.Entity("berry", "Strawberry", 6, 0.5) +
		wt.Entity("end", "EndOfLevel", 20, 0.5) + `<info><name>Test</name></info>` +
		wt.Script(`function fine() Game.AddPenaltyTime(math.random(50) / 100) end Game.SetKeyHook("h", "fine")`)
}

// checkpointRun takes the strawberry of a [checkpointLevel], goes back, and takes it again.
func checkpointRun(t *testing.T) *replay.Replay {
	track := wt.Track(t, checkpointLevel())
	controls := run.New(track, 5, nil)
	controls.Holds = testkit.Must(run.Parse([]byte("berm-run 1\n100D63 220D63K1 1C 1000D63"))).Holds
	recording := testkit.Must(replay.FromRun(t.Context(), controls, track, "Ann"))
	if !recording.Finished || len(recording.Extras) < 4 {
		t.Fatalf("%s, with the extras %v", recording.Summary(), recording.Extras)
	}
	return recording
}

func TestVerify(t *testing.T) {
	t.Parallel()
	host, berm := player(t, t.TempDir()), harness.Binary(t, "berm")
	save := func(change func(*replay.Replay)) string {
		recording := checkpointRun(t)
		change(recording)
		return testkit.TempFile(t, "run.rpl", recording.Encode())
	}
	honest, line := save(func(*replay.Replay) {}), fmt.Sprintf("level=test finished=yes time=%.2f\n", float64(checkpointRun(t).Time)/100)
	level := testkit.TempFile(t, "test.lvl", wt.Level("test", checkpointLevel()))
	edited := testkit.TempFile(t, "test.lvl", wt.Level("test", checkpointLevel()+wt.Box("new", 9, 9, "")))
	inputs := testkit.TempFile(t, "run.txt", []byte("berm-inputs 1\n25D"))

	physics, _, err := routes.Load("berm_tipping_point")
	ghost := testkit.Must(campaign.Ghost(testkit.Must(physics, err)))
	ghostLine := fmt.Sprintf("level=berm_tipping_point finished=yes time=%.2f\n", float64(ghost.Time)/100)
	simulated := filepath.Join(t.TempDir(), "sim.rpl")
	csv := testkit.TempFile(t, "in.csv", []byte("tick,throttle,brake,pull,turn\n1,1,0,-1,0\n"))
	host.Run(berm, "sim", level, csv, "--record", simulated)

	for _, c := range []struct {
		args  []string
		want  string
		fails bool
	}{
		{[]string{honest, "--level", level}, line, false},
		{[]string{testkit.TempFile(t, "ghost.rpl", ghost.Encode())}, ghostLine, false},
		{[]string{filepath.Join(harness.Root(), "assets/campaign/runs/berm_tipping_point.txt")}, ghostLine, false},
		{[]string{inputs, "--level", level}, "level=test finished=no time=0.25\n", false},
		{[]string{simulated, "--level", level}, "level=test finished=no time=0.01\n", false},
		{[]string{inputs}, "does not name its level", true},
		{[]string{honest}, "no such level", true},
		{[]string{honest, "--level", edited}, "another version of the level", true},
		{[]string{honest, "--level", "berm_summit"}, "another level", true},
		{[]string{save(func(r *replay.Replay) { r.Run.Level.ID = "berm_summit" })}, "another version", true},
		{[]string{save(func(r *replay.Replay) { r.Run.Simulation++ }), "--level", level}, "another version of the simulation", true},
		{[]string{save(func(r *replay.Replay) { r.Time -= 100 }), "--level", level}, "they give " + line, true},
		{[]string{filepath.Join(harness.Root(), "game/replay/testdata/v1.rpl")}, "holds no controls", true},
		{[]string{os.DevNull}, "not an X-Moto replay", true},
	} {
		output, err := host.Command(berm, append([]string{"verify"}, c.args...)...).CombinedOutput()
		if got := string(output); (err != nil) != c.fails || !strings.Contains(got, c.want) || !c.fails && got != c.want {
			t.Errorf("%v: %v, %q; want %q", c.args, err, got, c.want)
		}
	}
}
