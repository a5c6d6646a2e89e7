package boards_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/explain"
	"berm/e2e/testkit"
	"berm/game/profile"
	"berm/game/run"
	"berm/game/worldtest"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/ui/locale"

	stored "berm/netcode/server/boards"
	"berm/ui/hud"
	"berm/ui/screen"
	"berm/ui/widget"
)

// homeWithLevel returns an installation that has the level "test", with its finish so many metres from the start.
func homeWithLevel(t *testing.T, metres float64) app.Options {
	home := apptest.NewHome(t, apptest.Named)
	testkit.Write(t, filepath.Join(home.Levels(), "test.lvl"), worldtest.Level("test", worldtest.Entity("end", "EndOfLevel", metres, 0.5)))
	return app.Options{Dirs: home}
}

// finish rides the first seat to the finish after dawdling at the start, and returns the panel once the server has judged that.
func finish(m *apptest.Machine, dawdling time.Duration) hud.FinishBoard {
	m.On("ride")
	if m.Ride(0).Down() {
		m.Tap(ebiten.KeyEnter)
	}
	verdicts := m.Logged("msg=verdict")
	m.Hold(ebiten.KeyArrowDown, dawdling > 0)
	m.Pass(dawdling)
	m.Hold(ebiten.KeyArrowDown, false)
	m.Finish()
	m.Until("the verdict", func() bool { return m.Logged("msg=verdict") > verdicts })
	m.Pass(time.Second)
	return panel(m)
}

func panel(m *apptest.Machine) hud.FinishBoard {
	return m.App.Runner.Frame.Targets[0].Display.Banner.Finish.Board
}

func ride(m *apptest.Machine) { m.App.Ride(m.App.Loader.ByID("test"), nil) }

func ridesAgainst(m *apptest.Machine, name string) {
	m.Until("the ghost of "+name, func() bool { return m.Screen() == "ride" && m.Ride(0).Ghost != nil && m.Ride(0).Ghost.Player == name })
}

func TestTwoPlayersTradeARecordAndRideAgainstEachOther(t *testing.T) {
	apptest.Play(t, homeWithLevel(t, 5), func(ann *apptest.Machine) {
		address := ann.Host().Address
		ride(ann)
		if got := finish(ann, 2*time.Second); got.Text != "A new record on this server!" {
			t.Errorf("the first finish shows %+v", got)
		}
		bob := ann.Neighbour("Bob", app.Options{Join: address})
		got := finish(bob, 3*time.Second)
		if !strings.HasPrefix(got.Text, "You are number 2 of 2 on this server, 1.0") || len(got.Places) != 2 ||
			got.Places[0].Name != "Ann" || !got.Places[1].Latest {
			t.Errorf("a slower finish shows %+v", got)
		}
		bob.Tap(ebiten.KeyEscape)
		bob.Choose("board")
		bob.Choose("chase")
		ridesAgainst(bob, "Ann")
		notices := ann.Logged("record")
		if got := finish(bob, 0); got.Places[0].Name != "Bob" || ann.Logged("record") == notices {
			t.Errorf("a quicker finish shows %+v, or Ann was not told", got)
		}

		ann.App.Window.Return(ann.App.Browser().Screen)
		ann.App.Browser().OpenPage("test")
		ann.Choose("entry.1")
		ann.Choose("watch")
		ann.On("replay")
		ann.Logs(`msg="entry fetched" name=Bob`)
	})
}

func TestARefusalIsShownWithItsReason(t *testing.T) {
	apptest.Play(t, homeWithLevel(t, 5), func(ann *apptest.Machine) {
		options := homeWithLevel(t, 4)
		options.Join, options.Level = ann.Host().Address, "test"
		if got := finish(ann.Neighbour("Bob", options),
			0); got.Text != explain.Ruling(locale.English(), action.RunOtherVersion) || got.Places != nil {
			t.Errorf("a run on another version shows %+v", got)
		}
	})
}

