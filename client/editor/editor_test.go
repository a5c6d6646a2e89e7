package editor_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/editor"
	"berm/client/input"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/level/edit"
)

func doc(m *apptest.Machine) *edit.Document { return m.App.Runner.Current.(*editor.Editor).Doc() }

// drawGround lengthens the ground of a new level, which puts a finish on it.
func drawGround(m *apptest.Machine) {
	m.On("editor")
	m.Drag(310, 420, 360, 418, 420, 420, 480, 420)
}

func pressSave(m *apptest.Machine) {
	m.Hold(ebiten.KeyControl, true)
	m.Frame()
	m.Tap(ebiten.KeyS)
	m.Hold(ebiten.KeyControl, false)
}

func rideToTheFinish(m *apptest.Machine, key ebiten.Key) {
	finishes := m.Logged("finished=true")
	m.Tap(key)
	m.On("test-ride")
	m.Hold(ebiten.KeyArrowUp, true)
	m.Until("the finish", func() bool { return m.Logged("finished=true") > finishes })
	m.Hold(ebiten.KeyArrowUp, false)
	m.Tap(ebiten.KeyEscape)
	m.On("editor")
}

// saveNew saves a level that has no name yet, and returns its file.
func saveNew(m *apptest.Machine) string {
	pressSave(m)
	m.On("question")
	m.Enter("Green Hills")
	m.Logs("msg=saved")
	return filepath.Join(m.Dirs.Levels(), "green-hills.lvl")
}

func read(path string) *level.Level {
	return testkit.Must(level.Parse(testkit.Must(os.ReadFile(path))))
}

func TestTheMakersFinishIsTheGhostAndTheMedalsOfWhoeverRides(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Choose("editor")
		drawGround(m)
		m.Drag(340, 400) // where a ride from the pointer starts
		rideToTheFinish(m, ebiten.KeyF6)
		if run := testkit.Must(doc(m).Level()).MakerRun; run.Time != 0 {
			t.Errorf("a ride from the pointer has set %d", run.Time)
		}
		rideToTheFinish(m, ebiten.KeyF5)
		path := saveNew(m)
		made := read(path).MakerRun

		bob := m.Neighbour("Bob", app.Options{Level: path})
		bob.On("ride")
		bob.Until("the ghost", func() bool { return bob.Ride(0).Ghost != nil })
		ghost, gold := bob.Ride(0).Ghost, bob.FreeRide().Level.Targets.Gold
		if ghost.Player != "Ann" || made.Time == 0 || gold < made.Time {
			t.Errorf("after Ann's %d, the ghost is %s's and gold is %d", made.Time, ghost.Player, gold)
		}
	})
}

func TestFriendsRideEachSavedVersion(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		bob := m.Neighbour("Bob", app.Options{Join: m.Host().Address})
		bob.Until("the connection", bob.Connected)
		m.Choose("editor")
		drawGround(m)
		path := saveNew(m)
		follows := func() {
			want := read(path).Version()
			bob.Until("the saved version", func() bool {
				return bob.Screen() == "ride" && bob.FreeRide().Level.Loaded.Track.Ref.Version == want
			})
		}
		follows()
		m.Drag(480, 420, 520, 410, 600, 420)
		pressSave(m)
		m.Until("the second save", func() bool { return m.Logged("msg=saved") == 2 })
		follows()
	})
}

func TestUnsavedWorkIsBackedUpUntilItIsDiscarded(t *testing.T) {
	apptest.Play(t, app.Options{Edit: true}, func(m *apptest.Machine) {
		drawGround(m)
		m.Pass(2100 * time.Millisecond)
		// Another machine gets the folder as a crash would leave it.
		home := apptest.NewHome(t, apptest.Named)
		if err := os.CopyFS(home.Editor(), os.DirFS(m.Dirs.Editor())); err != nil {
			t.Fatal(err)
		}
		again := m.Neighbour("Ann", app.Options{Dirs: home, Edit: true})
		again.On("editor")
		if got, want := string(doc(again).Bytes()), string(doc(m).Bytes()); got != want {
			t.Errorf("after a crash the level is\n%s", got)
		}
		again.Tap(ebiten.KeyEscape)
		again.Choose("leave")
		again.Choose("discard")
		again.On("title")
		if left := testkit.Must(os.ReadDir(home.Editor())); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	})
}

