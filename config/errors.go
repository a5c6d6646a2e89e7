package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// KeyError says what is wrong with one setting.
type KeyError struct {
	Key toml.Key
	Err error
}

func (e *KeyError) Error() string { return e.Key.String() + ": " + e.Err.Error() }
func (e *KeyError) Unwrap() error { return e.Err }

// ErrUnknownKey is the fault of a key that is no setting.
var ErrUnknownKey = errors.New("unknown key")

// RangeError is the fault of a value that is too small or too large.
type RangeError struct {
	Value, Least, Most string
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("%s is not between %s and %s", e.Value, e.Least, e.Most)
}

// FormError is the fault of a value that is not written as it must be.
type FormError struct {
	Value, Form string
}

func (e *FormError) Error() string { return fmt.Sprintf("%q is not of the form %s", e.Value, e.Form) }

// NewerError is the fault of a file that a later release has written.
type NewerError struct {
	Version int
}

func (e *NewerError) Error() string {
	return fmt.Sprintf("%d was written by a newer release of Berm", e.Version)
}

// NameError is the fault of a name that a player cannot have.
type NameError struct{ Name string }

func (e *NameError) Error() string {
	return fmt.Sprintf("a name is 1 to %d printable characters, and %q is not", MaxNameLength, e.Name)
}

// FileError says where in a settings file a fault is.
type FileError struct {
	Path string
	Line int // 0 if it is unknown, or if Err gives it
	Err  error
}

func (e *FileError) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s: line %d: %v", e.Path, e.Line, e.Err)
}

func (e *FileError) Unwrap() error { return e.Err }

// ReadError means that a settings file cannot be opened or read.
type ReadError struct {
	Err error
}

func (e *ReadError) Error() string { return "reading the settings: " + e.Err.Error() }
func (e *ReadError) Unwrap() error { return e.Err }

// EditError means that a change was not made, as the file does not load, or would not afterwards.
type EditError struct {
	Err error
}

func (e *EditError) Error() string { return "the settings were not saved: " + e.Err.Error() }
func (e *EditError) Unwrap() error { return e.Err }

// Invalid returns a [*KeyError] for a dotted key such as "video.quality".
func Invalid(key, format string, args ...any) error {
	return &KeyError{Key: strings.Split(key, "."), Err: fmt.Errorf(format, args...)}
}

// InRange returns a [*KeyError] unless value lies from least to most.
func InRange[T cmp.Ordered](key string, value, least, most T) error {
	if least <= value && value <= most {
		return nil
	}
	return Invalid(key, "%w", &RangeError{Value: fmt.Sprint(value), Least: fmt.Sprint(least), Most: fmt.Sprint(most)})
}

// locate puts the file and line in front of an error about its text.
func locate(path, text string, err error) error {
	if bad, ok := errors.AsType[*KeyError](err); ok {
		return &FileError{Path: path, Line: lineOf(text, bad.Key), Err: err}
	}
	// The library's own messages hold the line and the key.
	return &FileError{Path: path, Err: errors.New(strings.TrimPrefix(err.Error(), "toml: "))}
}

// lineOf returns the line on which key is set, or 0. The library tells a key's
// position only in an error, so this decodes that key into a [refusal].
func lineOf(text string, key toml.Key) int {
	var value toml.Primitive
	meta, err := toml.Decode(text, &value)
	if err != nil {
		return 0
	}
	for _, part := range key {
		var table map[string]toml.Primitive
		if meta.PrimitiveDecode(value, &table) != nil {
			break
		}
		names := slices.Collect(maps.Keys(table))
		found := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, part) })
		if found < 0 {
			return 0
		}
		value = table[names[found]]
	}
	refused, _ := errors.AsType[toml.ParseError](meta.PrimitiveDecode(value, &refusal{}))
	return refused.Position.Line
}

type refusal struct{}

func (*refusal) UnmarshalTOML(any) error { return errors.ErrUnsupported }
