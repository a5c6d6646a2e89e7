package app_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/viewport"
	"berm/e2e/testkit"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/worldtest"
	"berm/netcode/protocol/action"
	"berm/ui/widget"
)

// glide is a level on which the bike floats to the right at a constant speed, after a push.
var glide = worldtest.Script(`Game.SetGravity(0, 0)
	function OnLoad() Game.SetPlayerPosition(0, 20, 1) Game.AddForceToPlayer(1500, 0, 0, 50, 0) return true end`)

// expectEvenMotion shows frames on a display's beat, each begun up to 2 ms late as a system would.
// From one to the next, one of the first machine's bikes must move by the same distance.
func expectEvenMotion(t *testing.T, hertz int, bike func(*viewport.Frame) float64, machines ...*apptest.Machine) {
	const settle, watch, tolerance = 2, 1, 0.1 // seconds, and a share of the distance
	random, began := rand.New(rand.NewPCG(1, 2)), time.Now()
	var places []float64
	for frame := range (settle + watch) * hertz {
		due := began.Add(time.Duration(frame+1) * time.Second / time.Duration(hertz))
		time.Sleep(time.Until(due) + time.Duration(random.Int64N(int64(2*time.Millisecond))))
		synctest.Wait()
		for _, m := range machines {
			m.App.Window.Step(m.App, &m.Devices, widget.Input{})
		}
		if frame >= settle*hertz {
			places = append(places, bike(&machines[0].App.Runner.Frame))
		}
	}
	worst := 0.0
	for i := range places[2:] {
		before, after := places[i+1]-places[i], places[i+2]-places[i+1]
		worst = max(worst, math.Abs(after/before-1))
	}
	if speed := (places[len(places)-1] - places[0]) / watch; speed < 1 || !(worst <= tolerance) {
		t.Errorf("at %.1f m/s, one frame's move differs from the next by %.1f%%", speed, 100*worst)
	}
}

func ownBike(f *viewport.Frame) float64    { return f.Targets[0].Pose.Frame.Pos.X }
func remoteBike(f *viewport.Frame) float64 { return f.Bikes[len(f.Targets)].Pose.Frame.Pos.X }

func TestMotionIsEven(t *testing.T) {
	start := func(m *apptest.Machine) {
		m.On("ride")
		m.Hold(ebiten.KeyArrowDown, true) // any key sets the level going
		m.Pass(100 * time.Millisecond)
	}
	for _, hertz := range []int{60, 120, 144} {
		each := func(name string, options app.Options, test func(t *testing.T, m *apptest.Machine, level string)) {
			t.Run(fmt.Sprint(name, "/", hertz), func(t *testing.T) {
				t.Parallel()
				options.Level = apptest.LevelFile(t, glide)
				apptest.Play(t, options, func(m *apptest.Machine) { test(t, m, options.Level) })
			})
		}
		each("free ride", app.Options{}, func(t *testing.T, m *apptest.Machine, _ string) {
			start(m)
			expectEvenMotion(t, hertz, ownBike, m)
		})
		each("replay", app.Options{}, func(t *testing.T, m *apptest.Machine, _ string) {
			m.On("ride")
			track := m.Ride(0).Track
			controls := run.New(track, 0, nil)
			controls.Holds = run.Holds{{Ticks: 1000}}
			m.FreeRide().Watch(testkit.Must(replay.FromRun(t.Context(), controls, track, "Ann")))
			expectEvenMotion(t, hertz, ownBike, m)
		})
		each("race", app.Options{Race: true}, func(t *testing.T, m *apptest.Machine, _ string) {
			m.In(action.Racing)
			expectEvenMotion(t, hertz, ownBike, m)
		})
		each("remote rider", app.Options{}, func(t *testing.T, m *apptest.Machine, level string) {
			guest := m.Neighbour("Guest", app.Options{Join: m.Host().Address, Level: level})
			m.App.Ride(m.App.Loader.ByID("test"), nil)
			start(guest)
			expectEvenMotion(t, hertz, remoteBike, m, guest)
		})
		each("rival", app.Options{}, func(t *testing.T, m *apptest.Machine, level string) {
			guest := m.Neighbour("Guest", app.Options{Join: m.Host().Address, Level: level})
			guest.On("ride")
			for _, racer := range []*apptest.Machine{m, guest} {
				racer.App.Race(&action.RacePlan{Levels: []string{"test"}})
			}
			m.In(action.Racing)
			expectEvenMotion(t, hertz, remoteBike, m, guest)
		})
	}
}
