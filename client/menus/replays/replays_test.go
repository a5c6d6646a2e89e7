package replays_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/records"
	"berm/e2e/testkit"
	"berm/game/frame"
	"berm/game/replay"
	"berm/ui/screen"
)

func TestReplaysAreFoundRenamedAndDeleted(t *testing.T) {
	dirs := apptest.NewHome(t, apptest.Named)
	archive := records.Archive(dirs.Replays())
	for day, header := range []replay.Header{
		{Player: "Ann", Finished: true, Time: 100}, {Player: "Bob", Finished: true, Time: 300}, {Player: "Cy", Finished: true, Time: 200},
		{Player: "Di"},
	} {
		header.Level = "hill"
		run := &replay.Replay{Header: header, Frames: []frame.Frame{{Time: 1}}}
		testkit.Must(archive.Save(run, "Hill", time.Date(2020, 1, 1+day, 0, 0, 0, 0, time.UTC)))
	}
	testkit.Write(t, filepath.Join(dirs.Replays(), "broken.rpl"), "not a replay")
	apptest.Play(t, app.Options{Dirs: dirs}, func(m *apptest.Machine) {
		rename := func(name, player string) {
			t.Helper()
			m.TabTo(screen.ReplaysID)
			m.Tap(ebiten.KeyF2)
			m.Enter(name)
			m.Logs(name + ".rpl")
			if header := testkit.Must(replay.ReadHeader(filepath.Join(dirs.Replays(), name+".rpl"))); header.Player != player {
				t.Errorf("the %s replay is %s's, want %s's", name, header.Player, player)
			}
		}
		m.Choose("replays")
		m.Logs("replays listed")
		rename("newest", "Cy")
		m.Choose("sort.time")
		rename("quickest", "Ann")
		m.TabTo(screen.SearchID)
		m.Enter("BOB hill")
		rename("found", "Bob")

		m.Tap(ebiten.KeyF2)
		for _, refused := range []string{"../up", "newest"} {
			m.Enter(refused)
			if m.Screen() != "question" {
				t.Fatalf("%s was taken for a name", refused)
			}
			m.Tap(ebiten.KeyEscape, ebiten.KeyF2)
		}
		m.Tap(ebiten.KeyEscape, ebiten.KeyDelete)
		m.Choose("confirm")
		m.Logs(`to=""`)
		var left []string
		for _, e := range archive.List("") {
			left = append(left, e.Player)
		}
		if !slices.Equal(left, []string{"", "Di", "Cy", "Ann"}) {
			t.Errorf("left are the replays of %q", left)
		}
	})
}
