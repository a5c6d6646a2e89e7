package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/client/records"

	"berm/config"
	"berm/e2e/testkit"
	"berm/ui/widget"
)

func at(home string) config.Dirs { return config.Dirs{Settings: home, Data: home} }

func (g *table) enter(text string) {
	g.frame()
	g.Step(g.app, &g.devices, widget.Input{Typed: text})
	g.tap(ebiten.KeyEnter)
}

// finish rides the first seat to the finish, and returns the banner that it gets.
func (g *table) finish() string {
	g.t.Helper()
	g.on("ride")
	g.hold(ebiten.KeyArrowUp, true)
	g.until("the finish", g.rider(0).finished)
	g.hold(ebiten.KeyArrowUp, false)
	g.frame()
	return g.rider(0).outcome.Detail
}

// times returns a player's rows of "berm times", with spaces between the columns.
func (g *table) times(name string) []string {
	g.t.Helper()
	var table strings.Builder
	if err := records.WriteTimes(g.t.Context(), &table, g.book(name), g.levels.Collection().Library, false); err != nil {
		g.t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(table.String(), "\t", " ")), "\n")[1:]
}

func (g *table) names() (names []string) {
	for _, seat := range g.seats.Input.Taken() {
		names = append(names, g.seats.Name(seat))
	}
	return names
}

func TestFirstStartAsksForANameAndColoursOnce(t *testing.T) {
	home := newHome(t, "")
	before := testkit.Must(os.ReadFile(filepath.Join(home, "berm.toml")))
	play(t, Options{Dirs: at(home)}, func(g *table) {
		g.on("profile")
		g.enter(" ")
		g.on("profile")
		g.enter("Zoë")
		g.tap(ebiten.KeyArrowRight, ebiten.KeyArrowRight, ebiten.KeyEnter)
		g.on("title")
	})
	play(t, Options{Dirs: at(home)}, func(g *table) {
		if player := g.seats.FirstPlayer(); g.Top().Name != "title" || player.Name != "Zoë" || player.Livery != 3 || len(g.seats.Profiles.All()) != 1 {
			t.Errorf("the second start is on the screen %s, with %+v", g.Top().Name, g.seats.Profiles.All())
		}
	})
	if after := testkit.Must(os.ReadFile(filepath.Join(home, "berm.toml"))); !slices.Equal(before, after) {
		t.Errorf("the settings have become %s", after)
	}
}

func TestFlagsAskNothingAndEverySeatIsSomebody(t *testing.T) {
	home := newHome(t, "")
	var first []string
	play(t, Options{Dirs: at(home), Level: levelFile(t, sprint()), Players: 4}, func(g *table) {
		g.on("ride")
		first = g.names()
	})
	if len(slices.Compact(slices.Sorted(slices.Values(first)))) != 4 || slices.Contains(first, "Player 1") {
		t.Errorf("the seats are called %q", first)
	}
	play(t, Options{Dirs: at(home), Level: levelFile(t, sprint()), Players: 4, Name: strings.ToUpper(first[1])}, func(g *table) {
		g.on("ride")
		if names := g.names(); names[0] != first[1] || names[1] == first[1] || !slices.Equal(names[2:], first[2:]) {
			t.Errorf("after %q the seats are called %q", first, names)
		}
	})
}

func TestTimesFollowThePlayerThroughANewNameAndSeat(t *testing.T) {
	home, level := newHome(t, named), levelFile(t, sprint())
	play(t, Options{Dirs: at(home), Level: level}, func(g *table) {
		g.finish()
		g.Return(g.title)
		g.tap(ebiten.KeyDigit1)
		g.choose("edit-profile")
		g.enter("Anna")
		g.tap(ebiten.KeyEnter, ebiten.KeyW, ebiten.KeyDigit2, ebiten.KeyHome, ebiten.KeyEnter)
		if names := g.names(); !slices.Equal(names, []string{"Bob", "Anna"}) {
			t.Errorf("the seats are %q", names)
		}
	})
	play(t, Options{Dirs: at(home), Players: 2}, func(g *table) {
		if names := g.names(); !slices.Equal(names, []string{"Bob", "Anna"}) || len(g.times("Anna")) != 1 || len(g.times("Bob")) != 0 {
			t.Errorf("the seats are %q, with the times %q and %q", names, g.times("Bob"), g.times("Anna"))
		}
	})
}

