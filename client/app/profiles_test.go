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
	"berm/client/input"
	"berm/e2e/testkit"
)

func names(m *apptest.Machine) (names []string) {
	for _, seat := range m.App.Seats.Input.Taken() {
		names = append(names, m.App.Seats.Name(seat))
	}
	return names
}

func TestFirstStartAsksForANameAndColoursOnce(t *testing.T) {
	home := apptest.NewHome(t, "")
	before := testkit.Must(os.ReadFile(filepath.Join(home.Data, "berm.toml")))
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) {
		m.On("profile")
		m.Enter(" ")
		m.On("profile")
		m.Enter("Zoë")
		m.Tap(ebiten.KeyArrowRight, ebiten.KeyArrowRight, ebiten.KeyEnter)
		m.On("title")
	})
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) {
		if player := m.App.Seats.FirstPlayer(); m.Screen() != "title" || player.Name != "Zoë" || player.Livery != 3 ||
			len(m.App.Seats.Profiles.All()) != 1 {
			t.Errorf("the second start is on the screen %s, with %+v", m.Screen(), m.App.Seats.Profiles.All())
		}
	})
	if after := testkit.Must(os.ReadFile(filepath.Join(home.Data, "berm.toml"))); !slices.Equal(before, after) {
		t.Errorf("the settings have become %s", after)
	}
}

func TestFlagsAskNothingAndEverySeatIsSomebody(t *testing.T) {
	home := apptest.NewHome(t, "")
	var first []string
	apptest.Play(t, app.Options{Dirs: home, Level: apptest.LevelFile(t, apptest.Sprint()), Players: 4}, func(m *apptest.Machine) {
		m.On("ride")
		first = names(m)
	})
	if len(slices.Compact(slices.Sorted(slices.Values(first)))) != 4 || slices.Contains(first, "Player 1") {
		t.Errorf("the seats are called %q", first)
	}
	apptest.Play(t, app.Options{
		Dirs: home, Level: apptest.LevelFile(t, apptest.Sprint()), Players: 4, Name: strings.ToUpper(first[1]),
	}, func(m *apptest.Machine) {
		m.On("ride")
		if names := names(m); names[0] != first[1] || names[1] == first[1] || !slices.Equal(names[2:], first[2:]) {
			t.Errorf("after %q the seats are called %q", first, names)
		}
	})
}

func TestTimesFollowThePlayerThroughANewNameAndSeat(t *testing.T) {
	home, level := apptest.NewHome(t, apptest.Named), apptest.LevelFile(t, apptest.Sprint())
	apptest.Play(t, app.Options{Dirs: home, Level: level}, func(m *apptest.Machine) {
		m.Finish()
		m.App.Window.ReturnToFirst()
		m.Tap(ebiten.KeyDigit1)
		m.Choose("edit-profile")
		m.Enter("Anna")
		m.Tap(ebiten.KeyEnter, ebiten.KeyW, ebiten.KeyDigit2, ebiten.KeyHome, ebiten.KeyEnter)
		if names := names(m); !slices.Equal(names, []string{"Bob", "Anna"}) {
			t.Errorf("the seats are %q", names)
		}
	})
	apptest.Play(t, app.Options{Dirs: home, Players: 2}, func(m *apptest.Machine) {
		if names := names(m); !slices.Equal(names, []string{"Bob", "Anna"}) || len(m.Times("Anna")) != 1 || len(m.Times("Bob")) != 0 {
			t.Errorf("the seats are %q, with the times %q and %q", names, m.Times("Bob"), m.Times("Anna"))
		}
	})
}

func TestGamepadSeatsAGuestWhoseTimesAreNotKept(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		m.On("ride")
		m.App.Seats.Input.Toggle(0)
		m.App.Window.ReturnToFirst()
		m.Press(0, start, input.PadChoose, right, yes)
		m.App.Ride(m.App.Loader.ByID("test"), nil)
		m.Finish()
		if _, err := os.Stat(filepath.Join(m.Dirs.Data, "records")); !m.App.Seats.Player(0).Guest || err == nil ||
			len(m.App.Seats.Profiles.All()) != 1 {
			t.Errorf("%+v rode, and the profiles are %+v", m.App.Seats.Player(0), m.App.Seats.Profiles.All())
		}
	})
}

func TestNeighboursNeverShareANameOrColours(t *testing.T) {
	apptest.Play(t, app.Options{
		Dirs: apptest.NewHome(t, apptest.Named+"seat1.livery = 5\nseat2.livery = 5\n"), Players: 2,
	}, func(m *apptest.Machine) {
		if m.App.Seats.Livery(0).Number() != 5 || m.App.Seats.Livery(1) == m.App.Seats.Livery(0) {
			t.Errorf("the seats wear %d and %d", m.App.Seats.Livery(0), m.App.Seats.Livery(1))
		}
		m.App.Players.Edit(m.App.Seats.Player(1))
		m.Enter("aNN")
		m.Tap(ebiten.KeyEnter)
		if m.Screen() != "profile" || m.App.Seats.Name(1) != "Bob" {
			t.Errorf("the second seat is called %s", m.App.Seats.Name(1))
		}
	})
}

func TestClearingATimeAndDeletingAProfile(t *testing.T) {
	home := apptest.NewHome(t, apptest.Named)
	apptest.Play(t, app.Options{Dirs: home, Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		m.Finish()
		m.Tap(ebiten.KeyEnter, ebiten.KeyEscape)
		m.Choose("best-times")
		m.Choose("time.1")
		m.Choose("confirm")
		m.App.Window.Return(m.App.Runner.Screen)
		m.Frame()
		if times := m.Times("Ann"); len(times) != 0 || m.Ride(0).Ghost != nil {
			t.Errorf("the times are %q, and the ghost is %v", times, m.Ride(0).Ghost)
		}
		m.Finish()
		m.App.Players.Edit(m.App.Seats.FirstPlayer())
		m.Choose("delete")
		m.Choose("confirm")
	})
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) {
		books, _ := os.ReadDir(filepath.Join(home.Data, "records"))
		if _, back := m.App.Seats.Profiles.Named("Ann"); back || len(books) != 0 {
			t.Errorf("the profiles are %+v, and the books %v", m.App.Seats.Profiles.All(), books)
		}
	})
}
