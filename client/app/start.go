package app

import (
	"berm/assets/library"
	"berm/client/levels"
	"berm/game/replay"
	"berm/netcode/protocol/action"
)

// start does what the command line asks. What it can find wrong before the
// window opens is an error, for the terminal.
func (a *app) start(options Options) error {
	a.seats.SeatPlayers(options.Name)
	for seat := range options.Players {
		a.seats.Input.Toggle(seat)
	}
	var run *replay.Replay
	var first *library.Loaded
	var err error
	if options.Replay != "" {
		if run, err = replay.ReadFile(options.Replay); err != nil {
			return err
		}
		first, err = levelOf(a.Context(), run, a.levels.Collection())
	} else if options.Level != "" {
		first, err = loadEntry(a.levels.Collection().Library.Resolve(a.Context(), options.Level))
	}
	if err != nil {
		return err
	}
	if run != nil {
		a.load(alreadyRead(first), func(course *levels.Prepared) { a.play(course, run) })
		return nil
	}
	return a.goStraightIn(options, first)
}

// goStraightIn skips the menus, if the command line says where to. The level may be nil.
func (a *app) goStraightIn(options Options, level *library.Loaded) error {
	var plan action.RacePlan
	if level != nil {
		plan.Levels = []string{level.ID}
	}
	begin := func(o *online) {
		switch {
		case options.Race:
			o.openRace(&plan)
		case level != nil:
			a.ride(alreadyRead(level), nil)
		case !o.joinIn():
			next, _ := a.records.Progress(a.seats.FirstPlayer())
			a.ride(a.levelCalled(next), nil)
		}
	}
	switch {
	case options.Join != "":
		return a.join(options.Join, begin)
	case options.Host:
		return a.host(begin)
	case options.Race && level == nil:
		return a.raceAlone(nil)
	case options.Race:
		return a.raceAlone(&plan)
	case level != nil:
		a.ride(alreadyRead(level), nil)
	default:
		a.profiles.Welcome()
	}
	return nil
}
