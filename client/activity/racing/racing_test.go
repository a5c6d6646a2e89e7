package racing_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/client/records"
	"berm/config"
	"berm/game/world"
	"berm/game/worldtest"
	"berm/netcode/host"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
)

func TestFourSeatsRaceACupAtOneMachine(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint()), Players: 4, Race: true}, func(m *apptest.Machine) {
		r := m.Race()
		m.Until("the start", func() bool { return r.Phase == action.Racing })
		for _, key := range []ebiten.Key{ebiten.KeyU, ebiten.KeyA, ebiten.KeyArrowUp, ebiten.KeyR} {
			m.Hold(key, true)
			m.Pass(200 * time.Millisecond)
		}
		m.Until("the standings", func() bool { return r.Phase == action.Standings })
		var order []string
		for _, e := range r.Entrants {
			order = append(order, e.Name)
		}
		if want := []string{"Di", "Bob", "Ann", "Cy"}; !slices.Equal(order, want) {
			t.Errorf("the standings are %v, want %v", order, want)
		}
		if run, err := m.Book("Di").BestRun(r.Level); run == nil || world.Duration(run.Time) != r.Entrants[0].Time {
			t.Errorf("the winner's run was kept as %v: %v", run, err)
		}
		winner, _ := m.App.Seats.Profiles.Named("Di")
		if stats := m.App.Records.History(winner).Stats(r.Level.ID); stats.Tries != 1 || stats.Finishes != 1 || stats.Ticks == 0 {
			t.Errorf("the winner's statistics are %+v", stats)
		}
		m.Tap(ebiten.KeyEscape, ebiten.KeyArrowRight, ebiten.KeyEnter)
		m.On("title")
		if m.App.Online != nil {
			t.Error("the server outlives the race")
		}
	})
}

func TestLeavingALobbyThatVotes(t *testing.T) {
	apptest.Play(t, app.Options{Race: true}, func(m *apptest.Machine) {
		m.Choose("vote")
		m.Until("the ballot", func() bool { return len(m.Race().Candidates) > 0 })
		m.Tap(ebiten.KeyEscape)
		m.On("title")
	})
}

func TestRoundsOnOneLevelWithALateSeat(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		m.On("ride")
		m.App.Window.ReturnToFirst()
		if err := m.App.RaceAlone(&action.RacePlan{Levels: []string{"test"}, Rounds: 2}); err != nil {
			t.Fatal(err)
		}
		m.In(action.Countdown)
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the results", func() bool { return m.Race().Phase == action.Results && !m.App.Window.Top().Steering })
		m.Tap(ebiten.KeySpace, ebiten.KeyArrowRight)
		if len(m.App.Seats.Input.Taken()) != 1 || m.Focus() != "start" {
			t.Fatalf("steering left the seats %v, and the focus on %q", m.App.Seats.Input.Taken(), m.Focus())
		}
		m.Pass(time.Second)
		m.Tap(ebiten.KeyW, ebiten.KeyEnter)
		m.In(action.Racing)
		m.Hold(ebiten.KeyQ, true) // so the second seat is watched
		m.Until("watching", func() bool {
			shown := m.App.Runner.Frame.Targets
			return len(shown) == 2 && shown[0].ID == shown[1].ID
		})
		m.Hold(ebiten.KeyA, true)
		m.In(action.Standings)
		if e := m.Race().Entrants; len(e) != 2 || e[0].Points != 50 || e[1].Points != 18 {
			t.Errorf("the standings are %+v", e)
		}
	})
}

func TestRaceFindsLevelsOfAFolderChosenMeanwhile(t *testing.T) {
	folder := filepath.Dir(apptest.LevelFile(t, apptest.Sprint()))
	apptest.Play(t, app.Options{Race: true}, func(m *apptest.Machine) {
		m.App.Prefs.Change(func(s *config.Game) { s.Levels.OwnFolder = folder })
		m.App.Online.Game.Racer.SetPlan(action.RacePlan{Levels: []string{"test"}})
		m.Choose("start")
		m.In(action.Countdown)
	})
}

func TestRacingNeedsNoDataFolder(t *testing.T) {
	level := apptest.LevelFile(t, apptest.Sprint())
	apptest.Play(t, app.Options{
		Level: level, Race: true, Dirs: config.Dirs{Data: filepath.Join(level, "under a file")},
	}, func(m *apptest.Machine) {
		m.Hold(ebiten.KeyArrowUp, true)
		m.In(action.Results)
	})
}

