package records

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"berm/config"
	"berm/config/store"
	"berm/game/plain"
	"berm/game/replay"
	"berm/game/world"
	"berm/ui/locale"
)

// MaxUnfinished is how many unfinished runs the archive keeps.
const MaxUnfinished = 50

// unfinishedName matches what Save calls an unfinished run, and so may delete.
var unfinishedName = regexp.MustCompile(`^\d{4}-\d\d-\d\d_\d{6}_[^_]+_[^_]+_unfinished(_\d+)?\.rpl$`)

// Archive is the folder that every run is saved in.
type Archive string

// Save writes a run under a name such as 2027-01-31_184502_Dune-Sea_Ann_31.07.rpl,
// and returns its path. Of the unfinished runs that it has named, it then deletes
// all but the latest [MaxUnfinished]. Save waits for the disk.
func (a Archive) Save(run *replay.Replay, levelName string, when time.Time) (path string, err error) {
	result := "unfinished"
	if run.Finished {
		result = fmt.Sprintf("%.2f", float64(run.Time)/world.TicksPerSecond)
	}
	parts := []string{when.Format("2006-01-02_150405"), slug(levelName), slug(run.Player), result}
	stem := filepath.Join(string(a), strings.Join(parts, "_"))
	data := run.Encode()
	err = store.Locked(a.lockPath(), func() error {
		path = stem + ".rpl"
		for n := 2; exists(path); n++ {
			path = fmt.Sprintf("%s_%d.rpl", stem, n)
		}
		if err := config.WriteFile(path, data); err != nil {
			return err
		}
		if err := os.Chtimes(path, when, when); err != nil || run.Finished {
			return err
		}
		return a.prune(path)
	})
	return path, err
}

func (a Archive) lockPath() string { return filepath.Join(string(a), ".archive") }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// slug keeps the words of a name, in any script, and nothing that a system or a shell would act on.
func slug(name string) string {
	const mostBytes = 60
	words := strings.FieldsFunc(plain.Cut(name, mostBytes), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	return cmp.Or(strings.Join(words, "-"), "unnamed")
}

// prune spares the run just saved, which is not the newest if the clock has been put back.
func (a Archive) prune(saved string) error {
	runs := slices.DeleteFunc(list(string(a), unfinishedName.MatchString), func(run Entry) bool {
		return run.Err != nil || run.Finished || run.Path == saved
	})
	slices.SortFunc(runs, newestFirst)
	var failures []error
	for _, run := range runs[min(len(runs), MaxUnfinished-1):] {
		failures = append(failures, os.Remove(run.Path))
	}
	return errors.Join(failures...)
}

// Entry is a replay's file.
type Entry struct {
	replay.Header
	Path     string
	Modified time.Time
	Own      bool  // it is in the archive, and so may be renamed and deleted
	Err      error // why the header, or the folder that is Path, cannot be read
}

// List returns the replays of the archive and of X-Moto's user folder, which may
// be "", newest first. It reads only their headers.
func (a Archive) List(xmotoUser string) []Entry {
	entries := list(string(a), isReplay)
	theirs := filepath.Join(xmotoUser, "Replays")          // Untranslated: a folder.
	if xmotoUser == "" || !sameFolder(string(a), theirs) { // where a link makes the two one, all count as X-Moto's
		for i := range entries {
			entries[i].Own = entries[i].Path != string(a)
		}
		if xmotoUser != "" {
			entries = append(entries, list(theirs, isReplay)...)
		}
	}
	slices.SortFunc(entries, newestFirst)
	return entries
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func isReplay(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".rpl") && name != "Latest.rpl" // Untranslated: X-Moto's scratch file
}

func newestFirst(a, b Entry) int {
	return cmp.Or(b.Modified.Compare(a.Modified), strings.Compare(b.Path, a.Path))
}

func list(folder string, wanted func(name string) bool) []Entry {
	var entries []Entry
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		entries = append(entries, Entry{Path: folder, Err: err})
	}
	for _, file := range files {
		if wanted(file.Name()) {
			entries = append(entries, inspect(filepath.Join(folder, file.Name())))
		}
	}
	return entries
}

func inspect(path string) Entry {
	info, err := os.Stat(path)
	if err != nil {
		return Entry{Path: path, Err: err}
	}
	entry := Entry{Path: path, Modified: info.ModTime()}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		entry.Err = locale.Errorf("%s is not a file", path)
		return entry
	}
	entry.Header, entry.Err = replay.ReadHeader(path)
	return entry
}
