package records

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"berm/config"
	"berm/config/store"
	"berm/game/profile"
	"berm/ui/locale"
)

// MaxProfiles is how many players the menus make at one installation.
const MaxProfiles = 200

const profilesVersion = 1

// Profile is a player. Everything but the id can change.
type Profile struct {
	ID     profile.ID `json:"id"`
	Name   string     `json:"name"`
	Livery int        `json:"livery"` // from 1
	// Unnamed is set while the name is one that Berm made up.
	Unnamed bool `json:"unnamed,omitempty"`
	// Guest is set for a player who is never stored.
	Guest bool `json:"-"`
}

// IsCalled reports whether the player has a name, in any letter case.
func (p Profile) IsCalled(name string) bool {
	return strings.EqualFold(strings.TrimSpace(p.Name), strings.TrimSpace(name))
}

// profilesFile is profiles.json.
type profilesFile struct {
	Version  int                         `json:"version"`
	Profiles []Profile                   `json:"profiles"`
	Seats    [config.MaxSeats]profile.ID `json:"seats"` // who last sat in each
}

// Profiles is the players of this installation. It belongs to one goroutine. Its changes
// wait for the disk. After an error they hold until the game ends, or a later one is stored.
type Profiles struct {
	dirs    config.Dirs
	file    profilesFile
	unsaved []func(*profilesFile)
}

// OpenProfiles reads the list of players, and writes nothing. The result is usable even with an error,
// which names a file that could not be read. That file is left as it is, and the list is rebuilt from the books.
func OpenProfiles(dirs config.Dirs) (*Profiles, error) {
	p := &Profiles{dirs: dirs}
	err := store.Read(p.path(), profilesVersion, &p.file)
	if err != nil {
		p.file = profilesFile{Profiles: profilesOfBooks(dirs)}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	return p, err
}

func (p *Profiles) path() string { return filepath.Join(p.dirs.Data, "profiles.json") }

// All returns every profile, the oldest first. The caller must not change the list.
func (p *Profiles) All() []Profile { return p.file.Profiles }

// Get returns the profile with an id.
func (p *Profiles) Get(id profile.ID) (Profile, bool) { return p.file.at(p.file.index(id)) }

// Named returns the profile of a name, in any letter case.
func (p *Profiles) Named(name string) (Profile, bool) { return p.file.at(p.file.indexOfName(name)) }

// LastIn returns who last sat in a seat.
func (p *Profiles) LastIn(seat int) (Profile, bool) { return p.Get(p.file.Seats[seat]) }

// Add stores a new profile, and gives it its id. If another copy of the game has just made one of that name, that is the one.
func (p *Profiles) Add(fresh Profile) (Profile, error) {
	fresh.ID = profile.NewID()
	err := p.change(func(f *profilesFile) {
		if f.indexOfName(fresh.Name) < 0 {
			f.Profiles = append(f.Profiles, fresh)
		}
	})
	added, _ := p.Named(fresh.Name)
	return added, err
}

// Update stores a profile's new name and colours.
func (p *Profiles) Update(changed Profile) error {
	return p.change(func(f *profilesFile) {
		if at := f.index(changed.ID); at >= 0 {
			f.Profiles[at] = changed
		} else {
			f.Profiles = append(f.Profiles, changed)
		}
	})
}

// Remember stores who sits in a seat, and so in no other.
func (p *Profiles) Remember(seat int, id profile.ID) error {
	if p.file.Seats[seat] == id {
		return nil
	}
	return p.change(func(f *profilesFile) {
		f.unseat(id)
		f.Seats[seat] = id
	})
}

// Delete removes a profile with its best times and best runs. The archive keeps its replays.
func (p *Profiles) Delete(id profile.ID) error {
	err := p.change(func(f *profilesFile) {
		f.unseat(id)
		f.Profiles = slices.DeleteFunc(f.Profiles, func(other Profile) bool { return other.ID == id })
	})
	if err != nil {
		return err // the profile will be back at the next start, and must then have its times
	}
	return os.RemoveAll(bookFolder(p.dirs, id))
}

// change edits the list as the file has it now, since another copy of the game may have changed it.
func (p *Profiles) change(edit func(*profilesFile)) error {
	p.file.Profiles = slices.Clone(p.file.Profiles) // a caller may be going through All
	edit(&p.file)
	p.unsaved = append(p.unsaved, edit)
	var stored profilesFile
	err := store.Update(p.path(), profilesVersion, &stored, func() {
		if stored.Version == 0 {
			stored = profilesFile{Version: profilesVersion, Profiles: profilesOfBooks(p.dirs)}
		}
		for _, edit := range p.unsaved {
			edit(&stored)
		}
	})
	if err != nil {
		return locale.Errorf("the list of players was not saved: %s", err)
	}
	p.file, p.unsaved = stored, nil
	return nil
}

func (f *profilesFile) at(index int) (Profile, bool) {
	if index < 0 {
		return Profile{}, false
	}
	return f.Profiles[index], true
}

func (f *profilesFile) index(id profile.ID) int {
	return slices.IndexFunc(f.Profiles, func(p Profile) bool { return p.ID == id })
}

// indexOfName prefers the exact spelling, since release 0.1 kept "ann" and "Ann" apart.
func (f *profilesFile) indexOfName(name string) int {
	if exact := slices.IndexFunc(f.Profiles, func(p Profile) bool { return p.Name == name }); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(f.Profiles, func(p Profile) bool { return p.IsCalled(name) })
}

func (f *profilesFile) unseat(id profile.ID) {
	for seat := range f.Seats {
		if f.Seats[seat] == id {
			f.Seats[seat] = profile.ID{}
		}
	}
}

// profilesOfBooks makes a profile of each book on the disk. Release 0.1 had no list, and named a book's
// folder by a hash of the player's name. That hash becomes the id, so no file moves and a kill spoils nothing.
func profilesOfBooks(dirs config.Dirs) []Profile {
	var found []Profile
	folders, _ := os.ReadDir(booksFolder(dirs)) // a fresh installation has none
	for _, folder := range folders {
		var id profile.ID
		if id.UnmarshalText([]byte(folder.Name())) != nil {
			continue
		}
		if name := playerOf(bookFolder(dirs, id)); name != "" {
			found = append(found, Profile{ID: id, Name: name, Livery: len(found) + 1, Unnamed: isSeatName(name)})
		}
	}
	return found
}

// playerOf returns the name in a book's times or, if those are damaged, in its runs.
func playerOf(folder string) string {
	var file timesFile
	if store.Read(filepath.Join(folder, timesName), timesVersion, &file) == nil && file.Player != "" {
		return file.Player
	}
	for _, run := range list(folder, isReplay) {
		if run.Err == nil {
			return run.Player
		}
	}
	return ""
}
