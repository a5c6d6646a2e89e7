package library

import (
	"bytes"
	"io/fs"

	"berm/assets/xmoto"
	"berm/assets/xmoto/lists"
	"berm/game/level"
	"berm/game/level/maker"
	"berm/game/plain"
	"berm/game/world"
)

// Origin is where a level comes from.
type Origin uint8

// The origins.
const (
	Builtin    Origin = iota // comes with Berm
	Packaged                 // in xmoto.bin, so every player of X-Moto has it
	Downloaded               // in one of X-Moto's folders, or from its site
	Own                      // in the user's folder of levels, or X-Moto's MyLevels
	Named                    // named on the command line, or dropped on the window
	Fetched                  // from another player or a server
)

// File is a level's file, not yet read.
type File struct {
	Origin Origin
	Path   string // for people: on the disk, or within the package or Berm

	fsys    fs.FS
	name    string
	install *xmoto.Install // has the files that its script may ask for
	err     error          // from listing it
	data    []byte         // of a fetched level that is not on the disk
}

// Entry is a level in the catalogue.
type Entry struct {
	level.Info
	File
	Sum string // of the file, as X-Moto's lists have it
	// Maker is the times of the maker's finish, without its run. It is zero if the file has none for this version.
	Maker maker.Finish
}

// Loaded is a level that is ready to ride.
type Loaded struct {
	Entry
	Track *world.Track
	Data  []byte // the file as it was read

	stamp stamp
}

// stamp changes when a file does.
type stamp struct{ Size, Modified int64 }

// Problem returns err as an error that names f.
func (f File) Problem(err error) error { return &FileError{Path: plain.Line(f.Path), Err: err} }

// Bytes reads the file.
func (f File) Bytes() ([]byte, error) {
	if f.err != nil {
		return nil, f.Problem(f.err)
	}
	if f.data != nil {
		return f.data, nil
	}
	data, err := level.ReadFile(f.fsys, f.name)
	if err != nil {
		return nil, f.Problem(err)
	}
	return data, nil
}

// Describe reads what the catalogue shows of the level.
func (f File) Describe() (Entry, error) {
	data, err := f.Bytes()
	if err != nil {
		return Entry{}, err
	}
	info, err := level.ParseInfo(data)
	if err != nil {
		return Entry{}, f.Problem(err)
	}
	if bytes.Contains(data, []byte("<berm_run")) { // only the whole level can tell whether the run is on this version
		if track, err := prepare(data, f.install); err == nil {
			return f.entryOf(track, data), nil
		}
	}
	return Entry{Info: info, File: f, Sum: lists.Sum(data)}, nil
}

func (f File) entryOf(track *world.Track, data []byte) Entry {
	finish, _ := maker.Of(track)
	finish.Run = nil
	return Entry{track.Level.Info, f, lists.Sum(data), finish}
}

// Load reads the file as it is now and prepares its level.
func (f File) Load() (*Loaded, error) {
	loaded := &Loaded{stamp: f.stat()} // first, so that a change during the read is noticed
	var err error
	loaded.Data, err = f.Bytes()
	if err != nil {
		return nil, err
	}
	loaded.Track, err = prepare(loaded.Data, f.install)
	if err != nil {
		return nil, f.Problem(err)
	}
	loaded.Entry = f.entryOf(loaded.Track, loaded.Data)
	return loaded, nil
}

func prepare(data []byte, install *xmoto.Install) (*world.Track, error) {
	l, err := parse(data, install)
	if err != nil {
		return nil, err
	}
	return world.NewTrack(l)
}

func parse(data []byte, install *xmoto.Install) (*level.Level, error) {
	l, err := level.Parse(data)
	if err != nil {
		return nil, err
	}
	return l, l.LoadScriptFiles(func(name string) ([]byte, error) { return level.ReadFile(install, name) })
}

func (f File) stat() stamp {
	if f.err != nil || f.fsys == nil {
		return stamp{}
	}
	return stampOf(fs.Stat(f.fsys, f.name))
}

// stampOf returns zero for a file that cannot be looked at.
func stampOf(info fs.FileInfo, err error) stamp {
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// Changed reports, once for each change, that the file is no longer what was
// read; Load then gives the new level. A file that is missing, as it may be
// while an editor saves it, has not changed. It costs one look at the disk, and
// is for one goroutine to call.
func (l *Loaded) Changed() bool {
	now := l.stat()
	if now == l.stamp || now == (stamp{}) {
		return false
	}
	l.stamp = now
	return true
}
