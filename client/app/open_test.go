package app_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/e2e/testkit"
	"berm/netcode/nat/invite"
)

// click opens a link, and waits until the game takes presses again.
func click(m *apptest.Machine, link string) {
	m.App.Open(link)
	m.Pass(time.Second)
}

func TestALinkAsksFirstAndEnterAloneDeclines(t *testing.T) {
	apptest.Play(t, app.Options{}, func(eve *apptest.Machine) {
		address := eve.Host().Address
		m := eve.Neighbour("Bob", app.Options{Open: invite.URL(address)})
		m.Pass(time.Second)
		if m.Screen() != "link" || m.Logged("to="+address) != 1 || m.App.Online != nil {
			t.Fatalf("the link led to the screen %s", m.Screen())
		}
		m.Tap(ebiten.KeyEnter)
		if m.Screen() != "title" || m.App.Online != nil {
			t.Fatalf("Enter led to the screen %s", m.Screen())
		}
		click(m, invite.URL(address))
		m.Choose("join")
		m.On("game")
	})
}

func TestANewcomerWhoStartsByALinkGivesANameBeforeJoining(t *testing.T) {
	apptest.Play(t, app.Options{}, func(eve *apptest.Machine) {
		m := eve.Neighbour("", app.Options{Open: invite.URL(eve.Host().Address), Dirs: apptest.NewHome(t, "")})
		m.Pass(time.Second)
		m.Choose("join")
		m.On("profile")
		m.Enter("Zed")
		m.Tap(ebiten.KeyEnter) // on the colours
		m.On("game")
		eve.Logs("msg=roster name=Zed left=false")
	})
}

func TestOfTwoLinksThatWaitForANameOnlyTheLaterIsJoined(t *testing.T) {
	apptest.Play(t, app.Options{}, func(eve *apptest.Machine) {
		fay := eve.Neighbour("Fay", app.Options{})
		m := eve.Neighbour("", app.Options{Open: invite.URL(eve.Host().Address), Dirs: apptest.NewHome(t, "")})
		m.Pass(time.Second)
		m.Choose("join")
		click(m, invite.URL(fay.Host().Address))
		m.Choose("join")
		m.Pass(time.Second)
		m.Enter("Zed")
		m.Tap(ebiten.KeyEnter)
		fay.Logs("msg=roster name=Zed left=false")
		if eve.Logged("left=false") > 0 {
			t.Error("the first link was joined too")
		}
	})
}

func TestALinkEndsAHostedGameOnlyOnceTheHostAgrees(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		eve := m.Neighbour("Eve", app.Options{})
		server := eve.Host()
		eve.Choose("internet-play")
		eve.Choose("invite-link")
		m.Host()
		for range 3 {
			click(m, eve.Clipboard.Read())
		}
		m.Tap(ebiten.KeyEscape)
		if m.Screen() != "game" || m.App.Online.Game.Hosted == nil {
			t.Fatalf("declining three links at once led to the screen %s", m.Screen())
		}
		click(m, eve.Clipboard.Read())
		m.Choose("join")
		m.Logs("reply code ready")
		if !m.App.Online.Game.Invited || m.Logged(server.Status().Invite) > 0 {
			t.Error("the link did not join by its invite, or has left it in the log")
		}
	})
}

func TestALinkThatCannotBeFollowedIsExplainedAndDisturbsNothing(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Host()
		code := invite.Invite{Secret: invite.NewSecret()}.String()
		for link, want := range map[string]string{
			"berm:--host": "holds no invite", invite.URL(code[:30]): "cut short",
		} {
			click(m, link)
			m.Logs(want)
			m.Choose("ok")
			if m.Screen() != "game" {
				t.Errorf("%s led to the screen %s", link, m.Screen())
			}
		}
	})
}

func TestAFileFromTheDesktopIsOpenedOrExplainedInTheWindow(t *testing.T) {
	apptest.Play(t, app.Options{Open: testkit.TempFile(t, "broken.lvl", "<level")}, func(m *apptest.Machine) {
		m.Logs("broken.lvl")
		m.App.Open(apptest.LevelFile(t, apptest.Sprint()))
		m.Finish()
		var runs []string
		m.Until("the run is saved", func() bool {
			runs, _ = filepath.Glob(filepath.Join(m.Dirs.Data, "records", "*", "*.rpl"))
			return len(runs) > 0
		})
		m.App.Open(runs[0])
		m.On("replay")
	})
}
