package online_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/e2e/testkit"
	"berm/netcode/host"
	"berm/netcode/session"
)

// withFriend runs a test on a machine at its title screen, beside Eve's, which hosts a game.
func withFriend(t *testing.T, test func(m, eve *apptest.Machine, server *apptest.Server)) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		eve := m.Neighbour("Eve", app.Options{})
		test(m, eve, eve.Host())
	})
}

func recent(m *apptest.Machine) []string {
	m.Frame()
	return testkit.Must(m.App.Prefs.RecentServers(m.Dirs).List())
}

// others returns the names of the other machines in the game.
func others(m *apptest.Machine) (names []string) {
	for _, p := range m.App.Online.Game.Session.Players() {
		names = append(names, p.Name)
	}
	return names
}

func TestJoiningByAnAddressAndLeaving(t *testing.T) {
	withFriend(t, func(m, eve *apptest.Machine, server *apptest.Server) {
		m.Join(server.Address)
		m.On("game")
		if !slices.Equal(others(m), []string{"Eve"}) || !slices.Equal(others(eve), []string{"Ann"}) {
			t.Errorf("Ann sees %q, and Eve %q", others(m), others(eve))
		}
		if list := recent(m); !slices.Equal(list, []string{server.Address}) {
			t.Errorf("the recent servers are %q", list)
		}
		m.Tap(ebiten.KeyEscape)
		m.Choose("confirm")
		m.On("title")
		eve.Logs("Ann has left")
		if m.App.Online != nil {
			t.Error("the game outlives its overview")
		}
	})
}

func TestAnAddressThatNobodyAnswersIsTriedUntilThePlayerGivesUp(t *testing.T) {
	withFriend(t, func(m, _ *apptest.Machine, server *apptest.Server) {
		server.Cut()
		m.Join(server.Address)
		m.Pass(20 * time.Second)
		if err := m.App.Online.Game.Way.Report().Err; m.Screen() != "connecting" || !errors.Is(err, session.ErrNoAnswer) {
			t.Fatalf("the screen is %s, and the reason %v", m.Screen(), err)
		}
		m.Tap(ebiten.KeyEscape)
		if m.Screen() != "join" || m.App.Online != nil || len(recent(m)) != 0 {
			t.Fatalf("cancelling led to the screen %s, with the recent servers %q", m.Screen(), recent(m))
		}
		m.Tap(ebiten.KeyEnter)
		m.On("connecting")
		server.Restore()
		m.On("game")
	})
}

func TestAnAddressThatRefusesCanBeTriedAgainOrLeft(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Join("192.0.2.1") // which the first game on the network gets
		m.On("failure")
		m.Choose("leave")
		if m.Screen() != "join" || m.App.Online != nil || len(recent(m)) != 0 {
			t.Fatalf("leaving led to the screen %s, with the recent servers %q", m.Screen(), recent(m))
		}
		m.Tap(ebiten.KeyEnter)
		m.On("failure")
		m.Neighbour("Eve", app.Options{}).Host()
		m.Choose("try-again")
		m.On("game")
	})
}

func TestThePasswordIsAskedForUntilItIsRight(t *testing.T) {
	withFriend(t, func(m, eve *apptest.Machine, server *apptest.Server) {
		eve.Choose("password")
		eve.Enter("sesame")
		m.Join(server.Address)
		m.On("question")
		m.Enter("barley")
		m.Logs(session.ErrPasswordWrong.Error())
		m.On("question")
		if len(others(eve)) != 0 {
			t.Fatalf("%q got in without the password", others(eve))
		}
		m.Enter("sesame")
		m.On("game")
		if m.Logged("sesame")+eve.Logged("sesame") != 0 {
			t.Error("the password is in a log")
		}
	})
}

func TestCancellingThePasswordLeavesTheGame(t *testing.T) {
	withFriend(t, func(m, eve *apptest.Machine, server *apptest.Server) {
		eve.Choose("password")
		eve.Enter("sesame")
		m.Join(server.Address)
		m.On("question")
		m.Tap(ebiten.KeyEscape)
		if m.Screen() != "join" || m.App.Online != nil {
			t.Errorf("cancelling led to the screen %s", m.Screen())
		}
	})
}

// joinByInvite has Eve make an invite, and pastes it. It returns the reply code that comes up.
func joinByInvite(m, eve *apptest.Machine, server *apptest.Server) string {
	eve.Choose("internet-play")
	m.Join(server.Status().Invite)
	m.Logs("reply code ready")
	return m.App.Online.Game.Way.Report().Reply
}