func TestAFinishWaitsForTheConnection(t *testing.T) {
	apptest.Play(t, homeWithLevel(t, 5), func(ann *apptest.Machine) {
		server, options := ann.Host(), homeWithLevel(t, 5)
		options.Join, options.Level = server.Address, "test"
		bob := ann.Neighbour("Bob", options)
		bob.On("ride")
		server.Cut()
		bob.Finish()
		server.Restore()
		bob.Until("the entry", func() bool { return len(panel(bob).Places) == 1 })
	})
}

// withBestRun starts Bob's machine, and leaves him on the title with a best run that he has ridden alone.
func withBestRun(t *testing.T, ann *apptest.Machine) *apptest.Machine {
	bob := ann.Neighbour("Bob", homeWithLevel(t, 5))
	ride(bob)
	bob.Finish()
	bob.Pass(time.Second)
	bob.App.Window.ReturnToFirst()
	return bob
}

func TestBestRunsAreSentOnlyAfterOneQuestion(t *testing.T) {
	const sent = "that are now on the boards: 1"
	for answer, want := range map[widget.ID]int{"send": 1, "keep": 0} {
		apptest.Play(t, homeWithLevel(t, 5), func(ann *apptest.Machine) {
			address, bob := ann.Host().Address, withBestRun(t, ann)
			bob.Join(address)
			bob.On("best-runs")
			bob.Pass(time.Second)
			bob.Choose(answer)
			bob.Pass(2 * time.Second)
			if got := bob.Logged(sent); got != want {
				t.Errorf("after %q, runs were sent %d times", answer, got)
			}
			bob.App.Window.ReturnToFirst()

			again := ann.Neighbour("Bob", app.Options{Dirs: bob.Dirs})
			again.Join(address)
			again.Pass(3 * time.Second)
			if again.Screen() != "game" || again.Logged(sent) > 0 {
				t.Errorf("after %q, joining again leads to %q, or sends the run", answer, again.Screen())
			}
		})
	}
}

func TestFlagsAskNothingAndTheRunsCanBeSentLater(t *testing.T) {
	apptest.Play(t, homeWithLevel(t, 5), func(ann *apptest.Machine) {
		bob := ann.Neighbour("Bob", app.Options{Dirs: withBestRun(t, ann).Dirs, Join: ann.Host().Address, Level: "test"})
		bob.On("ride")
		bob.App.Window.Return(bob.App.Online.Overview())
		bob.Pass(2 * time.Second)
		bob.Choose("boards")
		bob.Choose("best-runs")
		bob.Logs("that are now on the boards: 1")
		if bob.Logged("name=best-runs") > 0 {
			t.Error("a question was put")
		}
	})
}

func TestALevelIsOfferedWithItsRunAndThenListedAndFetched(t *testing.T) {
	apptest.Play(t, app.Options{}, func(ann *apptest.Machine) {
		options := homeWithLevel(t, 5)
		options.Join, options.Level = ann.Host().Address, "test"
		bob := ann.Neighbour("Bob", options)
		bob.On("ride")
		bob.App.Window.Return(bob.App.Browser().Screen)
		bob.Until("the level", func() bool { return bob.App.Levels.Index.Level("test") != nil })
		bob.App.Browser().OpenPage("test")
		bob.Choose("edit")
		offer := func() {
			bob.On("editor")
			bob.Tap(ebiten.KeyEscape)
			bob.Choose("offer")
		}
		offer()
		bob.Logs("Finish it first")
		bob.Choose("ok")

		bob.Tap(ebiten.KeyF5)
		bob.On("test-ride")
		bob.Hold(ebiten.KeyArrowUp, true)
		bob.Logs("finished=true")
		bob.Hold(ebiten.KeyArrowUp, false)
		bob.Tap(ebiten.KeyEscape)
		offer()
		bob.Choose("confirm")
		bob.Logs("Your level is with the server")
		ann.App.Online.Game.Command("accept 1")
		bob.Logs("This server has a new level")
		ann.App.Online.Game.Command("week test")
		bob.Logs("The level of the week is now")

		cy := ann.Neighbour("Cy", app.Options{})
		cy.Join(options.Join)
		cy.On("game")
		cy.Choose("week")
		cy.On("board")
		cy.Tap(ebiten.KeyEscape)
		cy.Choose("ride")
		cy.Choose("server-levels")
		cy.Pass(time.Second)
		cy.Choose(screen.LeaderboardID)
		cy.On("board")
		cy.Choose("ride")
		if got := finish(cy, time.Second); len(got.Places) == 0 {
			t.Errorf("a finish on the fetched level shows %+v", got)
		}
	})
}