func TestARaceWithSharedStrawberriesIsSavedButSetsNoTime(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint())}, func(m *apptest.Machine) {
		m.On("ride")
		m.App.Window.ReturnToFirst()
		if err := m.App.RaceAlone(&action.RacePlan{Levels: []string{"test"}, Rules: action.ForPot}); err != nil {
			t.Fatal(err)
		}
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the replay", func() bool { return len(m.App.Records.Archive().List("")) > 0 })
		if saved, times := m.App.Records.Archive().List("")[0], m.Book("Ann").On("test"); !saved.Finished || len(times) > 0 {
			t.Errorf("the replay is %+v, and the times are %+v", saved, times)
		}
	})
}

func TestARaceOnAHostsEditedCopyLeavesTheRecordAndItsReplayCanBeWatched(t *testing.T) {
	const id = "berm_dune_sea"
	home, record := apptest.NewHome(t, apptest.Named), records.Time{Level: id, Version: campaign.Ref(id).Version, Ticks: 3107}
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) {
		if err := m.Book("Ann").Submit(record, nil); err != nil {
			t.Fatal(err)
		}
		friend := m.Network.Serve(host.Options{Levels: racetest.Strips(id)})
		m.Join(friend.Address)
		m.On("game")
		m.App.Race(&action.RacePlan{})
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the replay", func() bool { return len(m.App.Records.Archive().List("")) > 0 })
		m.App.Window.ReturnToFirst()
	})
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) {
		times := m.Times("Ann")
		current := slices.IndexFunc(times, func(row string) bool { return strings.HasSuffix(row, "yes") })
		if len(times) != 2 || current < 0 || !strings.HasPrefix(times[current], id+" 31.07") || !strings.HasSuffix(times[1-current], "no") {
			t.Errorf("the times are %q", times)
		}
		saved := m.App.Records.Archive().List("")[0]
		m.App.WatchFile(saved.Path)
		m.On("replay")
		m.Frame()
		if shown := m.App.Runner.Frame.Level.Loaded.Track.Ref; shown != saved.Ref() || shown == campaign.Ref(id) {
			t.Errorf("the replay is of %v, and is shown on %v", saved.Ref(), shown)
		}
	})
}

func TestEscapeAndLosingTheFocusPauseARaceAtOneMachine(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, apptest.Sprint()), Race: true}, func(m *apptest.Machine) {
		r := m.Race()
		for phase, pause := range []func(){
			action.Countdown: func() { m.Tap(ebiten.KeyEscape) },
			action.Racing:    func() { m.Devices.Focused = false },
		} {
			if pause == nil {
				continue
			}
			m.In(action.Phase(phase))
			m.Pass(500 * time.Millisecond)
			pause()
			m.On("pause")
			m.Pass(100 * time.Millisecond)
			left := r.Left
			m.Pass(12 * time.Second)
			if r.Phase != action.Phase(phase) || r.Left != left {
				t.Fatalf("phase %d with %v left has gone on to phase %d with %v", phase, left, r.Phase, r.Left)
			}
			m.Devices.Focused = true
			m.Tap(ebiten.KeyEscape)
		}
		m.Hold(ebiten.KeyArrowUp, true)
		m.Until("the finish", func() bool { return r.Seats[0].Fate == action.Finished })
		if took := r.Seats[0].Time; took > 5*time.Second {
			t.Errorf("the ride took %v", took)
		}
	})
}

func TestEachSeatAtAKeyboardRetriesByItself(t *testing.T) {
	level := apptest.LevelFile(t, worldtest.Entity("end", "EndOfLevel", 150, 0.5))
	apptest.Play(t, app.Options{Level: level, Players: 2, Race: true}, func(m *apptest.Machine) {
		r := m.Race()
		m.In(action.Racing)
		m.Hold(ebiten.KeyArrowUp, true)
		m.Pass(3 * time.Second)
		m.Tap(ebiten.KeyEnter) // the shared key is for whoever stands
		if clocks := [...]int{r.Seats[0].Scene.Clock, r.Seats[1].Scene.Clock}; clocks[0] < 300 || clocks[1] > 50 {
			t.Errorf("after the shared key the tries have lasted %v ticks", clocks)
		}
		m.Hold(m.App.Seats.Input.Bindings.Keys[0][input.Turn].Key, true)
		m.Until("the respawn", func() bool { return r.Seats[0].PutBack })
	})
}
