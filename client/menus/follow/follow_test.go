package follow_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/worldtest"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/session"
	"berm/ui/locale"
)

// pickFriend follows the first of the other players in the list.
func pickFriend(m *apptest.Machine) {
	m.App.Online.OpenChat()
	m.TabTo("players")
	m.Tap(ebiten.KeyHome, ebiten.KeyArrowDown, ebiten.KeyEnter)
	m.Choose("follow")
}

// edition returns the file of a version of one level.
func edition(finishAt float64) ([]byte, level.Ref) {
	file := worldtest.Level("hill", worldtest.Entity("end", "EndOfLevel", finishAt, 0.5))
	return file, level.Ref{ID: "hill", Version: testkit.Must(level.Parse(file)).Version()}
}

// joinFriend adds a player who has nothing but a session, and hands out a level's file.
func joinFriend(server *apptest.Server, file func(level.Ref) ([]byte, error)) *session.Session {
	return session.Start(server.Game.Server.Dialer(), session.Options{Name: "Friend", Key: identity.New(), LevelFile: file})
}

func TestFollowingAFriendRidesTheirVersion(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		friend := joinFriend(m.Host(), func(ref level.Ref) ([]byte, error) {
			file, first := edition(10)
			if ref != first {
				file, _ = edition(20)
			}
			return file, nil
		})
		defer friend.Close()
		follow := func(finishAt float64) {
			t.Helper()
			_, ref := edition(finishAt)
			m.App.Window.Return(m.App.Online.Overview())
			friend.SetLevel(ref)
			m.Until("the friend's level", func() bool { return m.App.Online.Game.Busiest() == ref })
			pickFriend(m)
			m.On("ride")
			if ridden := m.FreeRide().Level.Loaded; ridden.Track.Ref != ref {
				t.Errorf("following them to the finish at %v rides %s", finishAt, ridden.Path)
			}
		}
		follow(10)
		follow(20)

		file, _ := edition(5)
		mine := testkit.Write(t, filepath.Join(m.Dirs.Levels(), "mine.lvl"), file)
		m.App.Levels.Collection().Library.Rescan()
		follow(10)
		if entry := m.App.Levels.Index.Entry("hill"); entry.Path != mine {
			t.Errorf("the menus offer %s", entry.Path)
		}
	})
}

func TestALevelThatCannotBeFetchedSaysSo(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		_, ref := edition(10)
		friend := joinFriend(m.Host(), func(level.Ref) ([]byte, error) { return nil, os.ErrNotExist })
		defer friend.Close()
		friend.SetLevel(ref)
		m.Until("the friend's level", func() bool { return m.App.Online.Game.Busiest() == ref })
		pickFriend(m)
		m.Logs(`title="You do not have their level" text="It is called hill. `)
		m.Choose("ok")
		m.On("game")
	})
}

func TestAFriendInTheMenusIsNotFollowed(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		friend := joinFriend(m.Host(), nil)
		defer friend.Close()
		m.Until("the friend", func() bool { return len(m.App.Online.Game.Session.Players()) == 1 })
		pickFriend(m)
		m.Pass(time.Second)
		if m.Screen() != "chat" || m.App.Runner.Current != nil {
			t.Errorf("following them led to the screen %s", m.Screen())
		}
	})
}

func TestJoiningFetchesTheHostsLevelAndEachSeesTheOther(t *testing.T) {
	apptest.Play(t, app.Options{Host: true, Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		m.On("ride")
		eve := m.Neighbour("Eve", app.Options{})
		eve.Join(m.App.Online.Game.Hosted.Address(locale.English()))
		eve.On("ride")
		if eve.FreeRide().Level.Loaded.Track.Ref != m.FreeRide().Level.Loaded.Track.Ref || eve.Logged("name=fetching") == 0 {
			t.Fatalf("Eve rides %s", eve.FreeRide().Level.Loaded.Path)
		}
		m.Until("two bikes on each screen",
			func() bool { return len(m.App.Runner.Frame.Bikes) == 2 && len(eve.App.Runner.Frame.Bikes) == 2 })
		eve.Finish()
		m.Logs("Eve finished in")
	})
}

func TestJoiningEntersTheHostsRace(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		server := m.Host()
		m.Choose("race")
		eve := m.Neighbour("Eve", app.Options{})
		eve.Join(server.Address)
		eve.On("race")
		eve.Choose("ready")
		m.Choose("ready")
		eve.In(action.Countdown)
		race := eve.Race()
		people := slices.DeleteFunc(slices.Clone(race.Entrants), func(e racer.Entrant) bool { return e.Bot })
		if len(people) != 2 || race.Level.ID != campaign.Sprints().Levels[0] {
			t.Errorf("the race is on %s, between %+v", race.Level.ID, race.Entrants)
		}
	})
}
