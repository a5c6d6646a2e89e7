package replay

import (
	"errors"
	"fmt"
)

// Why a replay cannot be read.
var (
	ErrNotReplay = errors.New("it is not an X-Moto replay")
	ErrNoFrames  = errors.New("the replay has no frames")
	ErrTooLarge  = fmt.Errorf("the replay is larger than %d MiB", MaxBytes>>20)
	ErrTooLong   = fmt.Errorf("the replay is longer than %d hours", MaxHours)
)

// VersionError means that a replay is in a version of X-Moto's format that Berm does not know.
type VersionError struct{ Version uint8 }

func (e *VersionError) Error() string {
	return fmt.Sprintf("the replay has version %d, and Berm knows 0, 1 and 3", e.Version)
}

// CompressionError means that a compressed part of a replay does not expand.
type CompressionError struct {
	Err error
}

func (e *CompressionError) Error() string {
	return "the replay's compressed data is damaged: " + e.Err.Error()
}
func (e *CompressionError) Unwrap() error { return e.Err }

// FileError names the file of a replay that cannot be read.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }
