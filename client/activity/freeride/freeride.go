// Package freeride is free riding: every seat on one level, each with its own clock, retries and ghost.
package freeride

import (
	"slices"
	"time"

	"berm/assets/xmoto/lists"
	"berm/client/activity"
	"berm/client/input"
	"berm/client/levels"
	"berm/client/menus/boards"
	"berm/client/menus/browser"
	"berm/client/prefs"
	"berm/client/records/progress"
	"berm/client/remote"
	"berm/client/ride"
	"berm/client/seats"
	"berm/client/sound"
	"berm/client/viewport"
	"berm/client/window"
	"berm/config"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/level"
	"berm/game/replay"
	"berm/ui/widget"
)

// reloadEvery is how often a level's file is checked for changes, for those who are editing it.
const reloadEvery = 500 * time.Millisecond

// Activity is a free ride on one level. Fill in its exported fields, and call Start.
type Activity struct {
	Window  *window.Window
	Runner  *activity.Runner
	Loader  *activity.Loader
	Prefs   *prefs.Store
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	Gallery *browser.Gallery
	Sound   *sound.System

	Level *levels.Prepared
	Rival *replay.Replay // that the players chose to ride against, or nil

	// These are nil unless the ride is part of a game on the network.
	Game   *remote.Game
	Online activity.OnlineMenus
	Boards *boards.Menus

	// Where the ride leads. The pause menu offers Race on the network, and MainMenu otherwise.
	NextLevel, PreviousLevel, Settings, MainMenu, Race func()
	Watch                                              func(*replay.Replay)
	// RecordReplay gets the replay of a world record, and calls a function if it can.
	RecordReplay func(lists.Record, func(*replay.Replay))

	screen     *window.Screen
	bySeat     [config.MaxSeats]*seatRide // nil for an empty seat
	seated     []*seatRide                // the same, without the gaps
	record     *replay.Replay             // of the world record, if it rides along
	practice   bool
	overview   bool    // the ride stands still, and shows the whole level
	pulledBack float64 // how far the cameras have got with that, from 0 to 1
	nextReload time.Duration
}

// Start opens the ride's screen. The ride lasts until that closes.
func (a *Activity) Start() {
	a.screen = a.Runner.Start(a, &window.Screen{Name: "ride", Steering: true, Draw: a.draw, Closed: a.end})
	a.Window.Log.Debug("riding", "level", a.Level.Loaded.ID)
}

// Ride returns the ride of a seat, or nil if that is empty.
func (a *Activity) Ride(seat int) *ride.Ride {
	if a.bySeat[seat] == nil {
		return nil
	}
	return a.bySeat[seat].ride
}

func (a *Activity) end() {
	for _, s := range a.seated {
		s.ride.GiveUp()
	}
	a.bySeat, a.seated = [config.MaxSeats]*seatRide{}, nil
	if a.Game != nil {
		a.Game.SetLevel(level.Ref{})
	}
}

// Advance implements [activity.Activity].
func (a *Activity) Advance(f *viewport.Frame) {
	a.followSeats()
	a.reloadIfEdited()
	if a.Window.Top() == a.screen {
		a.takeCommands()
	}
	f.Level = a.Level
	a.moveOverview()
	if a.Window.Runs(a.screen) && !a.overview {
		f.Elapsed = a.Window.Elapsed
	}
	for _, s := range a.seated {
		s.advance(f.Elapsed)
		target := s.target()
		f.Targets, f.Bikes = append(f.Targets, target), append(f.Bikes, target.Bike)
	}
	if a.Game != nil {
		a.sendFrames()
		f.Bikes = a.Game.AppendBikes(f.Bikes, nil, a.Window.Time())
	}
}

// followSeats starts and ends the rides of players who have come and gone.
func (a *Activity) followSeats() {
	if a.Window.Top() == a.screen {
		a.Seats.Input.EnsureRider()
	}
	for seat, s := range a.bySeat {
		taken := a.Seats.Input.Device(seat) != input.Nobody
		switch {
		case taken && (s == nil || s.player.ID != a.Seats.Player(seat).ID):
			if s != nil {
				s.ride.GiveUp()
			}
			a.bySeat[seat] = newSeatRide(a, seat)
		case !taken && s != nil && len(a.Seats.Input.Taken()) > 0:
			s.ride.GiveUp()
			a.bySeat[seat] = nil
		case taken:
			s.rename(a.Seats.Player(seat))
		}
	}
	a.seated = slices.DeleteFunc(append(a.seated[:0], a.bySeat[:]...), func(s *seatRide) bool { return s == nil })
}

// sendFrames shows the seats to the others on the level.
func (a *Activity) sendFrames() {
	var frames [config.MaxSeats]frame.Frame
	var sent [config.MaxSeats]*frame.Frame
	for i, s := range a.seated {
		if s.ride.World != nil && a.Window.Runs(a.screen) { // a paused rider fades away
			pose := s.ride.Rider().Pose()
			frames[i], sent[i] = frame.FromPose(&pose, event.Seconds(s.ride.World.Scene.Clock)), &frames[i]
		}
	}
	a.Game.SetLevel(a.Level.Loaded.Track.Ref)
	a.Game.Session.SendFrames(time.Now(), sent[:len(a.seated)])
}

// allFinished reports whether it is time for the next level.
func (a *Activity) allFinished() bool {
	return !slices.ContainsFunc(a.seated, func(s *seatRide) bool { return !s.ride.Finished() })
}

// reloadIfEdited starts again on the new version when the level's file has changed. A broken file leaves the ride as it is.
func (a *Activity) reloadIfEdited() {
	if a.Window.Now < a.nextReload {
		return
	}
	a.nextReload = a.Window.Now + reloadEvery
	if !a.Level.Loaded.Changed() {
		return
	}
	a.Loader.Prepare(a.Level.Loaded.Load, func(edited *levels.Prepared, err error) {
		a.Window.Complain(err)
		if err == nil && a.Window.Has(a.screen) {
			a.end()
			a.Level, a.record = edited, nil
			a.Window.Log.Debug("reloaded", "level", edited.Loaded.ID)
		}
	})
}

func (a *Activity) draw(c *widget.Context) {
	a.Runner.DrawOverlay(c, a.Online)
	scriptWantsMouse := slices.ContainsFunc(a.seated, func(s *seatRide) bool { return s.ride.WantsMouse() })
	if !scriptWantsMouse && c.Clicked(a.Runner.Area) {
		a.openPause()
	}
}
