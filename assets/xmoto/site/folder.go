package site

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/natefinch/atomic"

	"berm/assets/xmoto/lists"
)

// Folder is where downloads are kept. It is laid out like X-Moto's user folder, so that it
// can be the Downloads of an [xmoto.Install]. Every file appears in it whole or not at all.
type Folder string

// The places within a Folder. The library takes the first of several levels with one id, in the order of their paths.
const (
	levelList     = "levels.xml"
	recordList    = "highscores.xml"
	currentLevels = "Levels/current"
	olderLevels   = "Levels/older"
	replays       = "Replays"
	themeFile     = "Themes/downloaded.xml"
)

// sameBatch is how long before the latest level another may have come, and still be new. A download may be resumed later in the day.
const sameBatch = 12 * time.Hour

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// fileName makes a stranger's text into a name that is safe on every system, and differs for texts that differ at all.
func fileName(text, extension string) string {
	return fmt.Sprintf("%.40s-%.8x%s", unsafeInName.ReplaceAllString(text, "_"), sha256.Sum256([]byte(text)), extension)
}

func (f Folder) path(names ...string) string {
	return filepath.Join(string(f), filepath.Join(names...))
}

func (f Folder) levelPath(id string) string { return f.path(currentLevels, fileName(id, ".lvl")) }

func save(path string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = atomic.WriteFile(path, bytes.NewReader(data))
	}
	if err != nil {
		return &SaveError{Err: err}
	}
	return nil
}

// saveLevel keeps the file that a level had before, since times and replays may be on that version.
func (f Folder) saveLevel(id string, data []byte) error {
	if old, err := os.ReadFile(f.levelPath(id)); err == nil && !bytes.Equal(old, data) {
		if err := save(f.path(olderLevels, fileName(id+" "+lists.Sum(old), ".lvl")), old); err != nil {
			return err
		}
	}
	return save(f.levelPath(id), data)
}

// Lists returns the lists as they were last downloaded, each with its own date. One that is missing or damaged is empty.
func (f Folder) Lists() (levels, records lists.Copy) {
	levels.Levels, levels.Fetched = readList(f.path(levelList), lists.ParseLevels)
	records.Records, records.Fetched = readList(f.path(recordList), lists.ParseRecords)
	f.markNew(levels.Levels)
	return levels, records
}

// ListFiles returns the files and folders that change whenever the result of [Folder.Lists] does.
func (f Folder) ListFiles() []string {
	return []string{f.path(levelList), f.path(recordList), f.path(currentLevels)}
}

func readList[Row any](path string, parse func([]byte) ([]Row, error)) ([]Row, lists.Date) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, ""
	}
	data, _ := os.ReadFile(path) // nothing parses as no list
	rows, _ := parse(data)
	return rows, lists.Date(info.ModTime().Format(time.DateTime))
}

func (f Folder) markNew(levels []lists.Level) {
	var latest time.Time
	saved := make([]time.Time, len(levels))
	for i, listed := range levels {
		if info, err := os.Stat(f.levelPath(listed.ID)); err == nil {
			saved[i] = info.ModTime()
		}
		if saved[i].After(latest) {
			latest = saved[i]
		}
	}
	for i := range levels {
		levels[i].New = !saved[i].IsZero() && latest.Sub(saved[i]) < sameBatch
	}
}
