package freeride_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/activity/freeride"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/records"
	"berm/e2e/testkit"
	"berm/game/worldtest"
)

func TestRetryKeySparesThoseStillRiding(t *testing.T) {
	level := apptest.LevelFile(t, worldtest.Entity("flag", "Checkpoint", 4, 0.5)+worldtest.Entity("spike", "Wrecker", 9, 0.5))
	apptest.Play(t, app.Options{Level: level, Players: 2}, func(m *apptest.Machine) {
		m.On("ride")
		m.Tap(ebiten.KeyQ)
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("a crash", m.Ride(0).Down)
		m.Hold(ebiten.KeyArrowUp, false)
		m.Pass(time.Second)
		other := m.Ride(1).Clock()

		m.Hold(ebiten.KeyEnter, true)
		m.Pass(freeride.HoldToRestart / 2)
		if m.Ride(0).Down() || m.X() < 3 {
			t.Errorf("a press left the bike at %.1f, not at the checkpoint", m.X())
		}
		m.Pass(freeride.HoldToRestart)
		if m.X() > 1 {
			t.Errorf("holding the key left the bike at %.1f, not at the start", m.X())
		}
		if now := m.Ride(1).Clock(); now <= other {
			t.Errorf("the other seat's clock went from %d to %d", other, now)
		}
	})
}

func TestFinishIsKeptAndBecomesTheGhost(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint()), Name: "Zoë"}, func(m *apptest.Machine) {
		m.On("ride")
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the finish", m.Ride(0).Finished)
		ticks := m.Ride(0).Clock()
		m.Tap(ebiten.KeyEnter)
		best, _ := m.Book("Zoë").Best(m.FreeRide().Level.Loaded.Track.Ref)
		if ghost := m.Ride(0).Ghost; best != ticks || ghost == nil || ghost.Time != ticks || len(m.App.Records.Archive().List("")) != 1 {
			t.Errorf("after a finish in %d the best is %d and the ghost %v", ticks, best, ghost)
		}
	})
}

func TestEditedLevelIsReloadedAndABrokenOneIsNot(t *testing.T) {
	level := apptest.LevelFile(t, apptest.Sprint())
	apptest.Play(t, app.Options{Level: level}, func(m *apptest.Machine) {
		m.On("ride")
		testkit.Write(t, level, "<level")
		m.Pass(2 * freeride.ReloadEvery)
		if m.Screen() != "ride" || m.Ride(0).Down() {
			t.Fatal("a broken file ended the ride")
		}
		testkit.Write(t, level, string(worldtest.Level("test", apptest.Sprint()+worldtest.Entity("berry", "Strawberry", 20, 0.5))))
		m.Until("the new strawberry", func() bool { return m.App.Runner.Frame.Targets[0].Scene.Strawberries == 1 })
	})
}

func TestLosingTheFocusPausesARide(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		m.On("ride")
		m.Devices.Focused = false
		m.On("pause")
	})
}

func TestLevelThatCannotStartSaysSo(t *testing.T) {
	apptest.Play(t, app.Options{
		Level: apptest.LevelFile(t, `<script>function OnLoad() error("no") end</script>`),
	}, func(m *apptest.Machine) {
		m.On("ride")
		m.Tap(ebiten.KeyArrowUp, ebiten.KeyEnter, ebiten.KeySpace, ebiten.KeyArrowUp)
		if banner := m.App.Runner.Frame.Targets[0].Display.Banner; banner.Title != "This level has stopped" {
			t.Errorf("the banner is %+v", banner)
		}
		m.Tap(ebiten.KeyEscape)
		m.Choose("main-menu")
		m.On("title")
	})
}

func TestATryBelongsToWhoeverBeganIt(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		m.On("ride")
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("a metre", func() bool { return m.X() > 1 })
		m.Hold(ebiten.KeyArrowUp, false)
		m.App.Seats.Sit(0, m.App.Seats.Save(records.Profile{Name: "Eve"}))
		m.Frame()
		if m.X() > 0.5 {
			t.Error("Eve rides on where Ann left off")
		}
		m.Finish()
		if len(m.Times("Eve")) != 1 || len(m.Times("Ann")) != 0 {
			t.Errorf("Eve has %q, and Ann %q", m.Times("Eve"), m.Times("Ann"))
		}
	})
}
