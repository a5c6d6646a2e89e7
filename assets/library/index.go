package library

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"berm/game/level"
	"berm/game/level/maker"
)

const indexVersion = 2

// index is what earlier scans read from the files on the disk. All of X-Moto's
// community levels are some 400 MB, and with it a scan reads only those that
// have changed. It is a cache, so one that is damaged or of another version
// counts as empty, and one that cannot be saved costs only time.
type index struct {
	Version int
	Levels  map[string]indexed // by File.Path

	path  string
	dirty bool
}

type indexed struct {
	stamp
	level.Info
	Sum   string
	Maker maker.Finish `json:",omitzero"`
}

func readIndex(path string) *index {
	x := &index{path: path}
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, x) != nil || x.Version != indexVersion {
		x.Version, x.Levels = indexVersion, nil
	}
	return x
}

// keepOnly forgets the files that have gone. It comes before any call of describe.
func (x *index) keepOnly(files []File) {
	kept := make(map[string]indexed, len(x.Levels))
	for _, f := range files {
		if known, ok := x.Levels[f.Path]; ok {
			kept[f.Path] = known
		}
	}
	x.Levels, x.dirty = kept, len(kept) != len(x.Levels)
}

// describe is [File.Describe] without the reading, for a file that has not changed.
func (x *index) describe(f File) (Entry, error) {
	if f.Origin == Builtin || f.Origin == Packaged { // these have no dates
		return f.Describe()
	}
	now := f.stat() // first, so that a change during the read is noticed next time
	if known, ok := x.Levels[f.Path]; ok && known.stamp == now {
		return Entry{known.Info, f, known.Sum, known.Maker}, nil
	}
	entry, err := f.Describe()
	if err == nil {
		x.Levels[f.Path], x.dirty = indexed{now, entry.Info, entry.Sum, entry.Maker}, true
	}
	return entry, err
}

func (x *index) save() {
	if x.dirty && x.path != "" && os.MkdirAll(filepath.Dir(x.path), 0o700) == nil {
		data, _ := json.Marshal(x) // strings and numbers cannot fail
		_ = atomic.WriteFile(x.path, bytes.NewReader(data))
	}
}
