package records

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"berm/config/store"
	"berm/ui/locale"
)

// MaxReplayName is the most bytes in the name that a player gives a replay.
const MaxReplayName = 200

// Why a replay cannot be renamed or deleted.
var (
	ErrNotOwnReplay = locale.Errorf("this replay is X-Moto's, and Berm leaves X-Moto's files as they are")
	ErrReplayName   = locale.Errorf("a name starts and ends with a letter or a digit, and may have spaces and _ - + . , between them")
	ErrLongName     = locale.Errorf("that name is too long for a file")
	ErrReservedName = locale.Errorf("Windows or X-Moto has its own use for that name")
	ErrNameTaken    = locale.Errorf("another replay has that name")
)

var (
	// safeName has nothing that a system or a shell would act on, and starts with neither a dot nor a dash.
	safeName = regexp.MustCompile(`^[\pL\pN]([\pL\pM\pN _.,+-]*[\pL\pM\pN])?$`)
	// reservedName matches Windows' devices, and X-Moto's scratch file, which no list shows.
	reservedName = regexp.MustCompile(`(?i)^((con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?|latest)$`)
)

// Name returns the name of the replay's file, without its ending.
func (e Entry) Name() string {
	return strings.TrimSuffix(filepath.Base(e.Path), filepath.Ext(e.Path))
}

// CheckReplayName says why a replay cannot have a name.
func CheckReplayName(name string) error {
	name = withoutEnding(name)
	switch {
	case len(name) > MaxReplayName:
		return ErrLongName
	case !safeName.MatchString(name):
		return ErrReplayName
	case reservedName.MatchString(name):
		return ErrReservedName
	}
	return nil
}

func withoutEnding(name string) string {
	if ending := filepath.Ext(name); strings.EqualFold(ending, ".rpl") {
		return strings.TrimSuffix(name, ending)
	}
	return name
}

// Rename gives one of the archive's replays a name, which keeps it from being pruned, and returns its path.
// It replaces no other file, and waits for the disk.
func (a Archive) Rename(e Entry, name string) (path string, err error) {
	if err := CheckReplayName(name); err != nil {
		return "", err
	}
	name = withoutEnding(name)
	if unfinishedName.MatchString(name + ".rpl") {
		name += "_kept"
	}
	path = filepath.Join(string(a), name+".rpl")
	return path, a.alter(e, func() error {
		old, err := os.Lstat(e.Path)
		if err != nil {
			return err
		}
		// Where letter case does not count, a file may be in its own way.
		if other, err := os.Lstat(path); err == nil && !os.SameFile(old, other) {
			return ErrNameTaken
		}
		return os.Rename(e.Path, path)
	})
}

// Delete removes one of the archive's replays. A best time and its ghost stay. Delete waits for the disk.
func (a Archive) Delete(e Entry) error {
	return a.alter(e, func() error { return removeFiles([]string{e.Path}) })
}

func (a Archive) alter(e Entry, do func() error) error {
	if !e.Own || filepath.Dir(e.Path) != filepath.Clean(string(a)) {
		return ErrNotOwnReplay
	}
	return store.Locked(a.lockPath(), do)
}

// Temporary reports whether the archive will delete the replay when enough newer ones have come.
func (e Entry) Temporary() bool {
	return e.Own && !e.Finished && unfinishedName.MatchString(filepath.Base(e.Path))
}
