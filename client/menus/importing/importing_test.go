package importing_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/xmoto/database/databasetest"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/records"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/game/worldtest"
)

// veteran returns a new installation beside an X-Moto with the sample's players, and the path of its database.
func veteran(t *testing.T, statements ...string) (config.Dirs, string) {
	dirs := apptest.NewHome(t, "")
	return dirs, databasetest.Write(t, filepath.Join(dirs.Data, "xmoto"), statements...)
}

func accept(m *apptest.Machine) {
	m.On("import")
	m.Choose("import")
	m.On("imported")
	m.Choose("ok")
}

func openFromSettings(m *apptest.Machine) {
	m.Choose("settings")
	m.Until("the Levels tab", func() bool {
		m.Tap(ebiten.KeyPageDown)
		return m.Logged("name=Levels") > 0
	})
	m.Choose("import")
}

func names(m *apptest.Machine) (all []string) {
	for _, p := range m.App.Seats.Profiles.All() {
		all = append(all, p.Name)
	}
	return all
}

func TestTheFirstStartTakesOverEverythingAndAgainAddsOnlyWhatIsNew(t *testing.T) {
	dirs, path := veteran(t, "update profiles_configs set value = 'pt_BR' where key = 'Language'")
	file := worldtest.Level("web_flat1", apptest.Sprint())
	testkit.Write(t, filepath.Join(dirs.Data, "xmoto", "Levels", "l1.lvl"), file)
	apptest.Play(t, app.Options{Dirs: dirs}, func(m *apptest.Machine) {
		track := testkit.Must(m.App.Levels.Collection().Library.Prepare(file))
		writeReplay(t, dirs, track, "Ann", 406)
		writeReplay(t, dirs, track, "Berm", 312)
		accept(m)
		m.On("title")
		ann := m.App.Seats.FirstPlayer()
		if ann.Name != "Ann" || ann.Livery != 1 {
			t.Errorf("the first seat has %+v", ann)
		}
		want := []string{"_iL03_ 31.07 - - yes", "web_flat1 3.12 gold 5.51 yes", "web_flat2 4.03 - - yes"}
		if got := slices.Delete(m.Times("Ann"), 1, 2); !slices.Equal(got, want) || !slices.Equal(names(m), []string{"Ann", `Bob "B"`}) {
			t.Errorf("the times are %q, and the players %q", got, names(m))
		}
		if ghost, err := m.Book("Ann").BestRun(track.Ref); ghost == nil || ghost.Time != 406 {
			t.Errorf("the ghost is not her own quickest replay: %v", err)
		}
		if saved := m.Saved(); saved.Seat1.Keys.Turn != "X" || saved.Language != "pt_BR" || saved.Seat2 != saved.Defaults().Seat2 {
			t.Errorf("the settings are %+v", saved)
		}

		ann.Name = "Annie"
		m.App.Seats.Save(ann)
		m.App.Prefs.Change(func(g *config.Game) { g.Seat1.Keys.Turn = "B" })
		databasetest.Open(t, path,
			"insert into profile_completedLevels (id_profile, id_level, finishTime) values ('Ann', 'web_flat2', 300)").Close()
		openFromSettings(m)
		accept(m)
		history := m.App.Records.History(ann)
		_, total := history.AllStats()
		if times := m.Times("Annie"); len(times) != 4 || times[3] != "web_flat2 3.00 - - yes" || total.Tries != 11 || len(names(m)) != 2 {
			t.Errorf("then the times are %q, the statistics %+v, and the players %q", times, total, names(m))
		}
		if len(history.Marks(records.Favourite)) != 2 || !history.Marks(records.Blacklisted)["web_flat2"] ||
			m.Saved().Seat1.Keys.Turn != "B" {
			t.Errorf("the favourites are %v, and Turn is on %s", history.Marks(records.Favourite), m.Saved().Seat1.Keys.Turn)
		}
	})
}

// writeReplay gives X-Moto a replay that claims a finish.
func writeReplay(t *testing.T, dirs config.Dirs, track *world.Track, player string, ticks int) {
	ridden := run.New(track, 0, nil)
	for range 10 {
		ridden.Add(run.Input{})
	}
	r := testkit.Must(replay.FromRun(t.Context(), ridden, track, player))
	r.Header, r.Run = replay.Header{Level: track.Ref.ID, Player: player, Finished: true, Time: ticks}, nil
	testkit.Write(t, filepath.Join(dirs.Data, "xmoto", "Replays", fmt.Sprint(ticks, ".rpl")), r.Encode())
}

func TestTheOfferIsMadeOnceAndNeverOnTheWayIntoAGame(t *testing.T) {
	dirs, _ := veteran(t)
	apptest.Play(t, app.Options{Dirs: dirs, Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) { m.On("ride") })
	apptest.Play(t, app.Options{Dirs: dirs}, func(m *apptest.Machine) {
		m.On("import")
		m.Tap(ebiten.KeyEscape)
		m.On("profile")
	})
	apptest.Play(t, app.Options{Dirs: dirs}, func(m *apptest.Machine) {
		m.On("profile")
		if len(names(m)) != 1 {
			t.Errorf("the players are %q", names(m))
		}
	})
}

func TestNamesThatBermCannotTellApartStayTwoPlayers(t *testing.T) {
	dirs, _ := veteran(t, `update stats_profiles set id_profile = 'ann' where id_profile = 'Ann' and sitekey <> 'other1'`,
		`insert into stats_profiles (sitekey, id_profile) values ('k', 'Bartholomew the First'),
			('k', 'Bartholomew the Second'), ('k', char(7))`)
	apptest.Play(t, app.Options{Dirs: dirs, Name: "Ann"}, func(m *apptest.Machine) {
		accept(m)
		openFromSettings(m)
		accept(m)
		want := []string{"Ann", "ann 2", `Bob "B"`, "Bartholomew the", "Bartholomew th 2", "Rider"}
		if !slices.Equal(names(m), want) || len(m.Times("Ann")) != 4 || len(m.Times("ann 2")) != 0 {
			t.Errorf("the players are %q, and Ann has %q", names(m), m.Times("Ann"))
		}
	})
}

func TestADatabaseThatCannotBeReadIsExplained(t *testing.T) {
	dirs, _ := veteran(t, "update xm_parameters set value = 99 where param = 'xmdb_version'")
	apptest.Play(t, app.Options{Dirs: dirs}, func(m *apptest.Machine) {
		m.On("import-failed")
		m.Logs("too new")
		m.Choose("ok")
		m.On("profile")
	})
}
