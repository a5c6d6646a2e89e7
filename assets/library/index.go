package library

import (
	"bytes"
	"encoding/json"
	"maps"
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
	added map[string]indexed // by this scan
}

type indexed struct {
	stamp
	level.Info
	Sum   string
	Maker maker.Finish `json:",omitzero"`
}

func readIndex(path string) *index {
	x := &index{path: path, added: map[string]indexed{}}
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, x) != nil || x.Version != indexVersion {
		x.Version, x.Levels = indexVersion, nil
	}
	return x
}

// described is what a scan has found out about a file.
type described struct {
	Entry
	stamp stamp
	read  bool // the index did not know it
	err   error
}

// describe is [File.Describe] without the reading, for a file that has not changed. It may be called concurrently.
func (x *index) describe(f File) described {
	now := f.stat() // first, so that a change during the read is noticed next time
	if known, ok := x.Levels[f.Path]; ok && known.stamp == now {
		return described{Entry: Entry{known.Info, f, known.Sum, known.Maker}, stamp: now}
	}
	entry, err := f.Describe()
	return described{Entry: entry, stamp: now, read: true, err: err}
}

// note keeps what had to be read, for save.
func (x *index) note(d described) {
	if d.read && d.err == nil && d.Origin != Builtin { // Berm's own have no dates
		x.added[d.Path] = indexed{d.stamp, d.Info, d.Sum, d.Maker}
	}
}

// save stores the index if it has changed, without the files that have gone.
func (x *index) save(files []File) {
	kept := make(map[string]indexed, len(files))
	for _, f := range files {
		if known, ok := x.Levels[f.Path]; ok {
			kept[f.Path] = known
		}
	}
	if x.path == "" || len(x.added) == 0 && len(kept) == len(x.Levels) {
		return
	}
	maps.Copy(kept, x.added)
	if os.MkdirAll(filepath.Dir(x.path), 0o700) == nil {
		data, _ := json.Marshal(index{Version: indexVersion, Levels: kept}) // strings and numbers cannot fail
		_ = atomic.WriteFile(x.path, bytes.NewReader(data))
	}
}
