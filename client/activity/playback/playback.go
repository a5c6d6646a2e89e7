// Package playback plays a replay, with controls to pause, seek and change the speed.
package playback

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/library"
	"berm/client/activity"
	"berm/client/levels"
	"berm/client/ride"
	"berm/client/viewport"
	"berm/client/window"
	"berm/game/replay"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// afterEnd is how long the picture goes on after a replay, so that a crash comes to rest.
const afterEnd = 6 * time.Second

// Activity is a replay on the screen. Fill in its exported fields, and call Start.
type Activity struct {
	Window *window.Window
	Runner *activity.Runner

	Replay *replay.Replay
	Level  *levels.Prepared
	Colour paint.Colour // of the rider's name

	// RideAgainst starts a ride with the replay as its ghost.
	RideAgainst func()

	screen   *window.Screen
	viewing  *ride.Viewing
	playedAt time.Duration // when the replay last moved
}

// LevelOf loads the version of the level that a replay was made on or, if that is gone, the present one.
func LevelOf(ctx context.Context, recorded *replay.Replay, from *levels.Collection) (*library.Loaded, error) {
	loaded, err := from.Library.LoadRef(ctx, recorded.Ref())
	if errors.Is(err, library.ErrOtherVersion) {
		return from.Library.Load(ctx, recorded.Level)
	}
	return loaded, err
}

// Start plays the replay until the player leaves its screen.
func (a *Activity) Start() {
	a.viewing = ride.Watch(a.Replay, a.Level.Loaded.Track)
	a.screen = a.Runner.Start(a, &window.Screen{Name: "replay", Draw: a.draw})
}

// Advance implements [activity.Activity].
func (a *Activity) Advance(f *viewport.Frame) {
	f.Level, f.Elapsed = a.Level, a.play()
	v := a.viewing
	scene := &v.Playback.Scene
	f.Targets = append(f.Targets, viewport.Target{
		Bike:     viewport.Bike{ID: action.Rider{Client: viewport.Recorded}, Pose: v.ShownPose(), Opacity: 1},
		Previous: &v.Previous, Scene: scene, Blend: v.Blend(), Events: v.Events, Cut: v.Cut, Running: !v.Playback.Over(),
		Display: hud.Seat{
			Name:   a.Replay.Player,
			Status: cmp.Or(levels.Localise(a.Window.Translator, &a.Level.Loaded.Entry, a.Level.Loaded.Name), a.Replay.Level), Colour: a.Colour,
			Clock: world.Duration(scene.Clock),
		},
	})
	v.Cut = false
}

// play moves the replay on, and returns how much of the level's time has passed.
func (a *Activity) play() time.Duration {
	w, v := a.Window, a.viewing
	onTop := w.Top() == a.screen
	v.Paused = v.Paused || w.Devices.Blurred
	if onTop && w.Devices.Pressed[ebiten.KeySpace] {
		v.Toggle()
	}
	if onTop && !v.Playback.Over() {
		played := v.Advance(w.Elapsed)
		a.playedAt = w.Now
		if v.Playback.Over() {
			w.Log.Debug("replay over", "ticks", v.Playback.Scene.Clock)
		}
		return played
	}
	v.Events = v.Events[:0]
	if v.Playback.Over() && w.Now-a.playedAt < afterEnd {
		return w.Elapsed
	}
	return 0
}

func (a *Activity) draw(c *widget.Context) {
	v := a.viewing
	a.Runner.Viewports.DrawDisplays(c, paint.Rect{})
	controls := screen.Playback{
		At: world.Duration(v.Playback.Scene.Clock), Length: world.Duration(v.Playback.End()),
		Paused: v.Paused || v.Playback.Over(), Speed: c.Decimal(v.Speed, -1) + "×",
		Toggle: v.Toggle, Seek: v.SeekTo, Hurry: v.ChangeSpeed, Ride: a.RideAgainst, Back: a.Window.Pop,
	}
	if !a.Level.Loaded.Track.Ref.Matches(a.Replay.Ref()) {
		controls.Warning = c.T("This replay was made on another version of the level, and may not fit it.")
	}
	controls.Draw(c)
}
