package records

import (
	"slices"

	"berm/game/level"
	"berm/game/replay"
)

// Import enters many times from another game at once, and returns how many were
// improvements. Those without a version wait for [Book.Adopt]. Import waits for the disk.
func (b *Book) Import(offered []Time) (improved int, err error) {
	offered = slices.DeleteFunc(slices.Clone(offered), func(t Time) bool {
		// One that an earlier import left without a version must not be adopted again, by a later version.
		return t.Version.IsZero() && slices.ContainsFunc(b.On(t.Level), func(had Time) bool { return had.Adopted && had.Ticks <= t.Ticks })
	})
	if len(offered) == 0 {
		return 0, nil
	}
	for _, t := range offered {
		if had, ok := b.Best(t.Ref()); !ok || t.Ticks < had {
			improved++
		}
	}
	return improved, b.change(func(t times) {
		for _, best := range offered {
			t.improve(best)
		}
	})
}

// ImportRun makes a replay the best run of a time that [Book.Import] was given, unless the book has one as quick.
func (b *Book) ImportRun(on level.Ref, run *replay.Replay) error {
	if on.Version.IsZero() && b.folder != "" { // it is found there also once the time is adopted
		return b.keepRunIn([]string{b.runPath(on)}, run)
	}
	return b.keepRun(on, run)
}

// ListFolder returns the replays in a folder, which may be missing. It reads only their headers.
func ListFolder(folder string) []Entry { return list(folder, isReplay) }
