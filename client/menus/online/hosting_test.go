package online_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/config"
	"berm/ui/widget"
)

func TestHostingStartsOnThisNetworkOnlyAndTheSwitchesWidenIt(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Choose("host")
		m.On("game")
		server := m.App.Online.Game.Hosted.Gateway.(*apptest.Server)
		m.Logs("find you under Join, or at " + server.Address)
		local := config.Reach{Announce: true}
		internet := local.WithInternet(true)
		open := internet
		open.Open = true
		if server.Reach() != local {
			t.Fatalf("a new game has the reach %+v", server.Reach())
		}
		for _, step := range []struct {
			press widget.ID
			want  config.Reach
		}{
			{"internet-play", internet}, {"open-game", open}, {"open-game", internet}, {"open-game", open},
			{"internet-play", local}, {"internet-play", internet},
		} {
			m.Choose(step.press)
			if server.Reach() != step.want {
				t.Fatalf("after %s the reach is %+v, want %+v", step.press, server.Reach(), step.want)
			}
		}
	})
}

func TestAnEmptyPasswordLiftsTheOneFromTheEnvironment(t *testing.T) {
	apptest.Play(t, app.Options{Password: "sesame"}, func(m *apptest.Machine) {
		server := m.Host()
		eve := m.Neighbour("Eve", app.Options{Join: server.Address})
		eve.On("question")
		m.Choose("password")
		m.Enter("")
		m.Neighbour("Fay", app.Options{Join: server.Address}).On("game")
	})
}

func TestStoppingAsksFirstAndTellsTheOthers(t *testing.T) {
	withFriend(t, func(m, eve *apptest.Machine, server *apptest.Server) {
		m.Join(server.Address)
		m.On("game")
		eve.Tap(ebiten.KeyEscape, ebiten.KeyEnter) // the focus starts on Cancel
		if eve.Screen() != "game" || !m.Connected() {
			t.Fatalf("Escape and Enter led to the screen %s", eve.Screen())
		}
		eve.Tap(ebiten.KeyEscape)
		eve.Choose("confirm")
		eve.On("title")
		m.Logs(`title="The game is over"`)
		m.Choose("leave")
		m.On("title")
	})
}

func TestAHostFromTheCommandLineRidesAndLeavingTheRideKeepsTheGame(t *testing.T) {
	apptest.Play(t, app.Options{Host: true}, func(m *apptest.Machine) {
		m.On("ride")
		if id := m.FreeRide().Level.Loaded.ID; id != campaign.Levels()[0] {
			t.Errorf("a new player starts on %s", id)
		}
		m.Tap(ebiten.KeyEscape)
		m.Choose("choose-level")
		m.Tap(ebiten.KeyEscape)
		if m.Screen() != "game" || !m.Connected() {
			t.Errorf("leaving the browser led to the screen %s", m.Screen())
		}
	})
}

func TestTheConsoleRecallsCommandsButNoPassword(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Host()
		m.Choose("console")
		m.Enter("help")
		m.Enter("login hunter22")
		m.Tap(ebiten.KeyArrowUp, ebiten.KeyEnter)
		var sent []string
		for _, line := range m.App.Online.Game.Console.Lines {
			if typed, ok := strings.CutPrefix(line.Text, "> "); ok {
				sent = append(sent, typed)
			}
		}
		if !slices.Equal(sent, []string{"help", "login ****", "help"}) {
			t.Errorf("the console has sent %q", sent)
		}
	})
}
