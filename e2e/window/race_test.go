//go:build e2e && linux

package window_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/ui/screen"
)

func TestCupAtOneMachine(t *testing.T) {
	t.Parallel()
	g := start(t, harness.Isolated(t), "", "--players", "2", "--level", sprint(t, "cup"))
	g.on("ride").press("Escape").choose("main-menu").on("title").choose("race").on("race")
	g.shot("lobby").choose("pick-levels").on("levels").focus(screen.SearchID).paste("sprint").press("Return Return").shot("cup-levels")
	g.press("Escape").on("race").choose("start")
	g.expect(`phase=countdown level=cup`)
	g.hold("Up", "a")
	g.shot("countdown")
	g.expect(`phase=results`)
	g.release("Up", "a")
	g.expect(`msg="results shown"`)
	// The cup goes on by its own clock, but the question stays.
	g.shot("results").press("Escape").on("confirm").press("Right Return").on("title")
}

func TestVoteWatchAndStandings(t *testing.T) {
	t.Parallel()
	folder, machine := t.TempDir(), harness.Isolated(t)
	for _, id := range []string{"one", "two"} {
		if err := os.Rename(sprint(t, id), filepath.Join(folder, id+".lvl")); err != nil {
			t.Fatal(err)
		}
	}
	settings := testkit.TempFile(t, "server.toml", fmt.Sprintf("[race]\nvote = true\nrounds = 1\nown_folder = '%s'", folder))
	machine.BermServer("--config", settings, "--levels", "one,two,berm_dune_sea,berm_summit")
	g := start(t, machine, "", "--join", "127.0.0.1", "--players", "2")
	g.on("ride").press("Escape").on("pause").choose("race")
	g.on("race").focus("levels").press("Right Return").shot("vote").choose("ready")
	g.expect(`phase=countdown level=two`)
	g.hold("Up")
	g.expect(`msg=fate seat=1 fate=Finished`)
	g.release("Up")
	g.shot("race-finish").shot("watching")
	g.expect(`phase=standings`) // the second seat has idled out
	g.shot("standings")
}

func TestARaceWithAScriptsKeyIsVerified(t *testing.T) {
	t.Parallel()
	level, err := filepath.Abs("../../netcode/race/testdata/race-draws-key-levels.lvl")
	if err != nil {
		t.Fatal(err)
	}
	g := start(t, harness.Isolated(t), "", "--race", "--level", level)
	g.expect(`phase=countdown`)
	g.shot("race-script-countdown")
	g.expect(`phase=racing`)
	g.press("j").hold("Up")
	seconds := g.expect(`msg="race report" text="Round 1 of 1: 1. Rider ([0-9.]+) s"`)[1]
	g.release("Up")
	g.shot("race-script-finish")
	var saved []string
	testkit.Eventually(t, "the replay is saved", func() bool {
		saved, _ = filepath.Glob(filepath.Join(g.home, "replays", "*.rpl"))
		return len(saved) > 0
	})
	want := "level=case_race_draws_key_levels finished=yes time=" + seconds
	if got := g.host.Run(harness.Binary(t, "berm"), "verify", "--level", level, saved[0]); strings.TrimSpace(got) != want {
		t.Errorf("berm verify says %q, want %q", got, want)
	}
}
