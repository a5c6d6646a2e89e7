package app

import (
	"berm/assets/library"
	"berm/client/activity"
	"berm/client/activity/playback"
	"berm/client/levels"
	"berm/game/replay"
	"berm/netcode/protocol/action"
)

// start does what the command line asks. What it can find wrong before the window opens is an error, for the terminal.
func (a *App) start(options Options) error {
	a.Seats.SeatPlayers(options.Name)
	for seat := range options.Players {
		a.Seats.Input.Toggle(seat)
	}
	switch {
	case options.Open != "":
		a.Open(options.Open)
		return nil
	case options.Edit:
		return a.startEditor(options.Level)
	case options.Replay != "":
		return a.startReplay(options.Replay)
	case options.Level == "":
		return a.startOn(nil, options)
	}
	entry, err := a.Levels.Collection().Library.Resolve(a.Window.Context(), options.Level)
	if err != nil {
		return err
	}
	first, err := entry.Load()
	if err != nil {
		return err
	}
	return a.startOn(first, options)
}

func (a *App) startReplay(path string) error {
	recorded, err := replay.ReadFile(path)
	if err != nil {
		return err
	}
	loaded, err := playback.LevelOf(a.Window.Context(), recorded, a.Levels.Collection())
	if err != nil {
		return err
	}
	a.Loader.Load(activity.AlreadyRead(loaded), func(prepared *levels.Prepared) { a.play(recorded, prepared) })
	return nil
}

// startOn skips the menus, if the command line says where to. The first level is nil if it names none.
func (a *App) startOn(first *library.Loaded, options Options) error {
	switch {
	case options.Join != "":
		return a.Join(options.Join, func() { a.startOnline(first, options.Race) })
	case options.Host:
		if err := a.Host(); err != nil {
			return err
		}
		a.startOnline(first, options.Race)
	case options.Race && first == nil:
		return a.RaceAlone(nil)
	case options.Race:
		return a.RaceAlone(planFor(first))
	case first != nil:
		a.Ride(activity.AlreadyRead(first), nil)
	default:
		a.Site.CheckQuietly()
		a.importMenu().Offer(a.Players.Welcome) // an imported player needs no name
	}
	return nil
}

// startOnline leaves a game's overview at once: for what was asked, for what the others are doing, or for the campaign.
func (a *App) startOnline(first *library.Loaded, race bool) {
	a.boards.NeverAsk = true
	switch {
	case race:
		a.Race(planFor(first))
	case first != nil:
		a.Ride(activity.AlreadyRead(first), nil)
	default:
		followed := a.follower.Others()
		if !followed {
			next, _ := a.Records.Progress(a.Seats.FirstPlayer())
			a.Ride(a.Loader.ByID(next), nil)
		}
	}
}

// planFor returns a cup on one level, or for nil on whichever the server picks.
func planFor(only *library.Loaded) *action.RacePlan {
	if only == nil {
		return &action.RacePlan{}
	}
	return &action.RacePlan{Levels: []string{only.ID}}
}
