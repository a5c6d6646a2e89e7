package app

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/client/window"
	"berm/config"
	"berm/netcode/session"
)

func TestSteeringDoesNotRunOnIntoAMenu(t *testing.T) {
	play(t, Options{Level: levelFile(t, "")}, func(g *table) {
		g.on("ride")
		g.hold(ebiten.KeyArrowUp, true)
		g.hold(ebiten.KeyArrowRight, true)
		g.pad(0).Travel[input.StickDown] = 1
		g.frame()
		g.tap(ebiten.KeyEscape)
		if g.pass(time.Second); g.Top().Focus.ID() != "resume" {
			t.Errorf("held keys have moved the focus to %q", g.Top().Focus.ID())
		}
		if g.tap(ebiten.KeyEscape); g.Top().Name != "ride" || g.seats.Input.Controls(0).Drive != 1 {
			t.Errorf("on the screen %s the held throttle gives %v", g.Top().Name, g.seats.Input.Controls(0))
		}
	})
}

func TestMenusWorkWhateverIsBoundToEnter(t *testing.T) {
	play(t, Options{Level: levelFile(t, "")}, func(g *table) {
		g.on("ride")
		g.prefs.Change(func(s *config.Game) { s.Keys.Pause, s.Seat2.Keys.Turn = "Enter", "Enter" })
		g.tap(ebiten.KeyEnter)
		g.on("pause")
		if g.tap(ebiten.KeyEnter); g.Top().Name != "ride" || len(g.seats.Input.Taken()) != 1 {
			t.Fatalf("Resume led to the screen %s, with the seats %v", g.Top().Name, g.seats.Input.Taken())
		}
		if g.tap(ebiten.KeyEnter, ebiten.KeyA); len(g.seats.Input.Taken()) != 2 {
			t.Error("the second seat has no key to join by")
		}
	})
}

func TestTwoKeysInOneFrameCloseOneScreen(t *testing.T) {
	play(t, Options{}, func(g *table) {
		g.Tell("News", "Nothing")
		g.frame()
		g.hold(ebiten.KeyEnter, true)
		g.tap(ebiten.KeyEscape)
		g.on("title")
	})
}

func TestLosingTheFocusPausesARide(t *testing.T) {
	play(t, Options{Level: levelFile(t, "")}, func(g *table) {
		g.on("ride")
		g.devices.Focused = false
		g.on("pause")
	})
}

func TestChatLeavesTheGamepadsToTheBikesAndTakesTheKeyboard(t *testing.T) {
	play(t, Options{Level: levelFile(t, ""), Players: 1}, func(g *table) {
		g.on("ride")
		course := g.rider(0).course
		g.goOnline()
		g.press(0, start)
		g.ride(course.Loaded.Load, nil)
		g.on("ride")
		g.hold(ebiten.KeyControl, true)
		g.tap(ebiten.KeyC)
		g.hold(ebiten.KeyControl, false)
		g.on("chat")
		g.press(0, yes, no, input.ButtonRT)
		g.tap(ebiten.KeyTab, ebiten.KeyArrowDown, ebiten.KeyArrowUp) // into the list of players
		if g.Top().Name != "chat" || g.rider(0).run.Started || !g.rider(1).run.Started {
			t.Errorf("on the screen %s the keyboard's bike has started: %v, and the gamepad's: %v", g.Top().Name, g.rider(0).run.Started, g.rider(1).run.Started)
		}
	})
}

func TestTheFrameAfterTheChatTakesKeys(t *testing.T) {
	play(t, Options{Level: levelFile(t, "")}, func(g *table) {
		o := g.rideOnline()
		o.openChat()
		g.pass(time.Second)
		g.hold(ebiten.KeyEnter, true)
		g.on("ride")
		g.tap(ebiten.KeyEscape)
		g.on("pause")
	})
}

func TestLostConnectionIsNotAnsweredByARetry(t *testing.T) {
	play(t, Options{Level: levelFile(t, "")}, func(g *table) {
		o := g.rideOnline()
		o.explainFailure(session.ErrKeyChanged)
		if g.tap(ebiten.KeyArrowRight, ebiten.KeyEnter); g.Top().Name != "failure" {
			t.Fatal("leaning and retrying have trusted a changed key")
		}
		g.pass(time.Second)
		g.choose("leave")
		g.on("title")
	})
}

func TestOnScreenKeysCloseWithTheirField(t *testing.T) {
	play(t, Options{}, func(g *table) {
		asked := g.Ask(window.Question{Title: "Name"}, nil)
		g.frame()
		g.press(0, yes)
		g.Remove(asked)
		g.frame()
		g.press(0, yes)
		g.on("levels")
	})
}

// rideOnline takes the ride that the game starts with to a server.
func (g *table) rideOnline() *online {
	g.on("ride")
	course, o := g.rider(0).course, g.goOnline()
	g.ride(course.Loaded.Load, nil)
	g.on("ride")
	return o
}
