package editor

import (
	"fmt"
	"time"

	"berm/client/explain"
	"berm/client/input"
	"berm/client/levels"
	"berm/client/ride"
	"berm/client/viewport"
	"berm/client/window"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/level/maker"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/theme"
	"berm/ui/widget"
)

// rideRequest is a test ride that has been asked for.
type rideRequest struct {
	from *geom.Vec // nil for the start
	at   time.Duration
}

// trace is the way that a ride took. A return to a checkpoint begins another stretch.
type trace struct {
	stretches [][]geom.Vec
	crashes   []geom.Vec
}

// ride starts a test ride as soon as the level is ready, from a point or, with nil, from the start.
func (e *Editor) ride(from *geom.Vec) {
	e.tools.Finish()
	if from != nil {
		from = new(e.Doc().Rest(edit.NewEntity(level.Start, *from), *from))
	}
	e.wanted = &rideRequest{from, e.Window.Now}
	e.Seats.Input.EnsureRider()
}

func (e *Editor) startWantedRide() {
	b, wanted := &e.builds, e.wanted
	if wanted == nil || b.ready != b.latest {
		return
	}
	e.wanted = nil
	switch {
	case e.Window.Top() != e.screen:
	case b.broken != nil:
		e.Window.Tell(e.Window.T("The level cannot be ridden"), explain.Error(e.Window.Translator, b.broken))
	default:
		t := &testRide{editor: e, from: wanted.from, seat: e.Seats.First()}
		t.load(b.rideable)
		t.screen = e.Runner.Start(t, &window.Screen{Name: "test-ride", Steering: true, Draw: t.draw})
		e.Window.Log.Debug("test ride", "waited", e.Window.Now-wanted.at)
	}
}

// testRide is the first seat's ride on the level that is being edited. It sets no personal best.
type testRide struct {
	editor *Editor
	screen *window.Screen
	from   *geom.Vec
	seat   int

	level   *levels.Prepared
	ride    *ride.Ride
	best    int           // the maker's time on this version, or 0
	ghost   *replay.Ghost // of that time, from the next try on
	outcome hud.Banner
	traced  int // the clock at the last point of the trace; negative if the next begins a new one
}

func (t *testRide) load(prepared *levels.Prepared) {
	e, track := t.editor, prepared.Loaded.Track
	t.level, t.best, t.ghost, t.traced = prepared, 0, nil, -1
	if t.from != nil {
		track = track.StartingAt(*t.from)
	}
	t.ride = ride.New(ride.Setup{Track: track, Player: e.Seats.Player(t.seat).Name, Keys: e.Seats.Input.ScriptKeys(t.seat), Ended: t.ended})
	finish, ok := maker.Of(track)
	if !ok {
		return
	}
	t.best = finish.Time
	e.Window.Background(func() func() {
		recorded, err := finish.Ghost(e.Window.Context(), track)
		return func() {
			switch {
			case t.level != prepared || t.best != finish.Time:
			case err != nil:
				t.best = 0 // so that any finish replaces a run that no longer rides
			default:
				t.ghost = replay.NewGhost(recorded)
			}
		}
	})
}

// Advance implements [activity.Activity].
func (t *testRide) Advance(f *viewport.Frame) {
	e := t.editor
	if ready := e.builds.rideable; ready != nil && ready.Loaded.Track.Ref != t.level.Loaded.Track.Ref { // the script has been reloaded
		t.load(ready)
	}
	if e.Window.Top() == t.screen {
		t.takeKeys()
	}
	if !e.Window.Has(t.screen) {
		e.Advance(f)
		return
	}
	var in run.Input
	if e.Window.Runs(t.screen) && t.ride.Err == nil {
		f.Elapsed, in = e.Window.Elapsed, run.Quantise(e.Seats.Input.Controls(t.seat))
		in.Hooks = e.Seats.Input.HookHits(t.seat, t.ride.KeyHooks())
	}
	if !t.ride.Down() {
		t.ride.Ghost = t.ghost
	}
	t.ride.Advance(f.Elapsed, in)
	t.follow()
	target := t.target()
	f.Level, f.Targets, f.Bikes = t.level, append(f.Targets, target), append(f.Bikes, target.Bike)
	if e.Game != nil {
		t.sendFrame()
		f.Bikes = e.Game.AppendBikes(f.Bikes, nil, time.Now())
	}
}

func (t *testRide) takeKeys() {
	e := t.editor
	pressed := &e.Window.Devices.Pressed
	padRetry, _ := e.Seats.Input.PadRetry(t.seat)
	switch {
	case e.Seats.Input.Hit(input.Pause) || e.Window.Devices.Hit(input.Escape()) || pressed[rideKey] || pressed[rideHereKey]:
		e.Window.Remove(t.screen)
	case padRetry || e.Seats.Input.Hit(input.Retry):
		atCheckpoint := t.ride.Retry()
		if atCheckpoint {
			e.trace.stretches = append(e.trace.stretches, nil)
		} else {
			t.traced = -1
		}
	}
}

