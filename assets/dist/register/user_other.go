//go:build !linux && !windows

package register

import "errors"

var errAutomatic = errors.New("macOS registers Berm.app by itself, and forgets it when it is deleted")

// Add has no work on macOS, and says so.
func Add(string) error { return errAutomatic }

// Remove has no work on macOS, and says so.
func Remove() error { return errAutomatic }
