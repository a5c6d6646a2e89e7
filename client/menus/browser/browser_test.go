package browser_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/client/records"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/ui/screen"
	"berm/ui/widget"
)

// home returns an installation with three short levels of the player's own, and starts on the first of them.
func home(t *testing.T) app.Options {
	dirs := apptest.NewHome(t, apptest.Named)
	for _, id := range []string{"zz1", "zz2", "zz3"} {
		testkit.Write(t, filepath.Join(dirs.Levels(), id+".lvl"), worldtest.Level(id, apptest.Sprint()))
	}
	return app.Options{Dirs: dirs, Level: "zz1"}
}

func toBrowser(m *apptest.Machine) {
	m.On("ride")
	m.Tap(ebiten.KeyEscape)
	m.Choose("choose-level")
	m.On("levels")
}

func listed(m *apptest.Machine, ids ...string) {
	m.Until("the list", func() bool { return slices.Equal(m.App.Browser().Listed(), ids) })
}

func rideNext(m *apptest.Machine, id string) {
	m.On("ride")
	m.Tap(ebiten.KeyEscape)
	m.Choose("next-level")
	m.Until("a ride on "+id, func() bool { return m.Screen() == "ride" && m.FreeRide().Level.Loaded.ID == id })
}

func TestTheBlacklistIsPassedOverAndLasts(t *testing.T) {
	options := home(t)
	apptest.Play(t, options, func(m *apptest.Machine) {
		toBrowser(m)
		listed(m, "zz1", "zz2", "zz3")
		m.Press(0, input.ButtonRight, input.ButtonRT)
		m.On("level")
		m.Choose("blacklist")
		m.Tap(ebiten.KeyEscape)
		listed(m, "zz1", "zz3")
	})
	apptest.Play(t, options, func(m *apptest.Machine) {
		m.Until("the scan", func() bool { return m.App.Levels.Index.Done })
		rideNext(m, "zz3")
		if before := m.App.Browser().Before("zz3"); before == nil || before.ID != "zz1" {
			t.Errorf("before the third level comes %v", before)
		}
	})
}

func TestThePauseMenuMarksTheLevel(t *testing.T) {
	apptest.Play(t, home(t), func(m *apptest.Machine) {
		markAndRideOn := func(button widget.ID, next string) {
			m.On("ride")
			m.Tap(ebiten.KeyEscape)
			m.Choose(button)
			m.Tap(ebiten.KeyEscape)
			rideNext(m, next)
		}
		m.Until("the scan", func() bool { return m.App.Levels.Index.Done })
		markAndRideOn("favourite", "zz2")
		markAndRideOn("blacklist", "zz3")
		toBrowser(m)
		listed(m, "zz1", "zz3")
		if favourite, _ := m.App.Records.History(m.App.Seats.FirstPlayer()).Marked(records.Favourite, "zz1"); !favourite {
			t.Error("the first level is no favourite")
		}
	})
}

func TestKeysMarkTheLevelThatIsRidden(t *testing.T) {
	apptest.Play(t, home(t), func(m *apptest.Machine) {
		m.On("ride")
		m.Until("the scan", func() bool { return m.App.Levels.Index.Done })
		history := m.App.Records.History(m.App.Seats.FirstPlayer())
		for _, want := range []bool{true, false} {
			m.Tap(ebiten.KeyF3)
			m.Hold(ebiten.KeyControl, true)
			m.Tap(ebiten.KeyB)
			m.Hold(ebiten.KeyControl, false)
			for _, mark := range []records.Mark{records.Favourite, records.Blacklisted} {
				if got, _ := history.Marked(mark, "zz1"); got != want {
					t.Errorf("%v is %t, want %t", mark, got, want)
				}
			}
		}
	})
}

func TestAFilterOutlastsFinishingOneOfItsLevels(t *testing.T) {
	apptest.Play(t, home(t), func(m *apptest.Machine) {
		toBrowser(m)
		m.Tap(ebiten.KeyF4)
		m.On("filter")
		m.Tap(ebiten.KeyArrowRight, ebiten.KeyEscape, ebiten.KeyEnter) // unfinished
		m.Finish()
		rideNext(m, "zz2")
		m.Finish()
		toBrowser(m)
		listed(m, "zz3")
		m.Tap(ebiten.KeyArrowLeft)
		if m.Focus() != screen.PacksID {
			t.Errorf("left of the levels is %s", m.Focus())
		}
		m.Choose("clear-filter")
		m.Choose("view")
		m.Choose("sort.name")
		m.Tap(ebiten.KeyEnter)
		listed(m, "zz3", "zz2", "zz1")
		if !m.Saved().Browser.List {
			t.Error("the list view is not remembered")
		}
	})
}

func TestQuickStartRidesWhatItDrew(t *testing.T) {
	apptest.Play(t, home(t), func(m *apptest.Machine) {
		toBrowser(m)
		m.Choose("quick-start")
		m.On("quick-start")
		m.Tap(ebiten.KeyEnter)
		m.On("ride")
		drawn := m.App.Browser().Listed()
		if len(drawn) < 3 || m.FreeRide().Level.Loaded.ID != drawn[0] {
			t.Fatalf("riding %s of %q", m.FreeRide().Level.Loaded.ID, drawn)
		}
		rideNext(m, drawn[1])
	})
}

func TestTriesAreCountedAndShown(t *testing.T) {
	options := home(t)
	var ann records.Profile
	apptest.Play(t, options, func(m *apptest.Machine) {
		ann = m.App.Seats.FirstPlayer()
		m.On("ride")
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the start", func() bool { return m.Ride(0).Clock() > 20 })
		m.Hold(ebiten.KeyArrowUp, false)
		m.Tap(ebiten.KeyEnter)
		m.Finish()
		toBrowser(m)
		m.Choose("statistics")
		m.Logs("player=Ann finished=1 tries=2")
		m.Choose("played-levels")
		m.On("level")
		m.Tap(ebiten.KeyPageDown)
		m.Choose("replay.1")
		m.On("replay")
	})
	best := testkit.Must(records.Open(options.Dirs, ann)).On("zz1")[0].Ticks
	got := testkit.Must(records.OpenHistory(options.Dirs, ann)).Stats("zz1")
	if got.Tries != 2 || got.Finishes != 1 || got.Restarts != 1 || got.Crashes != 0 || got.Ticks < best+20 || got.Last.IsZero() {
		t.Errorf("with a best time of %d, stored %+v", best, got)
	}
}

func TestTheFavouritesOfTheSettingsCanBeTakenOff(t *testing.T) {
	apptest.Play(t, home(t), func(m *apptest.Machine) {
		m.App.Prefs.Change(func(g *config.Game) { g.Levels.Favourites = []string{"zz1"} })
		toBrowser(m)
		m.TabTo(screen.GridID)
		for _, want := range []bool{true, false, true} {
			if got := m.App.Gallery.Card(m.App.Levels.Index.Entry("zz1")).Favourite; got != want {
				t.Errorf("a favourite: %v, want %v", got, want)
			}
			m.Tap(ebiten.KeyF2)
		}
	})
}
