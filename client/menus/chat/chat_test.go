package chat_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/ui/hud"
)

func TestALineReachesTheOthersAndNameRenamesTheProfile(t *testing.T) {
	apptest.Play(t, app.Options{Players: 2}, func(m *apptest.Machine) {
		eve := m.Neighbour("Eve", app.Options{})
		eve.Join(m.Host().Address)
		eve.On("game")
		m.Choose("chat")
		m.Enter("hello")
		eve.Logs("Ann: hello")

		m.Choose("chat")
		m.Enter("/name Anna")
		eve.Logs("Ann is now called Anna")

		m.Choose("chat")
		m.Enter("/name Bob")
		if name := m.App.Seats.FirstPlayer().Name; m.Screen() != "chat" || name != "Anna" {
			t.Errorf("asking for a neighbour's name led to the screen %s, and the name %s", m.Screen(), name)
		}
	})
}

func TestThePinnedListTakesItsRoomFromTheViewports(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		rideOnline(m)
		whole := m.App.Runner.Area.W
		m.Tap(ebiten.KeyTab)
		pinned := m.App.Runner.Area.W
		m.Tap(ebiten.KeyTab)
		if pinned != whole-hud.DockWidth || m.App.Runner.Area.W != whole {
			t.Errorf("the viewports were %v wide, then %v, then %v", whole, pinned, m.App.Runner.Area.W)
		}
	})
}
