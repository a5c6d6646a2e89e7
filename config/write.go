package config

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

// maxLinks is how many symbolic links in a row are followed, as in Linux.
const maxLinks = 40

// SaveError means that a file cannot be written.
type SaveError struct {
	Path string
	Err  error // the system's reason
}

func (e *SaveError) Error() string { return fmt.Sprintf("cannot save %s: %v", e.Path, e.Err) }
func (e *SaveError) Unwrap() error { return e.Err }

// WriteFile replaces a file in one step, so that a crash leaves the old content
// or the new. It makes the folder if need be. A symbolic link stays, and the file
// that it leads to is replaced. A file keeps its mode, and a new one is private to the user.
func WriteFile(path string, data []byte) error {
	target, err := Target(path)
	if err != nil {
		return &SaveError{Path: path, Err: err}
	}
	err = atomic.WriteFile(target, bytes.NewReader(data))
	// Windows replaces no file that is open, as in another game or a virus scanner.
	for pause := time.Millisecond; err != nil && runtime.GOOS == "windows" && pause < time.Second; pause *= 2 {
		time.Sleep(pause)
		err = atomic.WriteFile(target, bytes.NewReader(data))
	}
	if err != nil {
		// The system's reason comes last, after the temporary file's name twice over.
		text := err.Error()
		return &SaveError{Path: path, Err: errors.New(strings.TrimSpace(text[strings.LastIndexByte(text, ':')+1:]))}
	}
	return nil
}

// Target makes the folder of a file that is about to be written, and returns
// where the file really is. Unlike [filepath.EvalSymlinks], it also follows a link
// to a file that does not exist yet.
func Target(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link, or writing will say what is wrong
		}
		if !filepath.IsAbs(next) {
			// A ".." in a link starts from the real folder, which may be behind a link itself.
			folder, err := filepath.EvalSymlinks(filepath.Dir(path))
			if err != nil {
				return "", err
			}
			next = filepath.Join(folder, next)
		}
		path = next
	}
	return "", fmt.Errorf("%s is in a loop of links", path)
}