func TestARacesFinishIsMarkedLiveAndCanBeRiddenAgainst(t *testing.T) {
	options := homeWithLevel(t, 5)
	options.Host, options.Race, options.Level = true, true, "test"
	apptest.Play(t, options, func(ann *apptest.Machine) {
		ann.In(action.Racing)
		ann.Hold(ebiten.KeyArrowUp, true)
		ann.Logs("msg=verdict name=Ann ruling=0 place=1")
		ann.Hold(ebiten.KeyArrowUp, false)

		bob := ann.Neighbour("Bob", app.Options{
			Join: ann.App.Online.Game.Hosted.Address(locale.English()), Level: apptest.LevelFile(t, apptest.Sprint()),
		})
		got := finish(bob, time.Second)
		if len(got.Places) != 2 || !got.Places[0].Live || got.Places[1].Live {
			t.Errorf("after a race and a free ride, the panel shows %+v", got)
		}
		bob.Tap(ebiten.KeyEscape)
		bob.Choose("board")
		bob.Choose("chase")
		ridesAgainst(bob, "Ann")
	})
}

func TestAHostedGameKeepsItsBoardsOverARestart(t *testing.T) {
	home := homeWithLevel(t, 5)
	apptest.Play(t, home, func(ann *apptest.Machine) {
		ann.Host()
		ride(ann)
		finish(ann, 0)
	})
	apptest.Play(t, home, func(ann *apptest.Machine) {
		bob := homeWithLevel(t, 5)
		bob.Join, bob.Level = ann.Host().Address, "test"
		if got := finish(ann.Neighbour("Bob", bob), time.Second); len(got.Places) != 2 || got.Places[0].Name != "Ann" {
			t.Errorf("after the restart, a slower finish shows %+v", got)
		}
		ride(ann)
		if got := finish(ann, time.Second); len(got.Places) != 2 || got.Places[0].Name != "Ann" {
			t.Errorf("the host is no longer the same player: %+v", got)
		}
	})
}

func TestABoardHasMorePagesPastAHundredEntries(t *testing.T) {
	apptest.Play(t, homeWithLevel(t, 2), func(ann *apptest.Machine) {
		store := ann.Host().Game.Boards
		track := testkit.Must(ann.App.Levels.Collection().Library.Load(context.Background(), "test")).Track
		r := run.New(track, 0, nil)
		r.Holds = run.Holds{{Input: run.Input{Drive: run.Full}, Ticks: 500}}
		for i := range action.MaxRows + 3 {
			who := stored.Rider{Key: identity.Fingerprint{1}, Profile: profile.NewID(), Name: fmt.Sprint("R", i+1)}
			store.Submit(context.Background(), who, testkit.Must(r.Encode()))
		}
		ride(ann)
		finish(ann, time.Second)
		ann.Tap(ebiten.KeyEscape)
		ann.Choose("board")
		ann.Logs(`"rows shown" count=100`)
		ann.Choose("lower")
		ann.Logs(`"rows shown" count=4`)
		ann.Choose(screen.LeaderboardID)
		ann.Choose("watch")
		ann.Logs(`msg="entry fetched" name=R101`)
	})
}
