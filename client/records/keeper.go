package records

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"berm/assets/campaign"
	"berm/assets/library"

	"berm/client/levels"
	"berm/client/ride"
	"berm/client/window"
	"berm/config"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/replay"
	"berm/game/world"
)

// Keeper enters tries in the players' books and in the archive of replays. It
// belongs to the game's goroutine.
type Keeper struct {
	// Changes counts the changes to the books, so that a menu knows when to count again.
	Changes int

	window *window.Window
	dirs   config.Dirs
	levels *levels.Levels
	books  map[profile.ID]*Book
}

// NewKeeper returns a keeper that shows its failures in a window.
func NewKeeper(w *window.Window, dirs config.Dirs, levels *levels.Levels) *Keeper {
	return &Keeper{window: w, dirs: dirs, levels: levels, books: map[profile.ID]*Book{}}
}

// Book returns a player's best times.
func (k *Keeper) Book(player Profile) *Book {
	if k.books[player.ID] == nil {
		k.books[player.ID] = k.open(player)
	}
	return k.books[player.ID]
}

func (k *Keeper) open(player Profile) *Book {
	if player.Guest {
		return NewGuestBook()
	}
	book, err := Open(k.dirs, player)
	k.window.Complain(err)
	levels := k.levels.Shelf().Library
	k.change(func() error { return adopt(k.window.Context(), book, levels, book.Levels()...) }, nil)
	return book
}

// adopt files the times that name only a level's id under the version that is installed.
func adopt(ctx context.Context, book *Book, levels *library.Library, ids ...string) error {
	return book.Adopt(ids, func(id string) (level.Version, error) { return levels.InstalledVersion(ctx, id) })
}

// change does something to a book in the background, since it waits for the disk. Then may be nil.
func (k *Keeper) change(do func() error, then func()) {
	k.window.Background(func() func() {
		err := do()
		return func() {
			k.Changes++
			k.window.Complain(err)
			if then != nil {
				then()
			}
		}
	})
}

// BestRun returns a function that reads a player's best run on a level, or gives nil. Call that in the background.
func (k *Keeper) BestRun(player Profile, on level.Ref) func() (*replay.Replay, error) {
	book, levels := k.Book(player), k.levels.Shelf().Library
	return func() (*replay.Replay, error) {
		adoption := adopt(k.window.Context(), book, levels, on.ID) // the level may be a file that has only now been opened
		run, err := book.BestRun(on)
		return run, cmp.Or(err, adoption)
	}
}

// Archive returns everybody's replays.
func (k *Keeper) Archive() Archive { return Archive(k.dirs.Replays()) }

// Enter stores a try. One that was given up at once is not worth a file.
func (k *Keeper) Enter(player Profile, track *world.Track, result ride.Result) {
	if result.Finished || result.Replay != nil && result.Ticks >= 2*world.TicksPerSecond {
		k.EnterLater(player, track, func() ride.Result { return result })
	}
}

// EnterLater stores a try whose result takes a while to work out. It does both in the background, where quitting waits for them.
func (k *Keeper) EnterLater(player Profile, track *world.Track, work func() ride.Result) {
	book, when := k.Book(player), time.Now()
	book.SetPlayer(player.Name)
	finish := Time{Level: track.Ref.ID, Version: track.Ref.Version}
	if entry := k.levels.Index.Entry(finish.Level); entry != nil && entry.Origin == library.Named {
		finish.File, _ = filepath.Abs(entry.Path) // it fails only without a working folder
	}
	k.change(func() error {
		var submitted, archived error
		result := work()
		if result.Finished {
			finish.Ticks = result.Ticks
			submitted = book.Submit(finish, result.Replay)
		}
		if result.Replay != nil {
			_, archived = k.Archive().Save(result.Replay, track.Level.Name, when)
		}
		return cmp.Or(submitted, archived) // a full disk is said once
	}, nil)
}

// Clear forgets a player's best time on a version of a level, and then calls a function, unless that is nil.
func (k *Keeper) Clear(player Profile, on level.Ref, then func()) {
	book := k.Book(player)
	k.change(func() error { return book.Clear(on) }, then)
}

// Progress returns the first level of the campaign that a player has not finished, and how many they have.
func (k *Keeper) Progress(player Profile) (next string, finished int) {
	all, book := campaign.Levels(), k.Book(player)
	next = all[0]
	for _, id := range slices.Backward(all) {
		shipped := campaign.Ref(id)
		if slices.ContainsFunc(book.On(id), func(best Time) bool { return best.Ref().Matches(shipped) }) {
			finished++
		} else {
			next = id
		}
	}
	return next, finished
}
