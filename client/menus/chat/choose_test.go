package chat_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
)

// withGuests runs a test on Ann, who hosts, and on a machine at which Eve and Bob sit.
func withGuests(t *testing.T, seats int, test func(ann, eve *apptest.Machine)) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		eve := m.Neighbour("Eve", app.Options{Join: m.Host().Address, Players: seats})
		eve.On("game")
		test(m, eve)
	})
}

// chooseLast opens the dialog about the last player on the game's screen.
func chooseLast(m *apptest.Machine) {
	m.TabTo("players")
	m.Tap(ebiten.KeyEnd, ebiten.KeyEnter)
	m.On("player")
}

func say(m *apptest.Machine, line string) {
	m.Choose("chat")
	m.Enter(line)
	m.Pass(time.Second)
}

func TestAMuteFollowsTheProfileAndSparesItsNeighbour(t *testing.T) {
	withGuests(t, 2, func(ann, eve *apptest.Machine) {
		chooseLast(ann)
		ann.Choose("mute")
		ann.Choose("message")
		ann.Enter("psst")
		eve.Logs("Ann to Bob (private): psst")

		say(eve, "from the first seat")
		eve.App.Seats.Input.Toggle(0) // Bob is now the first seat, of a new connection, under a new name
		eve.App.Online.Game.Session.Reconnect()
		eve.Pass(time.Second)
		say(eve, "/name Rob")
		say(eve, "unheard")
		if ann.Logged("Eve: from the first seat") != 1 || ann.Logged("unheard") != 0 {
			t.Errorf("Ann's chat is %v", ann.App.Online.Game.Chat.Lines)
		}
		chooseLast(ann)
		ann.Choose("mute")
		say(eve, "heard")
		ann.Logs("Rob: heard")
	})
}

func TestTheHostKicksAndBansAndThePlayerIsToldSo(t *testing.T) {
	withGuests(t, 1, func(ann, eve *apptest.Machine) {
		say(eve, "/kick Ann")
		if !ann.Connected() {
			t.Fatal("a guest has kicked the host")
		}
		say(ann, "/kick eve too loud")
		eve.Logs(`title="Kicked from the game"`)
		eve.Logs("were kicked: too loud")
		ann.Logs(`msg=chat text="Eve was kicked"`)
		eve.Choose("try-again")
		eve.Until("the connection", eve.Connected)

		chooseLast(ann)
		ann.Choose("ban")
		ann.Choose("ban-player")
		eve.Logs(`title="Banned from the game"`)
		ann.On("game")
	})
}

func TestKickingOneSeatLeavesItsNeighbourAWayOn(t *testing.T) {
	withGuests(t, 2, func(ann, eve *apptest.Machine) {
		chooseLast(ann)
		ann.Choose("kick")
		eve.Logs("Bob was kicked")
		eve.Choose("go-on")
		ann.Until("Eve alone", func() bool {
			others := ann.App.Online.Game.Session.Players()
			return len(others) == 1 && len(others[0].Seats) == 1 && others[0].Name == "Eve"
		})
	})
}

func TestThePlayersDialogClosesWhenTheyLeave(t *testing.T) {
	withGuests(t, 2, func(ann, eve *apptest.Machine) {
		chooseLast(ann)
		eve.App.Seats.Input.Toggle(1)
		ann.On("game")
	})
}
