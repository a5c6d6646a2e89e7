package title

import (
	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/activity"
	"berm/client/levels"
	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/client/window"
	"berm/game/geom"
	"berm/game/replay"
	"berm/game/world"
)

// backdropLevel is where the picture behind the menus is taken.
const backdropLevel = "berm_brook_hopping"

// Backdrop makes the picture behind the menus: a bike in the middle of a jump.
type Backdrop struct {
	Window *window.Window
	Runner *activity.Runner
	Loader *activity.Loader

	requested bool
}

// Update prepares the picture when it is first needed. A level that the player waits for comes first. Call it in every frame.
func (b *Backdrop) Update() {
	if b.requested || b.Runner.Visible() || b.Window.Top().Waiting {
		return
	}
	b.requested = true
	source := b.Loader.ByID(backdropLevel)
	var target viewport.Target
	b.Loader.Prepare(func() (*library.Loaded, error) {
		loaded, err := source()
		if err == nil {
			target, err = midJump(loaded.Track)
		}
		return loaded, err
	}, func(prepared *levels.Prepared, err error) {
		b.Window.Complain(err)
		b.Runner.Still = activity.Still{Level: prepared, Target: target}
	})
}

func (b *Backdrop) setLivery(wearing livery.Index) {
	if b.Runner.Still.Target.Livery != wearing {
		b.Runner.Still.Target.Livery = wearing
		b.Runner.Redraw()
	}
}

// midJump returns the moment of a level's recorded run just after the bike climbs fastest.
func midJump(track *world.Track) (viewport.Target, error) {
	recorded, err := campaign.Ghost(track)
	if err != nil {
		return viewport.Target{}, err
	}
	playback, takeOff, fastest := replay.NewPlayback(recorded, track), 0, 0.0
	for clock := range playback.End() {
		if climb := playback.Pose(float64(clock+1)).Frame.Pos.Y - playback.Pose(float64(clock)).Frame.Pos.Y; climb > fastest {
			takeOff, fastest = clock, climb
		}
	}
	moment := takeOff + world.TicksPerSecond/3
	playback.Seek(moment)
	playback.Scene.Messages = nil
	playback.Scene.Camera = world.Camera{Zoom: 0.3, Offset: geom.V(-2.2, -0.4)} // the menu is on the left
	return viewport.Target{Bike: viewport.Bike{Pose: playback.Pose(float64(moment)), Opacity: 1}, Scene: &playback.Scene, Cut: true}, nil
}
