package campaign_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/assets/levels"
	"berm/game/level"
	"berm/game/run"
	"berm/game/script"
	"berm/game/solve"
	"berm/game/world"
)

func load(t *testing.T, id string) (*world.Track, *solve.Route) {
	t.Helper()
	track, route, err := routes.Load(id)
	if err != nil {
		t.Fatal(err)
	}
	return track, route
}

func TestRecordedRunsFinish(t *testing.T) {
	for _, id := range campaign.All() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			track, _ := load(t, id)
			ghost, err := campaign.Ghost(track)
			if err != nil {
				t.Fatalf("%v; if the level or the simulation was meant to change, run go generate ./assets/campaign", err)
			}
			holds := ghost.Run.Holds
			if !ghost.Finished || ghost.Time != holds.Ticks() ||
				ghost.Time < 15*world.TicksPerSecond || ghost.Time > 60*world.TicksPerSecond {
				t.Errorf("the ghost is %+v, and the run has %d ticks", ghost.Header, holds.Ticks())
			}
			if m, ok := campaign.MedalTimes(track.Ref); !ok || m.Gold < ghost.Time*103/100 || m.Gold >= m.Silver || m.Silver >= m.Bronze {
				t.Errorf("the medals are %+v for a run of %d", m, ghost.Time)
			}
			if i := slices.IndexFunc(holds[:len(holds)-1], func(h run.Hold) bool { return h.Ticks < 10 }); i >= 0 {
				t.Errorf("no hand is quick enough for %+v", holds[i])
			}
		})
	}
}

func TestLevelsAreInOrderAndFitXMoto(t *testing.T) {
	files, _ := fs.Glob(levels.FS(), "*.lvl")
	plain := 0
	for _, w := range append(campaign.Worlds(), campaign.Sprints()) {
		for i, id := range w.Levels {
			number := 1 + max(i, slices.Index(campaign.Levels(), id)) // the campaign is numbered right through
			track, _ := load(t, id)
			l := track.Level
			if l.ID != id || l.Pack != w.Pack || l.PackOrder != fmt.Sprintf("%02d", number) {
				t.Errorf("level %d is %s in %s, but its file says %+v", number, id, w.Pack, l.Info)
			}
			if l.Description == "" || len(l.Description) > level.MaxIDBytes { // X-Moto's cache holds no more
				t.Errorf("%s has a description of %d bytes", id, len(l.Description))
			}
			if !l.Scripted && !l.Physics {
				plain++
			}
		}
	}
	if count := len(campaign.All()); count != len(files) || plain <= count/2 {
		t.Errorf("%d files hold %d levels, of which X-Moto's server can race %d", len(files), count, plain)
	}
}

// Players' times and replays are filed under a level's id and version, and their medals follow from their times.
func TestReleasedLevelsKeepTheirVersionsAndMedals(t *testing.T) {
	released, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		want := strings.Fields(line)
		track, _ := load(t, want[0])
		medals, _ := campaign.MedalTimes(track.Ref)
		got := strings.Fields(fmt.Sprintln(track.Ref.ID, track.Ref.Version, medals.Gold, medals.Silver, medals.Bronze))
		if !slices.Equal(got, want) || !slices.Contains(campaign.All(), want[0]) {
			t.Errorf("got %v, want %v, in a world or among the sprints", got, want)
		}
	}
}

func TestOtherLevelsHaveNoMedalsOrGhost(t *testing.T) {
	track, _ := load(t, campaign.Levels()[0])
	for _, id := range []string{"other", "../campaign", campaign.Levels()[2]} {
		track.Ref.ID = id
		if _, err := campaign.Ghost(track); err == nil {
			t.Errorf("the first level has a ghost as %s", id)
		}
	}
	for _, ref := range []level.Ref{{ID: "other"}, {ID: campaign.Levels()[0], Version: level.Version{1}}} {
		if m, ok := campaign.MedalTimes(ref); ok {
			t.Errorf("%v has the medals %+v", ref, m)
		}
	}
}

// tutorial rides the first level, and returns the messages on the screen in each tick.
func tutorial(t *testing.T, holds run.Holds) (shown []string) {
	t.Helper()
	track, _ := load(t, campaign.Levels()[0])
	w, err := world.New(track, world.Options{Keys: func(action script.Action, _ int) string { return "<" + string(action) + ">" }})
	if err == nil {
		err = holds.Play(w, func() {
			var text strings.Builder
			for _, m := range w.Scene.Messages {
				text.WriteString(m.Text)
			}
			shown = append(shown, text.String())
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return shown
}

func TestTheTutorialShowsEveryKeyLongEnoughToRead(t *testing.T) {
	shown := tutorial(t, run.Holds{{Input: run.Input{Drive: run.Full}, Ticks: 60 * world.TicksPerSecond}})
	for _, key := range []string{"<Drive>", "<Brake>", "<PullBack>", "<PushForward>", "<ChangeDir>"} {
		with := slices.DeleteFunc(slices.Clone(shown), func(text string) bool { return !strings.Contains(text, key) })
		if len(with) < 5*world.TicksPerSecond/2 {
			t.Errorf("%s is shown for %d ticks", key, len(with))
		}
	}
}

func TestTheTutorialWaitsForTheRider(t *testing.T) {
	for tick, text := range tutorial(t, run.Holds{{Ticks: 3 * world.MessageTicks}}) {
		if text != "Hold <Drive> to ride." {
			t.Fatalf("tick %d shows %q", tick, text)
		}
	}
}
