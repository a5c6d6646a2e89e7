package library

import (
	"context"
	"path/filepath"
	"slices"
)

// NamedFile returns a file on the disk, which is in no catalogue.
func NamedFile(path string) File { return Sources{}.fileAt(path) }

// AddSaved lists a file that has just been written, at once and in place of any other of its id.
func (l *Library) AddSaved(path string) (Entry, error) {
	file := l.sources.fileAt(path)
	if within, err := filepath.Rel(l.sources.Folder, path); err == nil && filepath.IsLocal(within) {
		file.Origin = Own
	}
	l.update(context.Background(), func() { // the file may have had another id
		l.named = slices.DeleteFunc(l.named, func(e Entry) bool { return e.Path == path })
	})
	return l.add(file)
}
