package app

import (
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/input"
	"berm/e2e/testkit"
	"berm/game/worldtest"
)

const (
	yes, no, mark, start = input.ButtonA, input.ButtonB, input.ButtonX, input.ButtonStart
	down, right          = input.ButtonDown, input.ButtonRight
)

func sprint() string { return worldtest.Entity("end", "EndOfLevel", 5, 0.5) }

func TestTwoPressesOfAGamepadRide(t *testing.T) {
	play(t, Options{}, func(g *table) {
		g.press(7, yes, yes)
		g.on("ride")
		if g.seats.Input.Device(0) != input.Gamepad || g.rider(0).course.Loaded.ID != campaign.Levels()[0] {
			t.Fatalf("seat 1 has device %d, on %s", g.seats.Input.Device(0), g.rider(0).course.Loaded.ID)
		}
		from := g.x()
		g.pad(7).Travel[input.ButtonRT] = 0.6
		if g.pass(2 * time.Second); g.x() < from+1 {
			t.Error("the trigger does not drive")
		}
	})
}

func TestGamepadAloneWorksTheMenus(t *testing.T) {
	play(t, Options{Level: levelFile(t, sprint())}, func(g *table) {
		g.on("ride")
		g.hold(ebiten.KeyArrowUp, true)
		g.until("the finish", g.rider(0).finished)
		g.hold(ebiten.KeyArrowUp, false)

		g.press(0, start)
		g.on("pause")
		g.press(0, down, yes, mark, no) // choose a level, mark it and leave
		g.on("title")
		if favourites := g.saved().Levels.Favourites; !slices.Equal(favourites, []string{"test"}) {
			t.Errorf("the favourites are %v", favourites)
		}

		g.press(0, down, down, yes, yes)
		g.on("replay")
		g.press(0, no, no, right, yes, down, yes)
		g.on("profile")
		g.press(0, yes, down, yes, down, down, down, right, right, right, right, right, yes, yes) // Q on the on-screen keys, Done, the colours
		g.on("settings")
		g.press(0, input.ButtonRB, down, down, right, yes)
		g.on("rebind")
		g.press(0, input.ButtonRB)
		g.on("settings")
		if seat := g.saved().Seat1; seat.Name != "q" || seat.Pad.Drive != "RB" {
			t.Errorf("seat 1 is saved as %+v", seat)
		}
	})
}

func TestUnpluggedGamepadKeepsItsSeatAndNoOther(t *testing.T) {
	play(t, Options{}, func(g *table) {
		g.press(1, start)
		g.press(2, start, yes, yes)
		g.on("ride")
		g.devices.Pads = g.devices.Pads[1:]
		if g.frame(); g.seats.Input.Device(0) != input.Unplugged || g.seats.Input.Device(1) != input.Gamepad || len(g.stage.Frame.Targets) != 2 {
			t.Fatalf("the seats have devices %d and %d", g.seats.Input.Device(0), g.seats.Input.Device(1))
		}
		if g.press(3, start); g.seats.Input.Device(0) != input.Gamepad || g.Top().Name != "ride" {
			t.Errorf("after a press seat 1 has device %d, on the screen %s", g.seats.Input.Device(0), g.Top().Name)
		}
	})
}

func TestRetryKeySparesThoseStillRiding(t *testing.T) {
	level := levelFile(t, worldtest.Entity("flag", "Checkpoint", 4, 0.5)+worldtest.Entity("spike", "Wrecker", 9, 0.5))
	play(t, Options{Level: level, Players: 2}, func(g *table) {
		g.on("ride")
		g.tap(ebiten.KeyQ)
		g.hold(ebiten.KeyArrowUp, true)
		g.until("a crash", g.rider(0).run.Down)
		g.hold(ebiten.KeyArrowUp, false)
		g.pass(time.Second)
		other := g.rider(1).run.Clock()

		g.hold(ebiten.KeyEnter, true)
		if g.pass(holdToRestart / 2); g.rider(0).run.Down() || g.x() < 3 {
			t.Errorf("a press left the bike at %.1f, not at the checkpoint", g.x())
		}
		if g.pass(holdToRestart); g.x() > 1 {
			t.Errorf("holding the key left the bike at %.1f, not at the start", g.x())
		}
		if now := g.rider(1).run.Clock(); now <= other {
			t.Errorf("the other seat's clock went from %d to %d", other, now)
		}
	})
}

func TestFinishIsKeptAndBecomesTheGhost(t *testing.T) {
	play(t, Options{Level: levelFile(t, sprint()), Name: "Zoë"}, func(g *table) {
		g.on("ride")
		g.hold(ebiten.KeyArrowUp, true)
		g.until("the finish", g.rider(0).finished)
		ticks := g.rider(0).run.Clock()
		g.tap(ebiten.KeyEnter)
		best, _ := g.book("Zoë").Best(g.rider(0).course.Loaded.Track.Ref)
		if ghost := g.rider(0).run.Ghost; best != ticks || ghost == nil || ghost.Time != ticks || len(g.records.Archive().List("")) != 1 {
			t.Errorf("after a finish in %d the best is %d and the ghost %v", ticks, best, ghost)
		}
	})
}

func TestEditedLevelIsReloadedAndABrokenOneIsNot(t *testing.T) {
	level := levelFile(t, sprint())
	play(t, Options{Level: level}, func(g *table) {
		g.on("ride")
		testkit.Write(t, level, "<level")
		if g.pass(2 * watchEvery); g.Top().Name != "ride" || g.rider(0).run.Down() {
			t.Fatal("a broken file ended the ride")
		}
		testkit.Write(t, level, string(worldtest.Level("test", sprint()+worldtest.Entity("berry", "Strawberry", 20, 0.5))))
		g.until("the new strawberry", func() bool { return g.stage.Frame.Targets[0].Scene.Strawberries == 1 })
	})
}

func TestLosingTheFocusReleasesKeys(t *testing.T) {
	play(t, Options{Level: levelFile(t, "")}, func(g *table) {
		g.on("ride")
		g.hold(ebiten.KeyArrowUp, true)
		g.frame()
		g.devices.Focused = false
		if g.frame(); g.seats.Input.Controls(0).Drive != 0 {
			t.Error("the throttle is still open")
		}
	})
}

func TestLevelThatCannotStartSaysSo(t *testing.T) {
	play(t, Options{Level: levelFile(t, `<script>function OnLoad() error("no") end</script>`)}, func(g *table) {
		g.on("ride")
		g.tap(ebiten.KeyArrowUp, ebiten.KeyEnter, ebiten.KeySpace, ebiten.KeyArrowUp)
		if banner := g.stage.Frame.Targets[0].Display.Banner; banner.Title != "This level has stopped" {
			t.Errorf("the banner is %+v", banner)
		}
		g.tap(ebiten.KeyEscape)
		g.choose("main-menu")
		g.on("title")
	})
}