// follow adds to the trace. The last try's stays until the next has got under way.
func (t *testRide) follow() {
	trace := &t.editor.trace
	if !t.ride.Started || t.ride.Err != nil || t.ride.Clock() <= t.traced {
		return
	}
	if t.traced < 0 {
		trace.stretches, trace.crashes = [][]geom.Vec{nil}, nil
	}
	t.traced = t.ride.Clock()
	last := &trace.stretches[len(trace.stretches)-1]
	*last = append(*last, t.ride.Pose().Frame.Pos)
}

// sendFrame shows the ride to friends who are on the same version.
func (t *testRide) sendFrame() {
	e := t.editor
	if t.ride.World != nil && t.level.Loaded.Track.Ref == e.shared {
		sent := frame.FromPose(new(t.ride.Rider().Pose()), event.Seconds(t.ride.World.Scene.Clock))
		e.Game.Session.SendFrames(time.Now(), []*frame.Frame{&sent})
	}
}

// ended makes a finish from the start the level's own, if it is the best on this version.
func (t *testRide) ended(result ride.Result) {
	e := t.editor
	e.Window.Log.Debug("try", "finished", result.Finished, "crashed", result.Crashed, "ticks", result.Ticks)
	t.outcome = hud.Banner{Title: theme.Clock(world.Duration(result.Ticks)), Colour: theme.Good}
	switch {
	case !result.Finished:
		t.outcome = hud.Banner{Title: e.Window.T("Crashed"), Colour: theme.Bad}
		if result.Crashed {
			e.trace.crashes = append(e.trace.crashes, t.ride.Rider().Pose().Frame.Pos)
		}
	case t.from != nil:
		t.outcome.Detail = e.Window.T("Only a ride from the start sets the medals.")
	case t.best > 0 && result.Ticks >= t.best:
		t.outcome.Detail = e.Window.T("The level's ghost stays at %s.", theme.Clock(world.Duration(t.best)))
	case result.Replay != nil:
		stored, err := maker.Store(result.Replay.Run, t.ride.Player, result.Ticks)
		e.Window.Complain(err)
		if err == nil {
			e.tools.Annotate(func(d *edit.Document) { d.SetMakerRun(stored) })
			t.best, t.ghost = result.Ticks, replay.NewGhost(result.Replay)
			t.outcome.Detail = e.Window.T("This ride is the level's ghost now, and sets its medals.")
		}
	}
}

func (t *testRide) target() viewport.Target {
	const ghostOpacity, ghostLivery = 0.42, 8
	e, r := t.editor, t.ride
	target := viewport.Target{Bike: e.Seats.Bike(t.seat), Display: e.Seats.Display(t.seat), Cut: r.Cut, Events: r.Events}
	r.Cut = false
	t.addHints(&target.Display)
	if r.World == nil {
		target.Scene, target.Pose.Frame.Pos = new(world.NewScene(r.Track)), r.Track.Level.Start()
		return target
	}
	target.Previous, target.Scene, target.Blend = &r.Previous, r.Scene(), r.Blend()
	target.Pose, target.Opacity, target.Running = r.Pose(), 1, !r.Down()
	target.Display.Clock = world.Duration(r.Clock())
	if r.Ghost != nil && r.Started {
		target.Ghosts = []viewport.Bike{{
			ID: action.Rider{Client: viewport.Recorded}, Name: r.Ghost.Player, Livery: ghostLivery,
			Pose: r.PoseOf(r.Ghost), Opacity: ghostOpacity,
		}}
	}
	return target
}

func (t *testRide) addHints(display *hud.Seat) {
	keys := t.editor.Seats.Input
	retry, back := hud.Hint{
		Key: keys.KeyLabel(input.Retry), Meaning: t.editor.Window.T("Retry"),
	}, hud.Hint{Key: t.editor.Window.T("key|Esc"), Meaning: t.editor.Window.T("Back to the editor")}
	if keys.Device(t.seat) == input.Gamepad {
		retry.Key, back.Key = input.PadRetry.String(), input.PadPause.String()
	}
	switch {
	case t.ride.Err != nil:
		reason := fmt.Sprintf("%.300s", explain.Error(t.editor.Window.Translator, t.ride.Err))
		display.Banner = hud.Banner{Title: t.editor.Window.T("This level has stopped"), Colour: theme.Warn, Detail: reason}
	case t.ride.Down():
		display.Banner = t.outcome
	case !t.ride.Started:
		display.Hints = append(keys.ControlHints(t.seat), back)
	}
	display.Banner.Hints = []hud.Hint{retry, back}
}

func (t *testRide) draw(c *widget.Context) {
	e := t.editor
	e.Runner.DrawOverlay(c, e.Online)
	if !t.ride.WantsMouse() && c.Clicked(e.Runner.Area) {
		e.Window.Remove(t.screen)
	}
}
