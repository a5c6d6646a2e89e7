// Package replays lists replays and plays them.
package replays

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/activity"
	"berm/client/levels"
	"berm/client/ride"
	"berm/client/viewport"
	"berm/client/window"
	"berm/game/level"
	"berm/game/replay"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// Show is a replay that is ready to watch.
type Show struct {
	Run    *replay.Replay
	Course *levels.Prepared
	Colour paint.Colour // of its rider's name
	Ride   func()       // against it
}

// afterEnd is how long the picture goes on after a replay, so that a crash comes to rest.
const afterEnd = 6 * time.Second

type viewer struct {
	*window.Window
	Show
	stage    *activity.Stage
	screen   *window.Screen
	viewing  *ride.Viewing
	playedAt time.Duration // when the replay last moved
}

// Play plays a replay on a stage, until the player leaves it.
func Play(w *window.Window, on *activity.Stage, show Show) {
	v := &viewer{Window: w, Show: show, stage: on, viewing: ride.Watch(show.Run, show.Course.Loaded.Track)}
	v.screen = on.Begin(v, &window.Screen{Name: "replay", Draw: v.draw})
}

func (v *viewer) Advance(f *viewport.Frame) {
	w := v.viewing
	if w.Paused = w.Paused || v.Devices.Blurred; v.Top() == v.screen && v.Devices.Pressed[ebiten.KeySpace] {
		w.Toggle()
	}
	if over := w.Over(); v.Top() == v.screen && !over {
		f.Elapsed, v.playedAt = w.Advance(v.Elapsed), v.Now
		if w.Over() {
			v.Log.Debug("replay over", "ticks", w.Scene.Clock)
		}
	} else {
		w.Events = w.Events[:0]
		if over && v.Now-v.playedAt < afterEnd {
			f.Elapsed = v.Elapsed
		}
	}
	f.Level, f.Targets = v.Course, append(f.Targets, viewport.Target{
		Bike:     viewport.Bike{ID: action.Rider{Client: viewport.Recorded}, Pose: w.Shown(), Opacity: 1},
		Previous: &w.Previous, Scene: &w.Scene, Blend: w.Blend(), Events: w.Events, Cut: w.Cut, Running: !w.Over(),
		Display: hud.Seat{Name: w.Player, Status: cmp.Or(v.Course.Loaded.Name, w.Level), Colour: v.Colour, Clock: world.Duration(w.Scene.Clock)},
	})
	w.Cut = false
}

func (v *viewer) draw(c *widget.Context) {
	w := v.viewing
	v.stage.View.DrawDisplays(c)
	warning := ""
	if !v.Course.Loaded.Track.Ref.Matches(level.Ref{ID: w.Level, Version: w.Version}) {
		warning = "This replay was made on another version of the level, and may not fit it."
	}
	screen.Playback{
		Warning: warning,
		At:      world.Duration(w.Scene.Clock), Length: world.Duration(w.End()), Paused: w.Paused || w.Over(), Speed: fmt.Sprintf("%g×", w.Speed),
		Toggle: w.Toggle, Seek: w.SeekTo, Hurry: w.Hurry, Ride: v.Ride, Back: v.Pop,
	}.Draw(c)
}
