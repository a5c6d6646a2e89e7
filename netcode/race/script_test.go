package race_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// fromFile returns a level of the folder testdata.
func fromFile(t *testing.T, name string) racetest.Levels {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	info, err := level.ParseInfo(file)
	if err != nil {
		t.Fatal(err)
	}
	return racetest.Levels{info.ID: file}
}

// pressing returns a pilot that presses the script's first key at a tick, and opens the throttle after that.
func pressing(at int) racetest.Pilot {
	return func(tick int) run.Input {
		if tick == at {
			return run.Input{Hooks: 1}
		}
		return after(at)(tick)
	}
}

func TestEachSeatHasTheScriptsKeys(t *testing.T) {
	play(t, fromFile(t, "race-draws-key-levels.lvl"), rotation(), func(r *simulation) {
		ann := r.join("ann", racetest.Dawdler, pressing(50), pressing(0)) // the last presses during the countdown
		r.start(ann)
		equal(r, "the key", ann.view.Seats[1].Hooks[0].Key, "j")
		wall := func(seat int) float64 {
			scene := ann.view.Seats[seat].Scene
			pos, _ := scene.Body(scene.Track().BlockIndex("wall"))
			return pos.Y
		}
		r.until("the key's tick is shown", func() bool { return ann.view.Seats[1].Scene.Clock > 50 })
		equal(r, "the wall is lifted at once, and for that seat alone", wall(1) > wall(0), true)
		ann.reach(action.Results)
		equal(r, "the results", ann.table(), "1 ann3 25, 2 ann2 18, 0 ann 0")
		equal(r, "corrections", ann.Stats()[1].Corrections, 0)
		ann.verifyRides(3)
	})
}

func TestTheCountdownShowsWhatOnLoadHasDone(t *testing.T) {
	play(t, fromFile(t, "onload-waits.lvl"), rotation(), func(r *simulation) {
		ann := r.join("ann", racetest.Idle)
		ann.SetReady(true)
		ann.reach(action.Countdown)
		for ann.view.Seats[0].Time < time.Second {
			seat := ann.view.Seats[0]
			for _, scene := range []*world.Scene{seat.Previous, seat.Scene} {
				gate, _ := scene.Body(scene.Track().BlockIndex("gate"))
				if len(scene.Messages) != 1 || gate.X != 2 || !scene.Camera.Manual {
					r.t.Fatalf("at %v: messages %v, the gate at %v, camera %+v", seat.Time, scene.Messages, gate, scene.Camera)
				}
			}
			if ann.view.Phase == action.Countdown && seat.Time != 0 {
				r.t.Fatalf("the clock shows %v before the go", seat.Time)
			}
			r.step()
		}
	})
}

func TestWhoIsNotIdle(t *testing.T) {
	const (
		keys    = `function OnLoad() Game.SetKeyHook("j", "Nothing") return true end function Nothing() end`
		message = `function Tick() if Game.GetTime() < %d then Game.ClearMessages() Game.Message("Read on") end return true end`
		carried = `function Tick() if Game.GetTime() < 6 then Game.SetPlayerPosition(-30 + 3 * Game.GetTime(), 0.1, 1) end return true end`
	)
	byKeys := func(tick int) run.Input {
		if tick%500 == 0 && tick <= 1000 {
			return run.Input{Hooks: 1}
		}
		return run.Input{}
	}
	for name, c := range map[string]struct {
		script string
		pilot  racetest.Pilot
		spared time.Duration // beyond the idle time, to within a second
	}{
		"plays by the script's keys":   {keys, byKeys, 10 * time.Second},
		"reads a message":              {fmt.Sprintf(message, 3), racetest.Idle, 8 * time.Second},
		"is shown messages for ever":   {fmt.Sprintf(message, 1000), racetest.Idle, race.ReadingTime},
		"is carried along by a script": {carried, racetest.Idle, 6 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			script := "<script><![CDATA[" + c.script + "]]></script>"
			play(t, racetest.Levels{"a": racetest.Strip("a", script)}, rotation(), func(r *simulation) {
				r.referee.Reconfigure(referee.Settings{TimeLimit: time.Minute})
				ann := r.join("ann", c.pilot)
				r.start(ann)
				spared := ann.reach(action.Results) - race.IdleTime
				if fate := ann.view.Seats[0].Fate; fate != action.Idled || (spared-c.spared).Abs() > time.Second {
					r.t.Errorf("the fate is %d after a further %v, want to be idled after %v", fate, spared, c.spared)
				}
			})
		})
	}
}

func TestADrawSkipsWhatCannotBeRacedButANamedLevelIsTried(t *testing.T) {
	levels := racetest.Strips("good")
	levels["endless"] = bytes.Replace(racetest.Strip("endless", ""), []byte("EndOfLevel"), []byte("Sprite"), 1)
	levels["fails"] = racetest.Strip("fails", `<script>function Tick() error("no") end</script>`)
	levels["cut"] = []byte("<level")
	play(t, levels, action.RacePlan{Rounds: 3, Vote: true}, func(r *simulation) {
		host := r.host("host", after(0))
		r.wait(time.Second)
		equal(r, "the ballot", fmt.Sprint(host.view.Candidates), "[{good 0}]")
		for range 3 {
			r.round(host)
			equal(r, "the level drawn", host.view.Level.ID, "good")
		}
		equal(r, "notices", host.told("cannot be raced"), 0)
		host.reach(action.Lobby)
		host.SetPlan(rotation("endless"))
		r.start(host)
		equal(r, "the level named", host.view.Level.ID, "endless")
	})
}
