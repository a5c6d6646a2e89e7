package library

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"berm/game/world"
)

// Find returns the level with an id. It waits for the scan only until that level
// turns up. An id is never taken for a path, so it may come from a stranger.
func (l *Library) Find(ctx context.Context, id string) (Entry, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var entry Entry
	var found bool
	err := l.await(ctx, func() bool {
		entry, found = l.lookUp(id)
		return found || l.done
	})
	if err == nil && !found {
		err = &IDError{ID: id, Err: ErrUnknown}
	}
	return entry, err
}

// Load finds and loads the level with an id.
func (l *Library) Load(ctx context.Context, id string) (*Loaded, error) {
	entry, err := l.Find(ctx, id)
	if err != nil {
		return nil, err
	}
	return entry.Load()
}

// Resolve finds what the user has named: a level's file if there is one, else an id.
func (l *Library) Resolve(ctx context.Context, idOrPath string) (Entry, error) {
	info, err := os.Stat(idOrPath)
	if err != nil || info.IsDir() {
		entry, err := l.Find(ctx, idOrPath)
		if !errors.Is(err, ErrUnknown) || !isLevel(idOrPath) && info == nil {
			return entry, err
		}
	}
	return l.add(l.sources.fileAt(idOrPath))
}

// AddAll adds every level anywhere under fsys, such as the files dropped on the
// window. A broken one is reported and does not hide the others.
func (l *Library) AddAll(fsys fs.FS) (entries []Entry, err error) {
	for _, file := range filesIn(fsys, "", Named, l.sources.install()) {
		if entry, problem := l.add(file); problem == nil {
			entries = append(entries, entry)
		} else {
			err = errors.Join(err, problem)
		}
	}
	return entries, err
}

func (l *Library) lookUp(id string) (Entry, bool) {
	if i := l.namedIndex(id); i >= 0 {
		return l.named[i], true
	}
	if i, ok := l.scanned.byID[id]; ok {
		return l.scanned.entries[i], true
	}
	return Entry{}, false
}

func (l *Library) add(file File) (Entry, error) {
	entry, err := file.Describe()
	if err == nil {
		l.update(context.Background(), func() {
			l.named = append(slices.DeleteFunc(l.named, func(e Entry) bool { return e.ID == entry.ID }), entry)
		})
	}
	return entry, err
}

func (l *Library) namedIndex(id string) int {
	return slices.IndexFunc(l.named, func(e Entry) bool { return e.ID == id })
}

// Prepare makes a level's file ready to ride, without adding it to the catalogue.
func (l *Library) Prepare(data []byte) (*world.Track, error) {
	return prepare(data, l.sources.install())
}
