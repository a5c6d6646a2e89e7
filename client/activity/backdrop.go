package activity

import (
	"berm/assets/campaign"
	"berm/client/levels"
	"berm/client/viewport"
	"berm/game/geom"
	"berm/game/replay"
	"berm/game/world"
)

// Backdrop is the scenery behind the menus. It stands still, so that a menu draws nothing while it waits.
type Backdrop struct {
	Course  *levels.Prepared // nil for none
	Subject viewport.Target
}

// InFlight returns the moment of a level's recorded run at which the bike climbs fastest.
func InFlight(track *world.Track) (viewport.Target, error) {
	run, err := campaign.Ghost(track)
	if err != nil {
		return viewport.Target{}, err
	}
	playback, best, fastest := replay.NewPlayback(run, track), 0, 0.0
	for clock := range playback.End() {
		if climb := playback.Pose(float64(clock+1)).Frame.Pos.Y - playback.Pose(float64(clock)).Frame.Pos.Y; climb > fastest {
			best, fastest = clock, climb
		}
	}
	const takeOff = world.TicksPerSecond / 3
	playback.Seek(best + takeOff)
	playback.Scene.Messages = nil
	playback.Scene.Camera = world.Camera{Zoom: 0.3, Offset: geom.V(-2.2, -0.4)} // the menu is on the left
	return viewport.Target{Bike: viewport.Bike{Pose: playback.Pose(float64(best + takeOff)), Opacity: 1}, Scene: &playback.Scene, Cut: true}, nil
}
