package library

import (
	"errors"
	"fmt"

	"berm/game/plain"
)

// Why a level is not to be had.
var (
	ErrUnknown = errors.New("there is no such level")
	// ErrOtherVersion is for a level that is known, but not in the version asked for.
	ErrOtherVersion = errors.New("the level here is another version")
	// ErrNotAskedFor is for a fetched file that holds another level, or another version.
	ErrNotAskedFor = errors.New("it is not the level that was asked for")
)

// IDError is [ErrUnknown] or [ErrOtherVersion] for an id.
type IDError struct {
	ID  string // may be a stranger's text
	Err error
}

func (e *IDError) Error() string { return fmt.Sprintf("%q: %v", e.ShortID(), e.Err) }
func (e *IDError) Unwrap() error { return e.Err }

// ShortID returns as much of the id as is fit to show.
func (e *IDError) ShortID() string { return plain.Cut(e.ID, 80) }

// FileError names a level's file that cannot be used.
type FileError struct {
	Path string // without control characters
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// FetchedError means that a level from another player or a server cannot be used.
type FetchedError struct {
	Err error
}

func (e *FetchedError) Error() string { return "the level that was sent is unusable: " + e.Err.Error() }
func (e *FetchedError) Unwrap() error { return e.Err }

// DuplicateError means that a file is not listed, as an earlier one has its id.
type DuplicateError struct {
	ID    string
	First string // the path of the earlier one
}

func (e *DuplicateError) Error() string {
	return fmt.Sprintf("it is left out because %s has the same id, %q", e.First, e.ID)
}
