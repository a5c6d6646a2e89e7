package site

import (
	"errors"
	"fmt"
	"net/http"

	"berm/game/plain"
)

// Why a file from the site is refused.
var (
	ErrBadName    = errors.New("its name or address cannot be used")
	ErrTooLarge   = errors.New("it is too large")
	ErrDamaged    = errors.New("it arrived damaged")
	ErrWrongSum   = errors.New("it does not have the listed checksum")
	ErrOtherLevel = errors.New("it is for another level than was listed")

	errSilent = errors.New("it has stopped answering")
)

// UnreachableError means that the site gave no answer, or broke one off.
type UnreachableError struct {
	Host string
	Err  error
}

func (e *UnreachableError) Error() string {
	return fmt.Sprintf("%s cannot be reached: %v", e.Host, e.Err)
}
func (e *UnreachableError) Unwrap() error { return e.Err }

// StatusError is an answer other than the file.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return fmt.Sprintf("the site answered with status %d", e.Code) }

// FileError names a file that was not downloaded.
type FileError struct {
	Name string // a level's id or a path on the site, fit to show
	Err  error
}

func (e *FileError) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

func fileError(name string, err error) error {
	return &FileError{Name: plain.Label(name, 80), Err: err}
}

// SaveError means that the disk did not take a file.
type SaveError struct{ Err error }

func (e *SaveError) Error() string { return "saving a download: " + e.Err.Error() }
func (e *SaveError) Unwrap() error { return e.Err }

// suggestsOutage reports whether an error may be the whole site's rather than one file's.
func suggestsOutage(err error) bool {
	if status, ok := errors.AsType[*StatusError](err); ok {
		return status.Code >= http.StatusInternalServerError || status.Code == http.StatusTooManyRequests
	}
	return isUnreachable(err)
}

func isUnreachable(err error) bool {
	_, unreachable := errors.AsType[*UnreachableError](err)
	return unreachable
}
