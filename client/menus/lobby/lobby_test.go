package lobby_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/e2e/testkit"
	"berm/netcode/protocol/action"
)

func TestEachSeatVotesWithItsOwnKeysOrPad(t *testing.T) {
	apptest.Play(t, app.Options{Race: true, Players: 2}, func(m *apptest.Machine) {
		r := m.Race()
		m.Press(0, input.ButtonStart)
		m.Choose("vote")
		m.Until("the ballot", func() bool { return len(r.Candidates) == 4 })
		m.TabTo("rounds")
		m.Tap(ebiten.KeyArrowRight)
		if r.Votes[0] != "" {
			t.Errorf("changing a setting voted for %s", r.Votes[0])
		}
		m.TabTo("start")
		m.Tap(ebiten.KeyArrowRight, ebiten.KeyArrowRight, ebiten.KeyZ)
		m.Press(0, input.StickLeft)
		m.Pass(time.Second)
		var counted, backed []int
		for _, candidate := range r.Candidates {
			counted = append(counted, candidate.Votes)
		}
		for _, e := range r.Entrants {
			if e.Own {
				backed = append(backed, e.Vote)
			}
		}
		if !slices.Equal(counted, []int{0, 1, 0, 2}) || !slices.Equal(backed, []int{2, 4, 4}) || m.Focus() != "start" {
			t.Fatalf("the votes are %v, the seats back %v, and the focus is on %q", counted, backed, m.Focus())
		}
		favourite := r.Candidates[3].Level
		m.Tap(ebiten.KeyEnter)
		m.In(action.Countdown)
		if r.Level.ID != favourite {
			t.Errorf("the race is on %s, and the vote was for %s", r.Level.ID, favourite)
		}
	})
}

func TestFromTheKeysToTheReplayAndAgain(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint()), Players: 2, Race: true}, func(m *apptest.Machine) {
		frame := &m.App.Runner.Frame
		m.Until("the countdown", func() bool { return len(frame.Targets) == 2 })
		for seat, key := range []string{"Up", "A"} {
			if hints := frame.Targets[seat].Display.Hints; len(hints) == 0 || hints[0].Key != key {
				t.Errorf("seat %d is shown %v", seat+1, hints)
			}
		}
		m.In(action.Racing)
		m.Hold(ebiten.KeyA, true)
		m.Pass(300 * time.Millisecond)
		m.Hold(ebiten.KeyArrowUp, true)
		m.In(action.Standings)

		least, most := math.Inf(1), math.Inf(-1)
		for range 400 {
			m.Frame()
			if len(frame.Targets) != 1 || frame.Targets[0].Name != "Bob" || len(frame.Bikes) != 2 {
				t.Fatalf("behind the standings are %d viewports and %d bikes", len(frame.Targets), len(frame.Bikes))
			}
			x := frame.Targets[0].Pose.Frame.Pos.X
			least, most = min(least, x), max(most, x)
		}
		if most-least < 3 {
			t.Errorf("the replay goes only from %.1f m to %.1f m", least, most)
		}

		m.Tap(ebiten.KeyEnter)
		m.In(action.Countdown)
		if r := m.Race(); r.Round != 1 || r.Level.ID != "test" || r.Entrants[0].Points != 0 {
			t.Errorf("Again led to round %d on %s, with %+v", r.Round, r.Level.ID, r.Entrants)
		}
	})
}

func TestThePlanIsRememberedAndGuestsSeeIt(t *testing.T) {
	home := apptest.NewHome(t, apptest.Named+"# mine\n")
	apptest.Play(t, app.Options{Race: true, Dirs: home}, func(m *apptest.Machine) {
		m.Tap(ebiten.KeyPageDown)
		m.Choose("minutes")
		m.TabTo("cup")
		m.Tap(ebiten.KeyArrowLeft)
		m.Until("the settings", func() bool { return m.Saved().Race.AnyLevel })
	})
	file := string(testkit.Must(os.ReadFile(filepath.Join(home.Settings, "berm.toml"))))
	if !strings.Contains(file, "# mine") || strings.Contains(file, "bots") {
		t.Errorf("more than the changes was written:\n%s", file)
	}
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) {
		server := m.Host()
		m.App.Race(nil)
		guest := m.Neighbour("Eve", app.Options{Join: server.Address})
		guest.On("race")
		guest.Until("the plan", func() bool { return guest.Race().Plan.Mode == action.TimeAttack })
		if plan := guest.Race().Plan; plan.Minutes != 5 || plan.Bots != 3 || len(plan.Levels) != 0 {
			t.Errorf("the guest sees %+v", plan)
		}
	})
}