func TestATryBelongsToWhoeverBeganIt(t *testing.T) {
	play(t, Options{Level: levelFile(t, sprint())}, func(g *table) {
		g.on("ride")
		g.hold(ebiten.KeyArrowUp, true)
		g.until("a metre", func() bool { return g.x() > 1 })
		g.hold(ebiten.KeyArrowUp, false)
		g.seats.Sit(0, g.seats.Save(records.Profile{Name: "Eve"}))
		g.frame()
		if g.x() > 0.5 {
			t.Error("Eve rides on where Ann left off")
		}
		g.finish()
		if len(g.times("Eve")) != 1 || len(g.times("Ann")) != 0 {
			t.Errorf("Eve has %q, and Ann %q", g.times("Eve"), g.times("Ann"))
		}
	})
}

func TestGamepadSeatsAGuestWhoseTimesAreNotKept(t *testing.T) {
	play(t, Options{Level: levelFile(t, sprint())}, func(g *table) {
		g.on("ride")
		g.seats.Input.Toggle(0)
		g.Return(g.title)
		g.press(0, start, input.PadChoose, right, yes)
		g.ride(g.levelCalled("test"), nil)
		g.finish()
		if _, err := os.Stat(filepath.Join(g.home, "records")); !g.seats.Player(0).Guest || err == nil || len(g.seats.Profiles.All()) != 1 {
			t.Errorf("%+v rode, and the profiles are %+v", g.seats.Player(0), g.seats.Profiles.All())
		}
	})
}

func TestNeighboursNeverShareANameOrColours(t *testing.T) {
	play(t, Options{Dirs: at(newHome(t, named+"seat1.livery = 5\nseat2.livery = 5\n")), Players: 2}, func(g *table) {
		if g.seats.Livery(0).Number() != 5 || g.seats.Livery(1) == g.seats.Livery(0) {
			t.Errorf("the seats wear %d and %d", g.seats.Livery(0), g.seats.Livery(1))
		}
		g.profiles.Edit(g.seats.Player(1))
		g.enter("aNN")
		g.tap(ebiten.KeyEnter)
		if g.Top().Name != "profile" || g.seats.Name(1) != "Bob" {
			t.Errorf("the second seat is called %s", g.seats.Name(1))
		}
	})
}

func TestClearingATimeAndDeletingAProfile(t *testing.T) {
	home := newHome(t, named)
	play(t, Options{Dirs: at(home), Level: levelFile(t, sprint())}, func(g *table) {
		g.finish()
		g.tap(ebiten.KeyEnter, ebiten.KeyEscape)
		g.choose("best-times")
		g.choose("time.1")
		g.choose("confirm")
		g.Return(g.stage.Owner)
		g.frame()
		if times := g.times("Ann"); len(times) != 0 || g.rider(0).run.Ghost != nil {
			t.Errorf("the times are %q, and the ghost is %v", times, g.rider(0).run.Ghost)
		}
		g.finish()
		g.profiles.Edit(g.seats.FirstPlayer())
		g.choose("delete")
		g.choose("confirm")
	})
	play(t, Options{Dirs: at(home)}, func(g *table) {
		books, _ := os.ReadDir(filepath.Join(home, "records"))
		if _, back := g.seats.Profiles.Named("Ann"); back || len(books) != 0 {
			t.Errorf("the profiles are %+v, and the books %v", g.seats.Profiles.All(), books)
		}
	})
}
