package app

import (
	"errors"
	"fmt"

	"berm/assets/library"
	"berm/game/level"
	"berm/netcode/session"
	"berm/ui/screen"
	"berm/ui/theme"
)

// follow rides the level that another player is on.
func (o *online) follow(p session.Player) {
	switch {
	case o.company.Racer.Entered():
		if !p.Racing {
			o.Notices.Add("Leave the race first, to ride with "+p.Name, theme.Warn)
		}
	case p.Racing:
		o.openRace(nil)
	case p.Level.ID == "":
		o.Notices.Add(p.Name+" is not on a level", theme.Warn)
	case p.Level.Matches(o.company.Level()):
		o.Remove(o.talk)
	default:
		o.Remove(o.talk)
		o.rideAlong(p.Level)
	}
}

// rideAlong rides a level that others are on, and fetches it from them if need be.
func (o *online) rideAlong(ref level.Ref) {
	from := o.levels.Collection()
	waiting := o.Wait("Looking for the level")
	o.Background(func() func() {
		loaded, err := from.Library.LoadRef(o.Context(), ref)
		return func() {
			o.Replace(waiting, func() {
				if errors.Is(err, library.ErrUnknown) || errors.Is(err, library.ErrOtherVersion) {
					o.fetch(ref)
				} else {
					o.ride(func() (*library.Loaded, error) { return loaded, err }, nil)
				}
			})
		}
	})
}

// fetch gets a level from those who ride it, showing how far it has got, and rides it.
func (o *online) fetch(ref level.Ref) {
	download, from, keeping := o.company.Fetch(ref), o.levels.Collection(), false
	dialog := o.Dialog("fetching", func() screen.Dialog {
		fetched := download.Progress()
		busy := screen.Busy{Text: fmt.Sprintf("%s: %d of %d KB", ref.ID, fetched.Got>>10, fetched.Size>>10)}
		busy.Fraction = float64(fetched.Got) / float64(max(fetched.Size, 1))
		return screen.Dialog{Title: "Fetching the level", Rows: []screen.Row{busy, o.CancelButton()}}
	})
	dialog.Closed = download.Cancel
	dialog.Update = func() {
		fetched := download.Progress()
		if !fetched.Done || keeping {
			return
		}
		keeping = true
		o.Background(func() func() {
			var loaded *library.Loaded
			err := fetched.Err
			if err == nil {
				loaded, err = from.Library.Keep(ref, fetched.File)
			}
			return func() {
				o.Replace(dialog, func() {
					if err != nil {
						o.Tell("You do not have their level", fmt.Sprintf("It is called %s, and %v.", ref.ID, err))
					} else {
						o.ride(alreadyRead(loaded), nil)
					}
				})
			}
		})
	}
}