func TestAFileThatHasChangedIsSavedAsACopy(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hills.lvl")
	apptest.Play(t, app.Options{Edit: true, Level: path}, func(m *apptest.Machine) {
		drawGround(m)
		pressSave(m)
		m.Logs("msg=saved")
		id, theirs := read(path).ID, string(testkit.Must(os.ReadFile(path)))+"<!-- theirs -->"
		testkit.Write(t, path, theirs)
		pressSave(m)
		m.On("conflict")
		m.Choose("save-copy")
		m.Until("the copy", func() bool { return m.Logged("msg=saved") == 2 })
		if string(testkit.Must(os.ReadFile(path))) != theirs || read(filepath.Join(m.Dirs.Levels(), "hills.lvl")).ID == id {
			t.Error("their file must stay, and the copy must have an id of its own")
		}
	})
}

func TestAScriptReloadsAndItsFailureIsAProblem(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor of this test is cp")
	}
	t.Setenv("VISUAL", "cp "+testkit.TempFile(t, "new.lua", "function OnLoad() missing() end"))
	apptest.Play(t, app.Options{Edit: true}, func(m *apptest.Machine) {
		drawGround(m)
		m.Logs("problems=0")
		before := m.Logged("problems=1")
		m.Tap(ebiten.KeyEscape)
		m.Choose("script")
		m.Until("the problem", func() bool { return m.Logged("problems=1") > before })
		if !strings.Contains(doc(m).Script(), "missing()") {
			t.Errorf("the script is %q", doc(m).Script())
		}
	})
}

func TestAGamepadDrawsPlacesUndoesAndRides(t *testing.T) {
	apptest.Play(t, app.Options{Edit: true}, func(m *apptest.Machine) {
		m.On("editor")
		pad := m.Pad(1)
		pad.Travel[input.ButtonA], pad.Travel[input.StickRight] = 1, 1
		m.Pass(800 * time.Millisecond)
		*pad = input.Pad{ID: 1}
		m.Frame()
		m.Press(1, input.ButtonRB, input.ButtonRB, input.ButtonA, input.ButtonA, input.ButtonX)
		if l := testkit.Must(doc(m).Level()); len(l.OwnBlocks()) != 2 || l.Count(level.Strawberry) != 1 {
			t.Errorf("the level is\n%s", doc(m).Bytes())
		}
		m.Press(1, input.ButtonRight)
		if m.Focus() == "stage" {
			t.Error("the D-pad does not reach the panel")
		}
		m.Press(1, input.ButtonStart)
		m.On("test-ride")
		m.Press(1, input.ButtonStart)
		m.On("editor")
	})
}

func TestAPartIsPlacedAndSetUpOnACopyOfBermsLevel(t *testing.T) {
	apptest.Play(t, app.Options{Edit: true, Level: "berm_tipping_point"}, func(m *apptest.Machine) {
		m.On("editor")
		if id := doc(m).Info().ID; id == "berm_tipping_point" {
			t.Error("one of Berm's levels is edited in place")
		}
		m.Tap(ebiten.KeyDigit5)
		m.Choose("gate")
		m.Drag(400, 200)
		m.Tap(ebiten.KeyDigit1)
		m.Drag(400, 190)
		m.Choose("seconds")
		m.Choose("texture")
		m.Choose("texture.Bricks")
		items := doc(m).Items()
		if gate := items[len(items)-1].Part; gate == nil || gate.Seconds != 3 || gate.Texture != "Bricks" {
			t.Errorf("the gate is %+v", gate)
		}
	})
}
