// Package importer takes over X-Moto's players: their times with the matching replays, statistics, favourites,
// blacklists, keys and language. Importing again adds what is new, and doubles nothing.
//
// An import is [Read], [Source.Match], [Source.Copy] and [Source.Settings]. The steps
// are apart since the game does the slow ones in the background.
package importer

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"berm/assets/xmoto"
	"berm/assets/xmoto/database"
	"berm/client/records"
	"berm/config"
)

// ErrTooManyPlayers is for a database with more profiles than Berm keeps.
var ErrTooManyPlayers = fmt.Errorf("it has more than %d profiles", records.MaxProfiles)

// Source is a database that has been read.
type Source struct {
	Path     string
	Profiles []*database.Profile

	contents *database.Contents
	dirs     config.Dirs
}

// Read reads the database at a path, or in a folder, to import into Berm's folders. It changes nothing.
func Read(ctx context.Context, path string, dirs config.Dirs) (*Source, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, xmoto.DatabaseName)
	}
	contents, err := database.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	if len(contents.Profiles) > records.MaxProfiles {
		return nil, &database.Error{Path: path, Err: ErrTooManyPlayers}
	}
	return &Source{Path: path, Profiles: contents.Profiles, contents: contents, dirs: dirs}, nil
}

// Latest returns the index of the profile that played last, or -1 if there is none. The keys and the language are taken from it.
func (s *Source) Latest() int {
	if len(s.Profiles) == 0 {
		return -1
	}
	latest := slices.MaxFunc(s.Profiles, func(a, b *database.Profile) int { return a.LastPlayed.Compare(b.LastPlayed) })
	return slices.Index(s.Profiles, latest)
}
