package app_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/netcode/protocol/action"
)

const edited = "case_edited_level_keeps_best" // the id of both levels in testdata

func testLevel(name string) []byte { return testkit.Must(os.ReadFile(filepath.Join("testdata", name))) }

func TestAnEditedLevelGetsAFirstTimeAndKeepsTheOldOneAside(t *testing.T) {
	home, file := apptest.NewHome(t, apptest.Named), testkit.TempFile(t, "hill.lvl", testLevel("draft.lvl"))
	apptest.Play(t, app.Options{Dirs: home, Level: file}, func(m *apptest.Machine) { m.Finish() })
	testkit.Write(t, file, testLevel("finished.lvl"))
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) {
		if times := m.Times("Ann"); !slices.Equal(times, []string{edited + " 1.07 - - no"}) {
			t.Errorf("after the edit the times are %q", times)
		}
	})
	apptest.Play(t, app.Options{Dirs: home, Level: file}, func(m *apptest.Machine) {
		m.On("ride")
		m.Frame()
		if card := m.App.Gallery.Card(m.App.Levels.Index.Entry(edited)); m.Ride(0).Ghost != nil || card.Best > 0 && !card.Older {
			t.Errorf("the old version's ghost is %v, and the card %+v", m.Ride(0).Ghost, card)
		}
		old := m.App.Records.Archive().List("")[0]
		if banner := m.Finish(); banner != "Your first time on this version" {
			t.Errorf("the banner says %q", banner)
		}
		if times := m.Times("Ann"); len(times) != 2 || !strings.HasSuffix(times[0], "yes") || times[1] != edited+" 1.07 - - no" {
			t.Errorf("the times are %q", times)
		}
		m.App.WatchFile(old.Path)
		m.On("replay")
		m.Frame()
		if old.Version.IsZero() || old.Version == m.App.Runner.Frame.Level.Loaded.Track.Ref.Version {
			t.Errorf("the first replay claims the version %v", old.Version)
		}
	})
}

// oldHome returns a copy of what release 0.1.1 stored for two players, one of whom had not given a name.
func oldHome(t *testing.T) config.Dirs {
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS("testdata/home-0.1.1")); err != nil {
		t.Fatal(err)
	}
	settings := filepath.Join(home, "berm.toml")
	testkit.Write(t, settings, strings.Replace(string(testkit.Must(os.ReadFile(settings))), `xmoto_folder = ""`,
		"xmoto_folder = '"+home+"'", 1))
	return config.Dirs{Settings: home, Data: home}
}

func expectOldTimes(t *testing.T, m *apptest.Machine, first string) {
	t.Helper()
	if times := m.Times(first); !slices.Equal(times, []string{"berm_riding_school 24.00 silver - yes", edited + " 1.07 - - yes"}) {
		t.Errorf("the first player has %q", times)
	}
	if times := m.Times("Zoë"); !slices.Equal(times, []string{edited + " 1.07 - - yes"}) {
		t.Errorf("Zoë has %q", times)
	}
	if m.App.Seats.Name(1) != "Zoë" || m.App.Seats.Livery(1).Number() != 7 {
		t.Errorf("the second seat is %+v", m.App.Seats.Player(1))
	}
}

func TestWhatRelease011StoredOpensWhole(t *testing.T) {
	home := oldHome(t)
	apptest.Play(t, app.Options{Dirs: home, Players: 2}, func(m *apptest.Machine) {
		expectOldTimes(t, m, "Player 1")
		m.On("profile")
		m.Enter("Ann")
		m.Tap(ebiten.KeyEnter)
	})
	apptest.Play(t, app.Options{Dirs: home, Players: 2, Level: edited}, func(m *apptest.Machine) {
		m.On("ride")
		expectOldTimes(t, m, "Ann")
		m.Until("both ghosts", func() bool { return m.Ride(0).Ghost != nil && m.Ride(1).Ghost != nil })
		if ghost := m.Ride(1).Ghost; ghost.Player != "Zoë" || ghost.Time != 107 {
			t.Errorf("Zoë's ghost is %+v", ghost.Header)
		}
	})
}

// The migration replaces three files, each in one step. So a kill leaves some of them old and the rest new.
func TestAMigrationThatWasKilledIsFinishedAtTheNextStart(t *testing.T) {
	migrated := oldHome(t)
	apptest.Play(t, app.Options{Dirs: migrated, Players: 2}, func(m *apptest.Machine) { expectOldTimes(t, m, "Player 1") })
	changed := append(testkit.Must(filepath.Glob(filepath.Join(migrated.Data, "records", "*", "times.json"))),
		filepath.Join(migrated.Data, "profiles.json"))
	for done := range 1 << len(changed) {
		home := oldHome(t)
		for i, file := range changed {
			if done&(1<<i) != 0 {
				testkit.Write(t, filepath.Join(home.Data, strings.TrimPrefix(file, migrated.Data)), testkit.Must(os.ReadFile(file)))
			}
		}
		apptest.Play(t, app.Options{Dirs: home, Players: 2}, func(m *apptest.Machine) { expectOldTimes(t, m, "Player 1") })
	}
}

func TestARaceOnAnEditedCopyLeavesTheRecordStanding(t *testing.T) {
	const id = "berm_riding_school"
	short := testkit.TempFile(t, "short.lvl", worldtest.Level(id, apptest.Sprint()))
	home := oldHome(t)
	apptest.Play(t, app.Options{Dirs: home, Level: short, Race: true}, func(m *apptest.Machine) {
		m.Hold(ebiten.KeyArrowUp, true)
		m.In(action.Results)
		m.Until("the new time", func() bool { return len(m.Book("Player 1").On(id)) == 2 })
	})
	apptest.Play(t, app.Options{Dirs: home, Level: id}, func(m *apptest.Machine) {
		m.On("ride")
		m.Until("the ghost", func() bool { return m.Ride(0).Ghost != nil })
		times := m.Times("Player 1")
		if !slices.Contains(times, id+" 24.00 silver - yes") || m.Ride(0).Ghost.Time != 2400 ||
			strings.Count(strings.Join(times, ""), "- - no") != 1 {
			t.Errorf("the times are %q, and the ghost's is %d", times, m.Ride(0).Ghost.Time)
		}
	})
}
