// Package follow takes this machine to where other players are: into their race, or onto their level, which it fetches from them
// if need be. In a game that a player hosts, it takes the guests along wherever the host goes.
package follow

import (
	"errors"
	"slices"

	"berm/assets/library"
	"berm/client/activity"
	"berm/client/explain"
	"berm/client/levels"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/window"
	"berm/game/level"
	"berm/netcode/session"
	"berm/ui/theme"
)

// Follower follows the players of one game.
type Follower struct {
	Window *window.Window
	Runner *activity.Runner
	Seats  *seats.Seating
	Levels *levels.Manager
	Game   *remote.Game

	// Where following leads.
	Ride func(activity.Source)
	Race func()
	// CloseList closes the list in which a player was chosen, if it is open.
	CloseList func()

	party party
}

// Player goes to where another player is, or says why it cannot.
func (f *Follower) Player(p session.Player) {
	switch {
	case f.Game.Racer.Entered():
		if !p.Racing {
			f.Window.Notices.Add(f.Window.T("Leave the race first, to ride with %s", p.Name), theme.Warn)
		}
	case p.Racing:
		f.Race()
	case p.Level.ID == "":
		f.Window.Notices.Add(f.Window.T("%s is not on a level", p.Name), theme.Warn)
	case p.Level.Matches(f.Game.Level()):
		f.CloseList()
	default:
		f.CloseList()
		f.rideLevel(p.Level)
	}
}

// Others goes to where the host is, which may be the menus. Without a host it does what the others are doing: their race, or else
// the level that most of them ride. It reports false if there is nobody to go by.
func (f *Follower) Others() bool {
	if host, hosted := f.host(); hosted {
		if there := placeOf(host); there != (place{}) {
			f.goTo(there)
		}
		return true
	}
	if slices.ContainsFunc(f.Game.Session.Players(), func(p session.Player) bool { return p.Racing }) {
		f.Race()
		return true
	}
	busiest := f.Game.Busiest()
	if busiest.ID == "" {
		return false
	}
	f.rideLevel(busiest)
	return true
}

// rideLevel rides the very version that others are on.
func (f *Follower) rideLevel(ref level.Ref) {
	f.withLevel(ref, f.Game.Session.Fetch, func(loaded *library.Loaded) { f.Ride(activity.AlreadyRead(loaded)) })
}

// WithServerLevel calls a function with a version of a level, which it fetches from the server if need be, or says why it cannot.
func (f *Follower) WithServerLevel(ref level.Ref, then func(*library.Loaded)) {
	f.withLevel(ref, f.Game.Session.FetchServerLevel, then)
}

func (f *Follower) withLevel(ref level.Ref, fetch func(level.Ref) *session.Download, then func(*library.Loaded)) {
	w, collection := f.Window, f.Levels.Collection()
	waiting := w.Wait(w.T("Looking for the level"))
	w.Background(func() func() {
		loaded, err := collection.Library.LoadRef(w.Context(), ref)
		return func() {
			w.Replace(waiting, func() {
				switch {
				case errors.Is(err, library.ErrUnknown) || errors.Is(err, library.ErrOtherVersion):
					f.fetch(ref, fetch(ref), then)
				case err != nil:
					w.Tell(w.T("This cannot be opened"), explain.Error(w.Translator, err))
				default:
					then(loaded)
				}
			})
		}
	})
}
