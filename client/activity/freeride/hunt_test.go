package freeride_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/records"
	"berm/client/viewport"
	"berm/config"
	"berm/game/worldtest"
)

func shown(m *apptest.Machine) *viewport.Target { return &m.App.Runner.Frame.Targets[0] }

func TestALevelOpensWithWhatThereIsToBeat(t *testing.T) {
	apptest.Play(t, app.Options{Level: "berm_dune_sea"}, func(m *apptest.Machine) {
		m.On("ride")
		m.Frame()
		d := shown(m).Display
		if d.Intro.Title != "Dune Sea" || d.Goal.Text == "" ||
			!strings.Contains(d.Intro.Detail, "Bronze takes") || !strings.HasSuffix(d.Intro.Detail, strings.TrimPrefix(d.Goal.Text, "Bronze")) {
			t.Errorf("the level opens with %+v and %+v", d.Intro, d.Goal)
		}
		m.Tap(ebiten.KeyArrowUp)
		if d := shown(m).Display; d.Intro.Title != "" || d.Goal.Text == "" {
			t.Errorf("the ride goes on with %+v and %+v", d.Intro, d.Goal)
		}
	})
}

func TestTheFinishRanksEverybodyHereAndCanBeWatched(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		finishAfter := func(wait time.Duration) {
			m.Tap(ebiten.KeyEnter, ebiten.KeyArrowDown)
			m.Pass(wait)
			m.Finish()
		}
		m.On("ride")
		finishAfter(2 * time.Second)
		m.App.Seats.Sit(0, m.App.Seats.Save(records.Profile{Name: "Eve"}))
		finishAfter(time.Second)
		finishAfter(3 * time.Second)
		panel := shown(m).Display.Banner.Finish
		var names []string
		for _, p := range panel.Best {
			names = append(names, p.Name)
		}
		if !slices.Equal(names, []string{"Eve", "Ann", "Eve"}) || !panel.Best[2].Latest || !strings.HasSuffix(panel.Note, ": 2") {
			t.Errorf("the finish shows %+v", panel)
		}
		m.Pass(time.Second)
		m.Tap(ebiten.KeyArrowDown)
		m.On("replay")
		m.Tap(ebiten.KeyEscape, ebiten.KeyEnter)

		m.Tap(ebiten.KeyEscape)
		m.Choose("ghosts")
		m.Choose("others")
		m.Choose("line")
		m.Until("both ghosts", func() bool { return len(shown(m).Ghosts) == 2 })
		if ghosts := shown(m).Ghosts; ghosts[0].Name != "Your best" || ghosts[1].Name != "Ann" || len(shown(m).Trail) == 0 {
			t.Errorf("the ghosts are %s and %s, and the line has %d points", ghosts[0].Name, ghosts[1].Name, len(shown(m).Trail))
		}
	})
}

func TestTheWholeLevelStopsTheClockUntilTheRiderMoves(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		m.On("ride")
		m.Tap(ebiten.KeyArrowUp, ebiten.KeyF5)
		clock := m.Ride(0).Clock()
		m.Pass(time.Second)
		if shown(m).Overview != 1 || m.Ride(0).Clock() != clock {
			t.Errorf("the overview is at %v, and the clock has gone from %d to %d", shown(m).Overview, clock, m.Ride(0).Clock())
		}
		m.Tap(ebiten.KeyArrowUp)
		m.Pass(time.Second)
		if shown(m).Overview != 0 || m.Ride(0).Clock() == clock {
			t.Error("a riding key has not brought the bike back")
		}
	})
}

func TestKeysChangeTheViewAndTheLevel(t *testing.T) {
	first := campaign.Levels()[0]
	apptest.Play(t, app.Options{Level: first}, func(m *apptest.Machine) {
		m.On("ride")
		m.Tap(ebiten.KeyMinus, ebiten.KeyMinus, ebiten.KeyEqual, ebiten.KeyF9)
		if video := m.Saved().Video; video.Zoom != 90 || !video.Outlines {
			t.Errorf("the settings are %+v", video)
		}
		on := func(id string) {
			m.Until(id, func() bool { return m.Screen() == "ride" && m.FreeRide().Level.Loaded.ID == id })
		}
		m.Tap(ebiten.KeyPageUp)
		on(campaign.Levels()[1])
		m.Tap(ebiten.KeyPageDown)
		on(first)

		m.App.Prefs.Change(func(g *config.Game) { g.Seat1.Keys.Drive = "PageUp" })
		m.Tap(ebiten.KeyPageUp)
		m.Pass(time.Second)
		if m.FreeRide().Level.Loaded.ID != first || !m.Ride(0).Started {
			t.Error("a key that the player drives with has changed the level")
		}
	})
}

func TestTheGuardTakesOnlyAHeldKey(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		m.On("ride")
		m.Tap(ebiten.KeyF6, ebiten.KeyArrowUp, ebiten.KeyEnter, ebiten.KeyPageUp)
		m.Pass(2 * time.Second)
		if m.Screen() != "ride" || !m.Ride(0).Started {
			t.Fatal("a slip of the finger has ended the try")
		}
		m.Hold(ebiten.KeyEnter, true)
		m.Until("the restart", func() bool { return !m.Ride(0).Started })
	})
}

func TestPracticeRewindsACrashAndSetsNoTime(t *testing.T) {
	level := apptest.LevelFile(t, worldtest.Entity("spike", "Wrecker", 6, 0.5)+worldtest.Entity("end", "EndOfLevel", -5, 0.5))
	apptest.Play(t, app.Options{Level: level}, func(m *apptest.Machine) {
		m.On("ride")
		m.Tap(ebiten.KeyF7)
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the crash", m.Ride(0).Down)
		m.Hold(ebiten.KeyArrowUp, false)
		m.Hold(ebiten.KeyBackspace, true)
		m.Until("the start", func() bool { return m.Ride(0).Clock() < 5 })
		m.Hold(ebiten.KeyBackspace, false)
		m.Tap(ebiten.KeySpace)
		m.Finish()
		m.Pass(time.Second)
		if times, replays := m.Book("Ann").Levels(), m.App.Records.Archive().List(""); len(times)+len(replays) > 0 {
			t.Errorf("practice has left the times %v and the replays %v", times, replays)
		}
	})
}
