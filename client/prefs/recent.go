package prefs

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"berm/config"
	"berm/config/store"
)

const (
	maxRecent     = 8
	recentVersion = 1
)

type recentFile struct {
	Version int      `json:"version"`
	Servers []string `json:"servers"`
}

// Recent is the servers that were joined lately. They are kept in the data
// folder, so that joining a game never touches the settings.
type Recent struct {
	path      string
	inherited []string // from network.recent, where release 0.1.1 kept them
}

// RecentServers returns the list in a data folder. It may be used from any goroutine.
func (s *Store) RecentServers(dirs config.Dirs) Recent {
	return Recent{filepath.Join(dirs.Data, "recent-servers.json"), s.Network.Recent}
}

// List returns the addresses, newest first. With an error it returns those of the settings.
func (r Recent) List() ([]string, error) {
	var file recentFile
	if err := store.Read(r.path, recentVersion, &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return newest(r.inherited), err
	}
	return newest(file.Servers, r.inherited), nil
}

// Add puts an address first.
func (r Recent) Add(address string) error {
	var file recentFile
	return store.Update(r.path, recentVersion, &file, func() {
		file = recentFile{recentVersion, newest([]string{address}, file.Servers, r.inherited)}
	})
}

// newest joins lists into a short one that has nothing twice.
func newest(lists ...[]string) (joined []string) {
	for _, address := range slices.Concat(lists...) {
		if len(joined) < maxRecent && !slices.Contains(joined, address) {
			joined = append(joined, address)
		}
	}
	return joined
}
