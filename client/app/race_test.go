package app

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/records"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/replay"
	"berm/game/world"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/server"
	"berm/netcode/session"
)

func TestFourSeatsRaceACupAtOneMachine(t *testing.T) {
	play(t, Options{Level: levelFile(t, sprint()), Players: 4, Race: true}, func(g *table) {
		r := g.race()
		g.until("the start", func() bool { return r.phase == action.Racing })
		for _, key := range []ebiten.Key{ebiten.KeyU, ebiten.KeyA, ebiten.KeyArrowUp, ebiten.KeyR} {
			g.hold(key, true)
			g.pass(200 * time.Millisecond)
		}
		g.until("the standings", func() bool { return r.phase == action.Standings })
		var order []string
		for _, e := range r.entrants() {
			order = append(order, e.Name)
		}
		if want := []string{"Di", "Bob", "Ann", "Cy"}; !slices.Equal(order, want) {
			t.Errorf("the standings are %v, want %v", order, want)
		}
		if run, err := g.book("Di").BestRun(r.course.Loaded.Track.Ref); run == nil || world.Duration(run.Time) != r.entrants()[0].Time {
			t.Errorf("the winner's run was kept as %v: %v", run, err)
		}
		g.tap(ebiten.KeyEscape, ebiten.KeyArrowRight, ebiten.KeyEnter)
		if g.on("title"); g.online != nil {
			t.Error("the server outlives the race")
		}
	})
}

func TestLeavingALobbyThatVotes(t *testing.T) {
	play(t, Options{Race: true}, func(g *table) {
		g.choose("vote")
		g.until("the ballot", func() bool { return len(g.race().view.Candidates) > 0 })
		g.tap(ebiten.KeyEscape)
		g.on("title")
	})
}

func TestRoundsOnOneLevelWithALateSeat(t *testing.T) {
	play(t, Options{Level: levelFile(t, sprint())}, func(g *table) {
		g.on("ride")
		g.Return(g.title)
		if err := g.raceAlone(&action.RacePlan{Levels: []string{"test"}, Rounds: 2}); err != nil {
			t.Fatal(err)
		}
		g.in(action.Countdown)
		g.hold(ebiten.KeyArrowUp, true)
		g.until("the results", func() bool { return g.race().phase == action.Results && !g.Top().Steering })
		if g.tap(ebiten.KeySpace, ebiten.KeyArrowRight); len(g.seats.Input.Taken()) != 1 || g.Top().Focus.ID() != "start" {
			t.Fatalf("steering left the seats %v, and the focus on %q", g.seats.Input.Taken(), g.Top().Focus.ID())
		}
		g.pass(time.Second)
		g.tap(ebiten.KeyW, ebiten.KeyEnter)
		g.in(action.Racing)
		g.hold(ebiten.KeyQ, true) // so the second seat is watched
		g.until("watching", func() bool {
			shown := g.stage.Frame.Targets
			return len(shown) == 2 && shown[0].ID == shown[1].ID
		})
		g.hold(ebiten.KeyA, true)
		g.in(action.Standings)
		if e := g.race().entrants(); len(e) != 2 || e[0].Points != 50 || e[1].Points != 18 {
			t.Errorf("the standings are %+v", e)
		}
	})
}

func TestRaceFindsLevelsOfAFolderChosenMeanwhile(t *testing.T) {
	folder := filepath.Dir(levelFile(t, sprint()))
	play(t, Options{Race: true}, func(g *table) {
		g.prefs.Change(func(s *config.Game) { s.Levels.OwnFolder = folder })
		g.race().editPlan(func(p *action.RacePlan) { p.Levels = []string{"test"} })
		g.choose("start")
		g.in(action.Countdown)
	})
}

func TestRacingNeedsNoDataFolder(t *testing.T) {
	level := levelFile(t, sprint())
	play(t, Options{Level: level, Race: true, Dirs: config.Dirs{Data: filepath.Join(level, "under a file")}}, func(g *table) {
		g.hold(ebiten.KeyArrowUp, true)
		g.in(action.Results)
	})
}

func TestARaceWithSharedStrawberriesIsSavedButSetsNoTime(t *testing.T) {
	play(t, Options{Level: levelFile(t, sprint())}, func(g *table) {
		g.on("ride")
		g.Return(g.title)
		if err := g.raceAlone(&action.RacePlan{Levels: []string{"test"}, Rules: action.ForPot}); err != nil {
			t.Fatal(err)
		}
		g.hold(ebiten.KeyArrowUp, true)
		g.until("the replay", func() bool { return len(g.records.Archive().List("")) > 0 })
		if saved, times := g.records.Archive().List("")[0], g.book("Ann").On("test"); !saved.Finished || len(times) > 0 {
			t.Errorf("the replay is %+v, and the times are %+v", saved, times)
		}
	})
}

func TestARaceOnAHostsEditedCopyLeavesTheRecordAndItsReplayCanBeWatched(t *testing.T) {
	const id = "berm_dune_sea"
	home, record := newHome(t, named), records.Time{Level: id, Version: campaign.Ref(id).Version, Ticks: 3107}
	play(t, Options{Dirs: at(home)}, func(g *table) {
		if err := g.book("Ann").Submit(record, nil); err != nil {
			t.Fatal(err)
		}
		host := testkit.Must(server.New(server.Options{Settings: config.Server{}.Defaults(), Key: identity.New(), Levels: racetest.Strips(id), Log: g.Log}))
		defer host.Close()
		o := g.app.goOnline(session.Start(host.Dialer(), g.sessionOptions()))
		o.private = true
		o.openRace(&action.RacePlan{})
		g.hold(ebiten.KeyArrowUp, true)
		g.until("the replay", func() bool { return len(g.records.Archive().List("")) > 0 })
		g.Return(g.title)
	})
	play(t, Options{Dirs: at(home)}, func(g *table) {
		times := g.times("Ann")
		current := slices.IndexFunc(times, func(row string) bool { return strings.HasSuffix(row, "yes") })
		if len(times) != 2 || current < 0 || !strings.HasPrefix(times[current], id+" 31.07") || !strings.HasSuffix(times[1-current], "no") {
			t.Errorf("the times are %q", times)
		}
		saved := g.records.Archive().List("")[0]
		g.watch(func() (*replay.Replay, error) { return replay.ReadFile(saved.Path) })
		g.on("replay")
		g.frame()
		if shown := g.stage.Frame.Level.Loaded.Track.Ref; shown != saved.Ref() || shown == campaign.Ref(id) {
			t.Errorf("the replay is of %v, and is shown on %v", saved.Ref(), shown)
		}
	})
}
