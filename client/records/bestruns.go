package records

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"berm/config"
	"berm/config/store"
	"berm/game/level"
	"berm/game/replay"
)

// runPath returns the file of the best run on a version of a level. The id is anybody's
// text, so the name is a hash: safe on every system, and different for ids that differ only in letter case.
func (b *Book) runPath(on level.Ref) string {
	name := fmt.Sprintf("%.12x", sha256.Sum256([]byte(on.ID)))
	if !on.Version.IsZero() {
		name += fmt.Sprintf("-%.8x", on.Version[:])
	}
	return filepath.Join(b.folder, name+".rpl")
}

// runPaths returns the files that may hold the best run of a time, or none if there is no time.
func (b *Book) runPaths(on level.Ref) []string {
	switch best, ok := b.find(on); {
	case !ok || b.folder == "":
		return nil
	case best.Adopted:
		return []string{b.runPath(on), b.runPath(level.Ref{ID: on.ID})}
	}
	return []string{b.runPath(on)}
}

// BestRun returns the quickest run on a version of a level that came with a replay,
// which may be slower than the best time. It is nil if there is none.
func (b *Book) BestRun(on level.Ref) (run *replay.Replay, err error) {
	paths := b.runPaths(on)
	if len(paths) == 0 {
		return nil, nil
	}
	err = store.Locked(b.timesPath(), func() error {
		run, err = quickest(paths)
		return err
	})
	return run, err
}

func quickest(paths []string) (best *replay.Replay, _ error) {
	for _, path := range paths {
		switch run, err := replay.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case best == nil || run.Time < best.Time:
			best = run
		}
	}
	return best, nil
}

// keepRun makes run the best run, unless the one on the disk is as quick.
func (b *Book) keepRun(on level.Ref, run *replay.Replay) error {
	return b.keepRunIn(b.runPaths(on), run)
}

func (b *Book) keepRunIn(paths []string, run *replay.Replay) error {
	if len(paths) == 0 {
		return nil
	}
	return store.Locked(b.timesPath(), func() error {
		old, err := quickest(paths)
		if err != nil || old != nil && old.Time <= run.Time {
			return err
		}
		return config.WriteFile(paths[0], run.Encode())
	})
}

func removeFiles(paths []string) error {
	var failures []error
	for _, path := range paths {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// timesOfRuns returns what the best runs tell of the times, for when their own file cannot.
func (b *Book) timesOfRuns() times {
	t := times{}
	for _, run := range list(b.folder, isReplay) {
		if run.Err == nil && run.Finished {
			t.improve(Time{Level: run.Level, Version: run.Version, Ticks: run.Time})
		}
	}
	return t
}
