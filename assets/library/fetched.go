package library

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/natefinch/atomic"

	"berm/game/level"
)

// MaxFetchedBytes is how much of the disk other people's levels may take. Any more are ridden from memory.
const MaxFetchedBytes = 1 << 30

const (
	// fetchedFolder is where they are kept, within the folder of the user's own levels.
	fetchedFolder = "fetched"
	// fetchedInMemory is how many of the latest stay in memory too.
	fetchedInMemory = 4
)

// fetchedName matches what Keep calls a file. One that the user has given a name is their own.
var fetchedName = regexp.MustCompile(`^` + fetchedFolder + `/[0-9a-f]{20}\.lvl$`)

// Keep takes a level that another player or a server has sent. It never hides another of
// its id, but [Library.LoadRef] finds it. A disk that cannot take it does not stop the ride.
func (l *Library) Keep(ref level.Ref, data []byte) (*Loaded, error) {
	// The id is a stranger's text, so it has no part in the file's name.
	name := path.Join(fetchedFolder, fmt.Sprintf("%.10x.lvl", sha256.Sum256(data)))
	file := File{Origin: Fetched, Path: filepath.Join(l.sources.Folder, name), install: l.sources.install(), data: data}
	track, err := prepare(data, file.install)
	if err == nil && !track.Ref.Matches(ref) {
		err = ErrNotAskedFor
	}
	if err != nil {
		return nil, &FetchedError{Err: err}
	}
	entry := file.entryOf(track, data)
	l.update(context.Background(), func() {
		l.fetched = append(l.fetched, entry)
		l.fetched = slices.Delete(l.fetched, 0, max(len(l.fetched)-fetchedInMemory, 0))
	})
	if l.sources.Folder != "" && save(file.Path, data) {
		l.Rescan()
	}
	return &Loaded{Entry: entry, Track: track, Data: data}, nil
}

// save stores a fetched level if there is room, and reports whether it has.
func save(file string, data []byte) bool {
	folder, taken := filepath.Dir(file), int64(len(data))
	others, _ := os.ReadDir(folder) // it need not be there yet
	for _, other := range others {
		if info, err := other.Info(); err == nil {
			taken += info.Size()
		}
	}
	return taken <= MaxFetchedBytes && os.MkdirAll(folder, 0o700) == nil && atomic.WriteFile(file, bytes.NewReader(data)) == nil
}

// splitFetched takes the fetched levels from among the user's own. The newest comes first, and so stands for its id.
func splitFetched(files []File) (own, fetched []File) {
	modified := map[string]int64{}
	for _, file := range files {
		if fetchedName.MatchString(file.name) {
			file.Origin, modified[file.name] = Fetched, file.stat().Modified
			fetched = append(fetched, file)
		} else {
			own = append(own, file)
		}
	}
	slices.SortStableFunc(fetched, func(a, b File) int { return cmp.Compare(modified[b.name], modified[a.name]) })
	return own, fetched
}
