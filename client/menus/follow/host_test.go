package follow_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/e2e/testkit"
	"berm/netcode/host"
	"berm/ui/locale"
)

// withGuest runs a test on a host and a guest, who both ride a flat level.
func withGuest(t *testing.T, test func(m, guest *apptest.Machine)) {
	apptest.Play(t, app.Options{Host: true, Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		m.On("ride")
		guest := m.Neighbour("Eve", app.Options{Join: m.App.Online.Game.Hosted.Address(locale.English())})
		guest.On("ride")
		test(m, guest)
	})
}

func rideFile(t *testing.T, m *apptest.Machine, path string) {
	entry := testkit.Must(m.App.Levels.Collection().Library.Resolve(t.Context(), path))
	m.App.Ride(entry.Load, nil)
	m.Until("the level", func() bool { return m.App.Online.Game.Level().ID == entry.ID })
}

func rideHill(t *testing.T, m *apptest.Machine) (path string) {
	file, _ := edition(10)
	path = testkit.TempFile(t, "hill.lvl", file)
	rideFile(t, m, path)
	return path
}

func TestAGuestRidesOnDuringTheNoticeAndIsTakenAlong(t *testing.T) {
	withGuest(t, func(m, guest *apptest.Machine) {
		path, game := rideHill(t, m), guest.App.Online.Game
		guest.Logs("host moved")
		from := guest.X()
		guest.Hold(ebiten.KeyArrowUp, true)
		guest.Pass(2 * time.Second)
		guest.Hold(ebiten.KeyArrowUp, false)
		if guest.X() < from+1 || game.Level().ID != "test" {
			t.Errorf("during the notice the guest has ridden %v m, on %s", guest.X()-from, game.Level().ID)
		}
		guest.Until("the host's level", func() bool { return game.Level() == m.App.Online.Game.Level() })

		file, edited := edition(20)
		testkit.Write(t, path, append(file, '\n'))
		guest.Until("the new version", func() bool { return game.Level() == edited })

		m.App.Race(nil)
		guest.On("race")
		rideFile(t, m, apptest.LevelFile(t, ""))
		guest.On("ride")
	})
}

func TestAGuestCanStayBehindUntilTheNextMove(t *testing.T) {
	withGuest(t, func(m, guest *apptest.Machine) {
		stays := func(how string, press func()) {
			t.Helper()
			guest.Pass(time.Second)
			press()
			guest.Pass(6 * time.Second)
			if id := guest.App.Online.Game.Level().ID; id != "test" || guest.Screen() != "ride" {
				t.Fatalf("after %s the guest is on the level %q and the screen %s", how, id, guest.Screen())
			}
		}
		rideHill(t, m)
		stays("Escape", func() { guest.Tap(ebiten.KeyEscape) })
		server := m.App.Online.Game.Hosted.Gateway.(*apptest.Server)
		server.Cut()
		stays("a new connection", server.Restore)
		guest.Until("the connection", guest.Connected)
		m.App.Race(nil)
		stays("Start", func() { guest.Press(0, input.ButtonStart) })
		rideHill(t, m)
		guest.Until("the next move", func() bool { return guest.App.Online.Game.Level().ID == "hill" })
	})
}

func TestOnlyTheHostLeads(t *testing.T) {
	withGuest(t, func(m, eve *apptest.Machine) {
		rideHill(t, eve)
		fay := m.Neighbour("Fay", app.Options{Join: m.App.Online.Game.Hosted.Address(locale.English())})
		eve.App.Race(nil)
		m.Pass(7 * time.Second)
		for _, other := range []*apptest.Machine{m, fay} {
			if id := other.App.Online.Game.Level().ID; id != "test" {
				t.Errorf("a guest has led somebody to the level %q and the screen %s", id, other.Screen())
			}
		}
	})
}

func TestWithoutAHostANewcomerGoesWhereTheOthersAre(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		address := m.Network.Serve(host.Options{}).Address
		m.Neighbour("Eve", app.Options{Join: address, Level: apptest.LevelFile(t, "")}).On("ride")
		m.Join(address)
		m.Until("Eve's level", func() bool { return m.App.Online != nil && m.App.Online.Game.Level().ID == "test" })
	})
}