func TestAnInviteWaitsForTheHostToPasteTheReplyCode(t *testing.T) {
	withFriend(t, func(m, eve *apptest.Machine, server *apptest.Server) {
		reply := joinByInvite(m, eve, server)
		eve.Choose("paste-reply")
		eve.Enter("nonsense")
		m.Pass(time.Second)
		if eve.Screen() != "question" || m.Screen() != "connecting" || m.Focus() != "reply-code" {
			t.Fatalf("after a wrong code Eve is on %s, and Ann on %s at %q", eve.Screen(), m.Screen(), m.Focus())
		}
		eve.Tap(ebiten.KeyEscape)
		eve.Choose("paste-reply")
		eve.Enter(reply)
		m.On("game")
		code := server.Status().Invite
		if len(recent(m)) != 0 || m.Logged(code)+eve.Logged(code)+m.Logged(reply)+eve.Logged(reply) != 0 {
			t.Errorf("a code is in a log, or among the recent servers %q", recent(m))
		}
	})
}

func TestALostInviteNeedsANewReplyCode(t *testing.T) {
	withFriend(t, func(m, eve *apptest.Machine, server *apptest.Server) {
		first := joinByInvite(m, eve, server)
		eve.Choose("paste-reply")
		eve.Enter(first)
		m.On("game")
		server.Cut()
		server.Restore()
		m.Until("the warning", func() bool { return strings.Contains(m.App.Warning(), "the host needs a new code") })
		m.TabTo("reply-code")
		eve.Choose("paste-reply")
		eve.Enter(m.App.Online.Game.Way.Report().Reply)
		m.Until("the connection", m.Connected)
	})
}

func TestALostConnectionIsShownAndComesBackWithoutEndingTheRide(t *testing.T) {
	withFriend(t, func(m, eve *apptest.Machine, server *apptest.Server) {
		rideAt(t, m, server)
		server.Cut()
		m.Until("the warning", func() bool { return m.App.Warning() == "Connection lost. Trying again." })
		m.Pass(5 * time.Second)
		if summary := m.App.Online.Game.Summary().Text; m.Screen() != "ride" || summary != "Not connected" {
			t.Errorf("on the screen %s the dock says %q", m.Screen(), summary)
		}
		server.Restore()
		m.Until("no warning", func() bool { return m.App.Warning() == "" })
		eve.Until("Ann is back on her level", func() bool { return eve.App.Online.Game.Busiest().ID == "test" })
	})
}

// rideAt joins a server, and rides a flat level there.
func rideAt(t *testing.T, m *apptest.Machine, server *apptest.Server) {
	m.Join(server.Address)
	m.On("game")
	entry := testkit.Must(m.App.Levels.Collection().Library.Resolve(t.Context(), apptest.LevelFile(t, "")))
	m.App.Ride(entry.Load, nil)
	m.On("ride")
}

// replaceServer puts a server with another key at the address of the one that a machine is riding on.
func replaceServer(t *testing.T, m *apptest.Machine) {
	old := m.Network.Serve(host.Options{})
	rideAt(t, m, old)
	m.Network.Replace(old)
	m.On("failure")
}

func TestLostConnectionIsNotAnsweredByARetry(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		replaceServer(t, m)
		m.Tap(ebiten.KeyArrowRight, ebiten.KeyEnter)
		if m.Screen() != "failure" {
			t.Fatal("leaning and retrying have trusted a changed key")
		}
		m.Pass(time.Second)
		m.Choose("leave")
		m.On("title")
	})
}

func TestAChangedKeyCanBeTrusted(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		replaceServer(t, m)
		m.Choose("trust")
		m.Until("the connection", m.Connected)
		m.On("ride")
	})
}

func TestThePauseMenuShowsTheConnectionAndLeavesTheGame(t *testing.T) {
	withFriend(t, func(m, _ *apptest.Machine, server *apptest.Server) {
		rideAt(t, m, server)
		m.Tap(ebiten.KeyEscape)
		m.Choose("connection")
		m.On("connection")
		m.Choose("back")
		m.Choose("leave-game")
		m.Choose("confirm")
		if m.Screen() != "title" || m.App.Runner.Current != nil || m.App.Online != nil {
			t.Errorf("leaving led to the screen %s, with the activity %T", m.Screen(), m.App.Runner.Current)
		}
	})
}
