// Package progress is how far the players have got: it records each try in the
// background, and works out medals and the next level of the campaign. The files
// themselves belong to package records.
package progress

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"berm/assets/campaign"
	"berm/assets/library"

	"berm/client/levels"
	"berm/client/records"
	"berm/client/ride"
	"berm/client/window"
	"berm/config"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/replay"
	"berm/game/world"
)

// Tracker enters tries in the players' books and in the archive of replays. It
// belongs to the game's goroutine.
type Tracker struct {
	// Changes counts the changes to the books and histories, so that a menu knows when to count again.
	Changes int
	// Marks counts the changes to favourites and blacklists alone, which a menu can follow more cheaply.
	Marks int

	window *window.Window
	dirs   config.Dirs
	levels *levels.Manager

	books     map[profile.ID]*records.Book
	histories map[profile.ID]*records.History
	campaign  []level.Ref // read once, since the title screen asks in every frame
}

// NewTracker returns a tracker that shows its failures in a window.
func NewTracker(w *window.Window, dirs config.Dirs, manager *levels.Manager) *Tracker {
	return &Tracker{
		window: w, dirs: dirs, levels: manager,
		books: map[profile.ID]*records.Book{}, histories: map[profile.ID]*records.History{},
	}
}

// Book returns a player's best times.
func (t *Tracker) Book(player records.Profile) *records.Book {
	if t.books[player.ID] == nil {
		t.books[player.ID] = t.open(player)
	}
	return t.books[player.ID]
}

func (t *Tracker) open(player records.Profile) *records.Book {
	if player.Guest {
		return records.NewGuestBook()
	}
	book, err := records.Open(t.dirs, player)
	t.window.Complain(err)
	installed := t.levels.Collection().Library
	t.change(func() error { return book.AdoptInstalled(t.window.Context(), installed, book.Levels()...) }, nil)
	return book
}

// change does something to a book in the background, since it waits for the disk. Then may be nil.
func (t *Tracker) change(do func() error, then func()) {
	t.window.Background(func() func() {
		err := do()
		return func() {
			t.Changes++
			t.window.Complain(err)
			if then != nil {
				then()
			}
		}
	})
}

// BestRun returns a function that reads a player's best run on a level, or gives nil. Call that in the background.
func (t *Tracker) BestRun(player records.Profile, on level.Ref) func() (*replay.Replay, error) {
	book, installed := t.Book(player), t.levels.Collection().Library
	return func() (*replay.Replay, error) {
		adoption := book.AdoptInstalled(t.window.Context(), installed, on.ID) // the level may be a file that has only now been opened
		run, err := book.BestRun(on)
		return run, cmp.Or(err, adoption)
	}
}

// Archive returns everybody's replays.
func (t *Tracker) Archive() records.Archive { return records.Archive(t.dirs.Replays()) }

// Record stores a try, which the statistics show at once. One that was given up at the start is not worth a replay.
func (t *Tracker) Record(player records.Profile, track *world.Track, result ride.Result) {
	t.History(player).Count(track.Ref.ID, statsOf(result, time.Now()))
	if !result.Finished && result.Ticks < 2*world.TicksPerSecond {
		result.Replay = nil
	}
	t.store(player, track, func() ride.Result { return result })
}

// RecordLater stores a try whose result takes a while to work out. It does both in the background, where quitting waits for them.
func (t *Tracker) RecordLater(player records.Profile, track *world.Track, work func() ride.Result) {
	history, when := t.History(player), time.Now()
	t.store(player, track, func() ride.Result {
		result := work()
		history.Count(track.Ref.ID, statsOf(result, when))
		return result
	})
}

func (t *Tracker) store(player records.Profile, track *world.Track, work func() ride.Result) {
	book, history, when := t.Book(player), t.History(player), time.Now()
	book.SetPlayer(player.Name)
	finish := records.Time{Level: track.Ref.ID, Version: track.Ref.Version}
	if entry := t.levels.Index.Entry(finish.Level); entry != nil && entry.Origin == library.Named {
		finish.File, _ = filepath.Abs(entry.Path) // it fails only without a working folder
	}
	t.change(func() error {
		var submitted, archived error
		result := work()
		if result.Finished {
			finish.Ticks = result.Ticks
			submitted = book.Submit(finish, result.Replay)
		}
		if result.Replay != nil {
			_, archived = t.Archive().Save(result.Replay, track.Level.Name, when)
		}
		return cmp.Or(submitted, archived, history.Save()) // a full disk is said once
	}, nil)
}

// Clear forgets a player's best time on a version of a level, and then calls a function, unless that is nil.
func (t *Tracker) Clear(player records.Profile, on level.Ref, then func()) {
	book := t.Book(player)
	t.change(func() error { return book.Clear(on) }, then)
}

// Progress returns the first level of the campaign that a player has not finished, and how many they have.
func (t *Tracker) Progress(player records.Profile) (next string, finished int) {
	if t.campaign == nil {
		for _, id := range campaign.Levels() {
			t.campaign = append(t.campaign, campaign.Ref(id))
		}
	}
	book := t.Book(player)
	next = t.campaign[0].ID
	for _, shipped := range slices.Backward(t.campaign) {
		if slices.ContainsFunc(book.On(shipped.ID), func(best records.Time) bool { return best.Ref().Matches(shipped) }) {
			finished++
		} else {
			next = shipped.ID
		}
	}
	return next, finished
}
