package racing

import (
	"time"

	"berm/client/viewport"
	"berm/config"
	"berm/game/geom"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/paint"
)

// newsDelay is about how long after a finish shows here the server's word of it comes.
const newsDelay = 150 * time.Millisecond

// followFinish notes the race while the track shows, and fills the frame with the replay of its finish while the results do.
func (a *Activity) followFinish(f *viewport.Frame, racing []racer.Seat) {
	a.lobby.Replaying = ""
	switch {
	case a.phase < action.Racing:
		a.replay = finishReplay{}
	case a.showsTrack():
		a.noteRace(f, racing)
	case a.phase >= action.Results && a.level != nil && a.replay.ready():
		f.Level, a.lobby.Replaying = a.level, a.replay.star.Name
		a.replay.play(f, a.Window.Elapsed, replayCamera(a.Window.UI.Canvas.Bounds()))
	}
}

func (a *Activity) noteRace(f *viewport.Frame, racing []racer.Seat) {
	scenes := make([]*world.Scene, 0, config.MaxSeats)
	for i := range racing {
		scenes = append(scenes, racing[i].Scene)
	}
	a.replay.note(a.Window.Now, f, scenes)
	for i := range a.view.Entrants {
		e := &a.view.Entrants[i]
		rider := e.Rider
		if e.Own && int(rider.Seat) < len(a.seatOf) {
			rider = action.Rider{Client: viewport.Local, Seat: uint8(a.seatOf[rider.Seat])}
		}
		if e.Time > 0 {
			a.replay.finish(a.Window.Now-newsDelay, rider, e.Time)
		}
	}
}

// replayCamera keeps the bike on the upper left of the screen, where the results leave it open.
func replayCamera(screen paint.Rect) world.Camera {
	const halfHeight = 8.0 // metres
	return world.Camera{Zoom: 1 / halfHeight, Manual: true, Offset: geom.V(0.08*halfHeight*screen.W/screen.H, -0.42*halfHeight)}
}
