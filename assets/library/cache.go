package library

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
)

// readCache returns what writeCache has stored, or false if that is missing, damaged or of another version.
// Caches are read at every start, and gob takes a fifth of the time of JSON.
func readCache[T any](path string, version int) (content T, ok bool) {
	data, err := os.ReadFile(path)
	decoder := gob.NewDecoder(bytes.NewReader(data))
	var stored int
	var decoded T
	if err != nil || decoder.Decode(&stored) != nil || stored != version || decoder.Decode(&decoded) != nil {
		return content, false
	}
	return decoded, true
}

// writeCache stores something unless the path is empty. A failure costs only time, so it is not reported.
func writeCache[T any](path string, version int, content T) {
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	if path != "" && encoder.Encode(version) == nil && encoder.Encode(content) == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = atomic.WriteFile(path, &data)
	}
}

// Derived is a cache of something that is slow to work out from some files.
type Derived[T any] struct {
	Path    string
	Version int      // of T, and of how it is worked out
	From    []string // the files, which need not exist
}

// derivation is the content of a Derived's file.
type derivation[T any] struct {
	From   []string
	Stamps []stamp
	Value  T
}

// Get returns the stored value if none of the files has changed. Otherwise it calls derive, and stores a result that is complete.
func (d Derived[T]) Get(derive func() (value T, complete bool)) T {
	stamps := make([]stamp, len(d.From)) // first, so that a change during the work is noticed next time
	for i, path := range d.From {
		stamps[i] = stampOf(os.Stat(path))
	}
	if old, ok := readCache[derivation[T]](d.Path, d.Version); ok && slices.Equal(old.From, d.From) && slices.Equal(old.Stamps, stamps) {
		return old.Value
	}
	value, complete := derive()
	if complete {
		writeCache(d.Path, d.Version, derivation[T]{d.From, stamps, value})
	}
	return value
}
