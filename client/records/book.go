// Package records keeps who the players are and what they have ridden: their
// [Profiles], each one's best times and best runs in a [Book], statistics and favourites in a [History],
// and every run in the [Archive]. Each file is replaced in one step and under a lock, so the game may be
// killed at any moment, and several copies of it may run at once.
package records

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"berm/assets/library"
	"berm/config"
	"berm/config/store"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/replay"
	"berm/ui/locale"
)

// Book is one player's best time on each version of each level, and the best run
// that has a replay. It is safe for concurrent use.
type Book struct {
	folder string // empty for a guest's, which stores nothing

	disk sync.Mutex // held through a whole change

	mu      sync.Mutex
	player  string
	times   times
	unsaved []func(times) // changes that the disk has not taken yet
}

// Open reads a profile's book. The result is usable even with an error, which
// names a file that could not be read. That file is left as it is, and the times
// are then those of the best runs' replays.
func Open(dirs config.Dirs, of Profile) (*Book, error) {
	b := &Book{player: of.Name, folder: bookFolder(dirs, of.ID), times: times{}}
	if _, err := os.Stat(b.folder); errors.Is(err, fs.ErrNotExist) {
		return b, nil
	}
	var file timesFile
	err := readShared(b.timesPath(), timesVersion, &file)
	if err == nil {
		b.times = file.times()
		return b, nil
	}
	recovered := b.timesOfRuns()
	b.unsaved = append(b.unsaved, func(t times) { t.merge(recovered) })
	b.times.merge(recovered)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	}
	return b, err
}

// NewGuestBook returns a book that lasts until the game ends.
func NewGuestBook() *Book { return &Book{times: times{}} }

func booksFolder(dirs config.Dirs) string { return filepath.Join(dirs.Data, "records") }

func bookFolder(dirs config.Dirs, id profile.ID) string {
	return filepath.Join(booksFolder(dirs), id.String())
}

func (b *Book) timesPath() string { return filepath.Join(b.folder, timesName) }

// SetPlayer gives the name that the book's file shows from its next change on.
func (b *Book) SetPlayer(name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.player = name
}

// Player returns the name of the book's player.
func (b *Book) Player() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.player
}

// Best returns the best time on a version of a level, in ticks. It reads no file.
func (b *Book) Best(on level.Ref) (ticks int, ok bool) {
	best, ok := b.find(on)
	return best.Ticks, ok
}

func (b *Book) find(on level.Ref) (Time, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.times.find(on)
}

// On returns the best time on each version of a level, in the order that those were first finished.
func (b *Book) On(id string) []Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.times[id])
}

// Levels returns the ids of the levels that have a time, sorted.
func (b *Book) Levels() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Sorted(maps.Keys(b.times))
}

// Submit enters a finish. run is its replay, or nil if it has none. With an error,
// the time still counts until the game ends. Submit waits for the disk.
func (b *Book) Submit(finish Time, run *replay.Replay) error {
	err := b.change(func(t times) { t.improve(finish) })
	var runErr error
	if run != nil && run.Finished {
		runErr = b.keepRun(finish.Ref(), run)
	}
	switch {
	case err != nil:
		return locale.Errorf("your time was not kept: %s", err)
	case runErr != nil:
		return locale.Errorf("your time was kept, but not its ghost: %s", runErr)
	}
	return nil
}

// Clear forgets the best time and the best run on a version of a level. The archive keeps its replays.
func (b *Book) Clear(on level.Ref) error {
	// The run goes first. If it outlived the time, it would be the ghost of the next one.
	err := cmp.Or(removeFiles(b.runPaths(on)), b.change(func(t times) { t.remove(on) }))
	if err != nil {
		return locale.Errorf("the time was not cleared for good: %s", err)
	}
	return nil
}

// Adopt files each time that names only a level's id under the version that installed gives
// for it. One for which that fails waits for the level to turn up. Adopt waits for the disk.
func (b *Book) Adopt(ids []string, installed func(id string) (level.Version, error)) error {
	var found []level.Ref
	for _, id := range ids {
		if _, waiting := b.Best(level.Ref{ID: id}); !waiting {
			continue
		}
		if version, err := installed(id); err == nil {
			found = append(found, level.Ref{ID: id, Version: version})
		}
	}
	if len(found) == 0 {
		return nil
	}
	return b.change(func(t times) {
		for _, ref := range found {
			t.adopt(ref)
		}
	})
}

// change edits the times as the file has them now, since another copy of the game may have
// changed it. If the file cannot be read or written, the edit holds in memory and is tried again with the next.
func (b *Book) change(edit func(times)) error {
	b.disk.Lock()
	defer b.disk.Unlock()
	var file timesFile
	var err error
	read := false
	if b.folder != "" {
		err = store.Update(b.timesPath(), timesVersion, &file, func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.times, read = file.times(), true
			for _, earlier := range b.unsaved {
				earlier(b.times)
			}
			edit(b.times)
			file = newTimesFile(b.player, b.times)
		})
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !read {
		edit(b.times)
	}
	if err == nil {
		b.unsaved = nil
	} else {
		b.unsaved = append(b.unsaved, edit)
	}
	return err
}

// AdoptInstalled is [Book.Adopt] with the versions that a library has installed.
func (b *Book) AdoptInstalled(ctx context.Context, installed *library.Library, ids ...string) error {
	return b.Adopt(ids, func(id string) (level.Version, error) { return installed.InstalledVersion(ctx, id) })
}
