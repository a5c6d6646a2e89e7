package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"berm/client/records"
	"berm/config"
	"berm/config/store"
	"berm/game/plain"
	"berm/game/profile"
)

const linksVersion = 1

// linksFile is imported-players.json. That it exists means that the player has answered the offer to import.
type linksFile struct {
	Version int `json:"version"`
	// Players says which profile each of X-Moto's names has become, whatever it is called by now.
	Players map[string]profile.ID `json:"players,omitempty"`
}

func linksPath(dirs config.Dirs) string { return filepath.Join(dirs.Data, "imported-players.json") }

// Answered reports whether the player has imported, or declined to.
func Answered(dirs config.Dirs) bool {
	_, err := os.Stat(linksPath(dirs))
	return !errors.Is(err, fs.ErrNotExist)
}

// Decline sees to it that the offer to import is not made again.
func Decline(dirs config.Dirs) error {
	var file linksFile
	return store.Update(linksPath(dirs), linksVersion, &file, func() { file.Version = linksVersion })
}

// Match returns the profile that each of the source's becomes: the one that it became
// before, or else the one of its name, or else a new one. It waits for the disk.
func (s *Source) Match(profiles *records.Profiles) ([]records.Profile, error) {
	matched := make([]records.Profile, len(s.Profiles))
	var file linksFile
	var failures []error
	err := store.Update(linksPath(s.dirs), linksVersion, &file, func() {
		links := map[string]profile.ID{}
		maps.Copy(links, file.Players)
		// Exact names go first, so that "ann" does not take Berm's Ann from X-Moto's.
		for _, from := range s.Profiles {
			_, linked := profiles.Get(links[from.Name])
			if same, ok := profiles.Named(from.Name); !linked && ok && same.Name == from.Name && !isLinked(links, same) {
				links[from.Name] = same.ID
			}
		}
		for i, from := range s.Profiles {
			var err error
			matched[i], err = profileFor(from.Name, links, profiles)
			links[from.Name], failures = matched[i].ID, append(failures, err)
		}
		file = linksFile{Version: linksVersion, Players: links}
	})
	return matched, cmp.Or(err, cmp.Or(failures...))
}

func isLinked(links map[string]profile.ID, p records.Profile) bool {
	return slices.Contains(slices.Collect(maps.Values(links)), p.ID)
}

// profileFor keeps apart players whose names Berm cannot: they may differ only in letter case, or beyond its limit of length.
func profileFor(xmotoName string, links map[string]profile.ID, profiles *records.Profiles) (records.Profile, error) {
	if linked, ok := profiles.Get(links[xmotoName]); ok {
		return linked, nil
	}
	for n, suffix := 2, ""; ; n, suffix = n+1, fmt.Sprint(" ", n) {
		name := cmp.Or(plain.Label(xmotoName, config.MaxNameLength-len(suffix)), "Rider") + suffix
		existing, taken := profiles.Named(name)
		if !taken {
			return profiles.Add(records.Profile{Name: name, Livery: len(profiles.All()) + 1})
		}
		if suffix == "" && !isLinked(links, existing) {
			return existing, nil
		}
	}
}
