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
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/run"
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
				ghost.Time < 15*world.TicksPerSecond || ghost.Time > 90*world.TicksPerSecond {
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
	for _, id := range []string{"other", "../campaign", campaign.Levels()[1]} {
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

func TestTheCampaignHasSixWorldsAndAThirdArePuzzles(t *testing.T) {
	puzzles := 0
	for _, id := range campaign.Levels() {
		// Turning round marks a level that is not simply ridden from left to right.
		if slices.ContainsFunc(testkit.Must(campaign.Run(id)).Holds, func(h run.Hold) bool { return h.Turn }) {
			puzzles++
		}
	}
	worlds, count := campaign.Worlds(), len(campaign.Levels())
	if len(worlds) != 6 || count < 36 || 3*puzzles < count {
		t.Errorf("%d worlds have %d levels, of which %d are puzzles", len(worlds), count, puzzles)
	}
	before := 0
	for i, w := range worlds {
		if w.Pack != fmt.Sprintf("Berm %d: %s", i+1, w.Name) || w.Medals > before || (w.Medals > 0) != (i == len(worlds)-1) {
			t.Errorf("world %d is %+v", i+1, w)
		}
		before += len(w.Levels)
	}
}

func TestEveryLevelOfTheLastWorldIsFinishedByHanging(t *testing.T) {
	for _, id := range campaign.Worlds()[5].Levels {
		track, _ := load(t, id)
		w, hung := testkit.Must(world.New(track, world.Options{})), 0
		err := testkit.Must(campaign.Run(id)).Holds.Play(w, func() {
			b := &w.Riders[0].Bike
			if wheel := b.Driven(); b.Grounded(wheel) && b.Head().Y < b.Wheel(wheel).Y-1 && b.Velocity().Len() < 0.03 {
				hung++
			}
		})
		if err != nil || hung < 10 {
			t.Errorf("%s: its run hangs for %d ticks: %v", id, hung, err)
		}
	}
}
