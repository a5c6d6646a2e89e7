package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/replay"
	"berm/game/worldtest"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

const edited = "case_edited_level_keeps_best" // the id of both levels in testdata

func testLevel(name string) []byte { return testkit.Must(os.ReadFile(filepath.Join("testdata", name))) }

func TestAnEditedLevelGetsAFirstTimeAndKeepsTheOldOneAside(t *testing.T) {
	home, file := newHome(t, named), testkit.TempFile(t, "hill.lvl", testLevel("draft.lvl"))
	play(t, Options{Dirs: at(home), Level: file}, func(g *table) { g.finish() })
	testkit.Write(t, file, testLevel("finished.lvl"))
	play(t, Options{Dirs: at(home)}, func(g *table) {
		if times := g.times("Ann"); !slices.Equal(times, []string{edited + " 1.07 - - no"}) {
			t.Errorf("after the edit the times are %q", times)
		}
	})
	play(t, Options{Dirs: at(home), Level: file}, func(g *table) {
		g.on("ride")
		g.frame()
		if card := g.gallery.Card(g.levels.Index.Entry(edited)); g.rider(0).run.Ghost != nil || card.Best > 0 && !card.Older {
			t.Errorf("the old version's ghost is %v, and the card %+v", g.rider(0).run.Ghost, card)
		}
		old := g.records.Archive().List("")[0]
		if banner := g.finish(); banner != "Your first time on this version" {
			t.Errorf("the banner says %q", banner)
		}
		if times := g.times("Ann"); len(times) != 2 || !strings.HasSuffix(times[0], "yes") || times[1] != edited+" 1.07 - - no" {
			t.Errorf("the times are %q", times)
		}
		g.watch(func() (*replay.Replay, error) { return replay.ReadFile(old.Path) })
		g.on("replay")
		if g.frame(); old.Version.IsZero() || old.Version == g.stage.Frame.Level.Loaded.Track.Ref.Version {
			t.Errorf("the first replay claims the version %v", old.Version)
		}
	})
}

// oldHome returns a copy of what release 0.1.1 stored for two players, one of whom had not given a name.
func oldHome(t *testing.T) string {
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS("testdata/home-0.1.1")); err != nil {
		t.Fatal(err)
	}
	settings := filepath.Join(home, "berm.toml")
	testkit.Write(t, settings, strings.Replace(string(testkit.Must(os.ReadFile(settings))), `xmoto_folder = ""`, "xmoto_folder = '"+home+"'", 1))
	return home
}

func (g *table) expectOldTimes(first string) {
	g.t.Helper()
	if times := g.times(first); !slices.Equal(times, []string{"berm_riding_school 24.00 silver - yes", edited + " 1.07 - - yes"}) {
		g.t.Errorf("the first player has %q", times)
	}
	if times := g.times("Zoë"); !slices.Equal(times, []string{edited + " 1.07 - - yes"}) {
		g.t.Errorf("Zoë has %q", times)
	}
	if _, finished := g.records.Progress(g.seats.Player(0)); finished != 1 || g.seats.Name(1) != "Zoë" || g.seats.Livery(1).Number() != 7 {
		g.t.Errorf("%d levels are finished, and the second seat is %+v", finished, g.seats.Player(1))
	}
}

func TestWhatRelease011StoredOpensWhole(t *testing.T) {
	home := oldHome(t)
	play(t, Options{Dirs: at(home), Players: 2}, func(g *table) {
		g.expectOldTimes("Player 1")
		g.on("profile")
		g.enter("Ann")
		g.tap(ebiten.KeyEnter)
	})
	play(t, Options{Dirs: at(home), Players: 2, Level: edited}, func(g *table) {
		g.on("ride")
		g.expectOldTimes("Ann")
		g.until("both ghosts", func() bool { return g.rider(0).run.Ghost != nil && g.rider(1).run.Ghost != nil })
		if ghost := g.rider(1).run.Ghost; ghost.Player != "Zoë" || ghost.Time != 107 {
			t.Errorf("Zoë's ghost is %+v", ghost.Header)
		}
	})
}

// The migration replaces three files, each in one step. So a kill leaves some of them old and the rest new.
func TestAMigrationThatWasKilledIsFinishedAtTheNextStart(t *testing.T) {
	migrated := oldHome(t)
	play(t, Options{Dirs: at(migrated), Players: 2}, func(g *table) { g.expectOldTimes("Player 1") })
	changed := append(testkit.Must(filepath.Glob(filepath.Join(migrated, "records", "*", "times.json"))), filepath.Join(migrated, "profiles.json"))
	for done := range 1 << len(changed) {
		home := oldHome(t)
		for i, file := range changed {
			if done&(1<<i) != 0 {
				testkit.Write(t, filepath.Join(home, strings.TrimPrefix(file, migrated)), testkit.Must(os.ReadFile(file)))
			}
		}
		play(t, Options{Dirs: at(home), Players: 2}, func(g *table) { g.expectOldTimes("Player 1") })
	}
}

func TestARaceOnAnEditedCopyLeavesTheRecordStanding(t *testing.T) {
	const id = "berm_riding_school"
	short := testkit.TempFile(t, "short.lvl", worldtest.Level(id, sprint()))
	home := oldHome(t)
	play(t, Options{Dirs: at(home), Level: short, Race: true}, func(g *table) {
		g.hold(ebiten.KeyArrowUp, true)
		g.in(action.Results)
		g.until("the new time", func() bool { return len(g.book("Player 1").On(id)) == 2 })
	})
	play(t, Options{Dirs: at(home), Level: id}, func(g *table) {
		g.on("ride")
		g.until("the ghost", func() bool { return g.rider(0).run.Ghost != nil })
		times := g.times("Player 1")
		if !slices.Contains(times, id+" 24.00 silver - yes") || g.rider(0).run.Ghost.Time != 2400 || strings.Count(strings.Join(times, ""), "- - no") != 1 {
			t.Errorf("the times are %q, and the ghost's is %d", times, g.rider(0).run.Ghost.Time)
		}
	})
}

func TestFollowingAFriendRidesTheirVersion(t *testing.T) {
	play(t, Options{}, func(g *table) {
		o := g.goOnline()
		var theirs []byte
		friend := session.Start(g.server.Dialer(), session.Options{
			Name: "Friend", Key: identity.New(), LevelFile: func(level.Ref) ([]byte, error) { return theirs, nil },
		})
		defer friend.Close()
		follow := func(file string) {
			t.Helper()
			theirs = testLevel(file)
			ref := level.Ref{ID: edited, Version: testkit.Must(level.Parse(theirs)).Version()}
			g.Return(o.hub)
			friend.SetLevel(ref)
			g.until("the friend's level", func() bool { return o.company.Busiest() == ref })
			o.follow(o.company.Players()[0])
			g.on("ride")
			if g.rider(0).course.Loaded.Track.Ref != ref {
				t.Errorf("following them on %s rides %s", file, g.rider(0).course.Loaded.Path)
			}
		}
		follow("draft.lvl")
		follow("finished.lvl")

		mine := testkit.Write(t, filepath.Join(g.dirs.Levels(), "mine.lvl"), worldtest.Level(edited, sprint()))
		g.levels.Collection().Library.Rescan()
		follow("draft.lvl")
		if entry := g.levels.Index.Entry(edited); entry.Path != mine {
			t.Errorf("the menus offer %s", entry.Path)
		}
	})
}
