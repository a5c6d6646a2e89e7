// Package importing is the dialogs that take over X-Moto's players.
package importing

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"berm/assets/xmoto/database"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/records/importer"
	"berm/client/records/progress"
	"berm/client/seats"
	"berm/client/window"
	"berm/config"
)

// Menu opens the dialogs.
type Menu struct {
	Window  *window.Window
	Prefs   *prefs.Store
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	Dirs    config.Dirs
}

// found returns the path of X-Moto's database, or "" if there is none.
func (m *Menu) found() string {
	path := m.Levels.Collection().Install.DatabasePath()
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// Offer offers to import, if X-Moto's database is here and the player has not answered yet. It calls then when all that is over.
func (m *Menu) Offer(then func()) {
	path := m.found()
	if path == "" || importer.Answered(m.Dirs) {
		then()
		return
	}
	decline := func() {
		m.Window.Complain(importer.Decline(m.Dirs))
		then()
	}
	m.read(path, func(source *importer.Source, err error) {
		switch {
		case errors.Is(err, database.ErrLocked): // it may not be at the next start
			m.tellFailure(err, then)
		case err != nil:
			m.tellFailure(err, decline)
		case len(source.Profiles) == 0:
			then()
		default:
			m.ask(source, then, decline)
		}
	})
}

// Open imports at the player's wish, and asks where the database is if it is not found.
func (m *Menu) Open() {
	if path := m.found(); path != "" {
		m.openAt(path)
		return
	}
	m.Window.Ask(window.Question{
		Title: m.Window.T("Where is xm.db?"),
		Help:  m.Window.T("X-Moto keeps its players in that file, and Berm has found none. Type its path, or its folder's."),
		Check: func(path string) error {
			_, err := os.Stat(path)
			return errors.Unwrap(err) // the player can see the path
		},
	}, m.openAt)
}

func (m *Menu) openAt(path string) {
	nothing := func() {}
	m.read(path, func(source *importer.Source, err error) {
		switch {
		case err != nil:
			m.tellFailure(err, nothing)
		case len(source.Profiles) == 0:
			m.Window.Tell(m.Window.T("There is nothing to import"), m.Window.T("X-Moto has no players yet."))
		default:
			m.ask(source, nothing, nothing)
		}
	})
}

func (m *Menu) read(path string, then func(*importer.Source, error)) {
	w := m.Window
	waiting := w.Wait(w.T("Reading X-Moto's players"))
	w.Background(func() func() {
		source, err := importer.Read(w.Context(), path, m.Dirs)
		return func() { w.Replace(waiting, func() { then(source, err) }) }
	})
}

// run imports. If the player cancels it, what has been stored by then stays.
func (m *Menu) run(source *importer.Source, then func()) {
	w, collection := m.Window, m.Levels.Collection()
	before := m.Seats.Profiles.All()
	players, err := source.Match(m.Seats.Profiles)
	if err != nil {
		m.tellFailure(err, then)
		return
	}
	var targets []importer.Target
	for _, player := range players {
		targets = append(targets, importer.Target{Book: m.Records.Book(player), History: m.Records.History(player)})
	}
	ctx, cancel := context.WithCancel(w.Context())
	waiting := w.Wait(w.T("Bringing over times and ghosts"))
	waiting.Closed = cancel
	w.Background(func() func() {
		results, err := source.Copy(ctx, collection.Install, targets)
		for _, to := range targets {
			err = cmp.Or(err, to.Book.AdoptInstalled(ctx, collection.Library, to.Book.Levels()...))
		}
		return func() {
			m.Records.Changes++
			m.Levels.Rescan(false)
			w.Replace(waiting, func() {
				if err != nil {
					m.tellFailure(err, then)
					return
				}
				latest := players[source.Latest()]
				m.takeFirstSeat(latest, !slices.Contains(before, latest))
				m.tellResults(players, results, m.takeSettings(source), then)
			})
		}
	})
}

func (m *Menu) takeSettings(source *importer.Source) importer.Changes {
	changes := source.Settings(m.Prefs.Game, &m.Window.Labels)
	if changes.Keys() > 0 || changes.Language != "" {
		m.Prefs.Change(changes.Apply)
	}
	return changes
}

// takeFirstSeat puts a player in place of one whose name Berm made up, and deletes that one unless they have ridden.
func (m *Menu) takeFirstSeat(player records.Profile, isNew bool) {
	madeUp := m.Seats.FirstPlayer()
	if !madeUp.Unnamed || madeUp.ID == player.ID {
		return
	}
	m.Seats.Replace(m.Seats.First(), player)
	history := m.Records.History(madeUp)
	marked := len(history.Marks(records.Favourite)) + len(history.Marks(records.Blacklisted))
	if _, ridden := history.AllStats(); ridden.Tries > 0 || marked > 0 || len(m.Records.Book(madeUp).Levels()) > 0 {
		return
	}
	m.Seats.Delete(madeUp.ID)
	if isNew { // they get the colours that the title screen has been showing
		player.Livery = madeUp.Livery
		m.Seats.Save(player)
	}
}
