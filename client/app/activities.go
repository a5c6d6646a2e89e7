package app

import (
	"berm/assets/library"
	"berm/assets/xmoto/lists"
	"berm/client/activity"
	"berm/client/activity/freeride"
	"berm/client/activity/playback"
	"berm/client/activity/racing"
	"berm/client/levels"
	"berm/client/window"
	"berm/game/replay"
	"berm/netcode/protocol/action"
)

// Ride loads a level and rides it, in place of whatever was going on. The rival is a replay to ride against, or nil.
func (a *App) Ride(source activity.Source, rival *replay.Replay) {
	a.Seats.Input.EnsureRider()
	a.Loader.Load(source, func(prepared *levels.Prepared) {
		list, listScreen := a.returnToList(prepared.Loaded.ID)
		ride := &freeride.Activity{
			Window: a.Window, Runner: a.Runner, Loader: a.Loader, Prefs: a.Prefs, Seats: a.Seats,
			Levels: a.Levels, Records: a.Records, Gallery: a.Gallery, Sound: a.sound,
			Level: prepared, Rival: rival,
			Settings: a.openSettings, MainMenu: a.goHome, Race: func() { a.Race(nil) },
		}
		ride.NextLevel = func() { a.rideOrReturn(list.After(ride.Level.Loaded.ID), listScreen) }
		ride.PreviousLevel = func() { a.rideOrReturn(list.Before(ride.Level.Loaded.ID), listScreen) }
		ride.Watch = func(run *replay.Replay) { a.play(run, ride.Level) }
		ride.RecordReplay = a.Site.RecordReplay
		if a.Online != nil {
			ride.Game, ride.Online, ride.Boards = a.Online.Game, a.Online, a.boards
		}
		ride.Start()
	})
}

// rideIfOpen rides a level that was chosen from a list, unless its world of the campaign has still to be opened.
func (a *App) rideIfOpen(entry *library.Entry) {
	if a.campaign.Admit(entry.ID) {
		a.Ride(entry.Load, nil)
	}
}

// levelList is a screen that a ride is chosen on, and that leaving the ride leads back to.
type levelList interface {
	After(id string) *library.Entry
	Before(id string) *library.Entry
}

// returnToList puts a list of levels on top with one selected: the campaign if it was chosen there, and otherwise the browser.
func (a *App) returnToList(selected string) (levelList, *window.Screen) {
	browsing := a.browser != nil && a.Window.Has(a.browser.Screen)
	if !browsing && a.campaign.Screen != nil && a.Window.Has(a.campaign.Screen) && a.campaign.Select(selected) {
		a.Window.Return(a.campaign.Screen)
		return a.campaign, a.campaign.Screen
	}
	if !browsing {
		a.goHome()
		a.openBrowser("")
	}
	a.Window.Return(a.browser.Screen)
	a.browser.Wanted = selected
	return a.browser, a.browser.Screen
}

// rideOrReturn rides a level or, at the end of a list, where there is none, shows the list.
func (a *App) rideOrReturn(entry *library.Entry, list *window.Screen) {
	if entry == nil || a.campaign.Locked(entry.ID) {
		a.Window.Return(list)
	}
	if entry != nil {
		a.rideIfOpen(entry)
	}
}

// Race enters the race of the game on the network. The plan is as for [racing.Activity.Start].
func (a *App) Race(plan *action.RacePlan) {
	a.goHome()
	race := a.newRace()
	race.Online = a.Online
	race.Start(plan)
}

// RaceAlone races the seats of this machine, in a private game that ends with the race.
func (a *App) RaceAlone(plan *action.RacePlan) error {
	game, err := a.connector.HostPrivate()
	if err != nil {
		return err
	}
	a.goOnline(game)
	a.Online.LeaveWith(a.newRace().Start(plan))
	return nil
}

func (a *App) newRace() *racing.Activity {
	return &racing.Activity{
		Window: a.Window, Runner: a.Runner, Loader: a.Loader, Prefs: a.Prefs, Seats: a.Seats,
		Levels: a.Levels, Records: a.Records, Gallery: a.Gallery, Sound: a.sound,
		Game: a.Online.Game, Settings: a.openSettings,
	}
}

// WatchFile plays the replay in a file.
func (a *App) WatchFile(path string) {
	a.watch(func() (*replay.Replay, error) { return replay.ReadFile(path) })
}

func (a *App) watchRecord(record lists.Record) {
	a.Site.RecordReplay(record, func(run *replay.Replay) { a.watch(func() (*replay.Replay, error) { return run, nil }) })
}

func (a *App) raceRecord(on *library.Entry, record lists.Record) {
	a.Site.RecordReplay(record, func(run *replay.Replay) { a.Ride(on.Load, run) })
}

// watch reads a replay and its level in the background, and plays it.
func (a *App) watch(read func() (*replay.Replay, error)) {
	var recorded *replay.Replay
	collection := a.Levels.Collection()
	a.Loader.Load(func() (_ *library.Loaded, err error) {
		recorded, err = read()
		if err != nil {
			return nil, err
		}
		return playback.LevelOf(a.Window.Context(), recorded, collection)
	}, func(prepared *levels.Prepared) { a.play(recorded, prepared) })
}

func (a *App) play(recorded *replay.Replay, prepared *levels.Prepared) {
	viewer := &playback.Activity{
		Window: a.Window, Runner: a.Runner, Replay: recorded, Level: prepared, Colour: a.Seats.Palette.Colour(0),
		RideAgainst: func() { a.Ride(prepared.Loaded.Load, recorded) },
	}
	viewer.Start()
}
