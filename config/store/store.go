// Package store keeps data in versioned JSON files that several running programs
// may share. A file that is damaged, or of another version, is never overwritten.
package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"berm/config"
)

// MaxWait is how long one program waits for another to finish with a file.
const MaxWait = 10 * time.Second

// VersionError is the fault of a file whose version this release does not know.
type VersionError struct {
	Path         string
	Found, Known int
}

func (e *VersionError) Error() string {
	return fmt.Sprintf("%s has version %d, and this release reads version %d", e.Path, e.Found, e.Known)
}

// DamagedError is the fault of a file that is not the JSON that it should be.
type DamagedError struct {
	Path string
	Err  error
}

func (e *DamagedError) Error() string { return fmt.Sprintf("%s is damaged: %v", e.Path, e.Err) }
func (e *DamagedError) Unwrap() error { return e.Err }

// Read fills file from path, whose "version" must be the given one or, for file to make sense of, an earlier one.
func Read[F any](path string, version int, file *F) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // which an editor may have added
	var header struct{ Version int }
	err = json.Unmarshal(data, &header)
	if err == nil && (header.Version < 1 || header.Version > version) {
		return &VersionError{Path: path, Found: header.Version, Known: version}
	}
	if err := json.Unmarshal(data, file); err != nil {
		return &DamagedError{Path: path, Err: err}
	}
	return nil
}

// Update reads a file if it exists, changes it and replaces it in one step, while
// no other program does. For a new file, change must set the version.
func Update[F any](path string, version int, file *F, change func()) error {
	return Locked(path, func() error {
		if err := Read(path, version, file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		change()
		data, err := json.MarshalIndent(file, "", "  ")
		if err != nil {
			return err
		}
		return config.WriteFile(path, append(data, '\n'))
	})
}

// Locked calls do while nobody else is in Locked for the same file, by whichever link,
// and makes the path's folder first. The system frees the lock if the program is killed.
//
// In a read-only folder there can be no lock file, and do is called without one. It can read there, but not write.
func Locked(path string, do func() error) error {
	target, err := config.Target(path)
	if err != nil {
		return fmt.Errorf("locking %s: %w", path, err)
	}
	lock, err := acquire(target)
	if err != nil && readOnly(filepath.Dir(target)) {
		return do()
	}
	if err != nil {
		return fmt.Errorf("locking %s: %w", path, err)
	}
	defer lock.Close()
	// The folder may be one that the user keeps tidy. Windows removes no open file, so there it stays.
	defer os.Remove(lock.Path())
	return do()
}

// readOnly reports whether this program is forbidden to make a file in a folder, which replacing a file there needs too.
// The lock's own error does not tell, since it may be about a lock file of another user's.
func readOnly(folder string) bool {
	probe, err := os.CreateTemp(folder, ".probe")
	if err != nil {
		return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
	}
	probe.Close()
	_ = os.Remove(probe.Name()) // an empty file that is left does no harm
	return false
}

func acquire(target string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), MaxWait)
	defer cancel()
	for {
		lock := flock.New(target + ".lock")
		if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
			return nil, err
		}
		// A lock on a file that its last holder has just removed keeps nobody out.
		held, _ := lock.Stat()
		if named, err := os.Stat(lock.Path()); err == nil && os.SameFile(held, named) {
			return lock, nil
		}
		lock.Close()
	}
}
