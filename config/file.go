package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/BurntSushi/toml"

	"berm/config/tomledit"
)

// formatVersion is the version of the settings files that this release writes.
const formatVersion = 1

// Format is embedded in each program's settings. A file that leaves the
// version out is taken as the first.
type Format struct {
	Version int `toml:"version"`
}

// Settings is one program's settings.
type Settings[S any] interface {
	// Defaults returns the settings that apply where a file says nothing.
	Defaults() S
	// Validate returns a [*KeyError] for a value that is out of range.
	Validate() error
}

// File is a settings file.
type File[S Settings[S]] struct {
	Path string
	// Optional makes a missing file mean the defaults. It is not set for a
	// file that the user named, where that would hide a typing mistake.
	Optional bool
	// Check, if set, judges values that this package cannot, as Validate does.
	Check func(S) error
}

// FileOr returns the file that the user named or, if none, the usual one.
func FileOr[S Settings[S]](named, usual string) File[S] {
	if named != "" {
		return File[S]{Path: named}
	}
	return File[S]{Path: usual, Optional: true}
}

// Load returns the defaults overlaid with the file. With an error, which gives
// the file, line and key, it returns the plain defaults.
func (f File[S]) Load() (S, error) {
	settings, _, err := f.read()
	return settings, err
}

// read is Load, and also returns the file's text. For a missing file that is what a new one starts with.
func (f File[S]) read() (settings S, text string, err error) {
	data, err := os.ReadFile(f.Path)
	switch {
	case f.Optional && errors.Is(err, fs.ErrNotExist):
		return settings.Defaults(), fmt.Sprintf("version = %d\n", formatVersion), nil
	case err != nil:
		return settings.Defaults(), "", &ReadError{Err: err}
	}
	text = string(data)
	settings, err = f.decode(text)
	if err != nil {
		return settings.Defaults(), "", locate(f.Path, text, err)
	}
	return settings, text, nil
}

func (f File[S]) decode(text string) (S, error) {
	var settings S
	settings = settings.Defaults()

	var format Format
	if _, err := toml.Decode(text, &format); err != nil {
		return settings, err
	}
	if format.Version > formatVersion {
		return settings, Invalid("version", "%w", &NewerError{Version: format.Version})
	}
	meta, err := toml.Decode(text, &settings)
	if err != nil {
		return settings, err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return settings, &KeyError{Key: unknown[0], Err: ErrUnknownKey}
	}
	if err := settings.Validate(); err != nil || f.Check == nil {
		return settings, err
	}
	return settings, f.Check(settings)
}

// Edit changes the settings in the file as it is now, and rewrites only the values
// that then differ. It refuses a file that does not load, since that holds
// something the user would lose. Programs that share a file call it inside store.Locked.
func (f File[S]) Edit(edit func(*S)) error {
	f.Optional = true
	settings, text, err := f.read()
	if err != nil {
		return &EditError{Err: err}
	}
	edited, err := f.patch(text, settings, edit)
	if err != nil {
		return &EditError{Err: &FileError{Path: f.Path, Err: err}}
	}
	if edited == text {
		return nil
	}
	return WriteFile(f.Path, []byte(edited))
}

// patch returns the text of the edited settings, which is sure to load.
func (f File[S]) patch(text string, settings S, edit func(*S)) (string, error) {
	before, err := toml.Marshal(settings)
	if err != nil {
		return "", err
	}
	edit(&settings)
	after, err := toml.Marshal(settings)
	if err != nil {
		return "", err
	}
	text, err = tomledit.Patch(text, string(before), string(after))
	if err != nil {
		return "", err
	}
	_, err = f.decode(text)
	return text, err
}
