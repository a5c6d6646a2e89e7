package app

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/config"
	"berm/game/world"
	"berm/netcode/action"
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
		if run, err := g.book("Di").BestRun(r.course.Track.Ref); run == nil || world.Duration(run.Time) != r.entrants()[0].Time {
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
		g.choose("Players vote on each level")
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
		if g.tap(ebiten.KeySpace, ebiten.KeyArrowRight); len(g.seats.Taken()) != 1 || g.Top().Focus.Name() != "Go on" {
			t.Fatalf("steering left the seats %v, and the focus on %q", g.seats.Taken(), g.Top().Focus.Name())
		}
		g.pass(time.Second)
		g.tap(ebiten.KeyW, ebiten.KeyEnter)
		g.in(action.Racing)
		g.hold(ebiten.KeyQ, true) // so the second seat is watched
		g.until("watching", func() bool {
			shown := g.stage.Frame.Subjects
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
		g.choose("Start")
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
