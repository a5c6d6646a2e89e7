package library

import (
	"maps"
	"os"
	"path/filepath"

	"berm/game/level"
	"berm/game/level/maker"
)

const indexVersion = 3

// index is what earlier scans read from the files on the disk. All of X-Moto's
// community levels are some 400 MB, and with it a scan reads only those that have changed.
type index struct {
	path string
	// Both are by File.Path.
	known map[string]indexed
	added map[string]indexed // by this scan
}

type indexed struct {
	Stamp stamp
	Info  level.Info
	Sum   string
	Maker maker.Finish
}

func readIndex(path string) *index {
	known, _ := readCache[map[string]indexed](path, indexVersion)
	return &index{path: path, known: known, added: map[string]indexed{}}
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
	if known, ok := x.known[f.Path]; ok && known.Stamp == now {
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
		if known, ok := x.known[f.Path]; ok {
			kept[f.Path] = known
		}
	}
	if x.path == "" || len(x.added) == 0 && len(kept) == len(x.known) {
		return
	}
	maps.Copy(kept, x.added)
	writeCache(x.path, indexVersion, kept)
	_ = os.Remove(filepath.Join(filepath.Dir(x.path), "level-index.json")) // versions 1 and 2, which few still have
}
