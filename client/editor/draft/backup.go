package draft

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"berm/config"
	"berm/config/store"
	"berm/game/level/edit"
)

const backupVersion = 1

// backupFile is a backup as it is stored.
type backupFile struct {
	Version int    `json:"version"`
	Path    string `json:"path"`
	Sum     string `json:"sum"`
	Level   string `json:"level"`
}

// Backup is the unsaved work of one editor. It is locked while that is open, so one that is
// not locked was left by a game that has crashed or been closed. It is safe for concurrent use.
type Backup struct {
	path string

	mu      sync.Mutex
	lock    *flock.Flock
	written int // the number of the latest write
	closed  bool
}

// NewBackup returns a backup in a folder. Nothing is there until it is written.
func NewBackup(folder string) *Backup { return backupAt(filepath.Join(folder, rand.Text()+".json")) }

func backupAt(path string) *Backup { return &Backup{path: path, lock: flock.New(path + ".lock")} }

// Recover returns unsaved work that has been left in a folder, and its backup, or nil if there is none.
// With a path it finds only work on that file. A backup that cannot be read stays where it is, and is reported.
func Recover(folder, path string) (*Backup, Draft, error) {
	entries, _ := os.ReadDir(folder) // it need not be there
	var problems error
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		b := backupAt(filepath.Join(folder, entry.Name()))
		if locked, _ := b.lock.TryLock(); !locked { // another editor is using it
			continue
		}
		d, err := b.read()
		if err == nil && (path == "" || d.File.Path == path) {
			return b, d, problems
		}
		b.Close()
		problems = errors.Join(problems, err)
	}
	return nil, Draft{}, problems
}

func (b *Backup) read() (Draft, error) {
	var stored backupFile
	if err := store.Read(b.path, backupVersion, &stored); err != nil {
		return Draft{}, err
	}
	doc, err := edit.Open([]byte(stored.Level))
	return Draft{doc, File{stored.Path, stored.Sum}}, err
}

// Write stores a draft, or with a nil Doc removes the backup. Writes are numbered
// upwards from 1, and one that has been overtaken by a later one does nothing.
func (b *Backup) Write(number int, d Draft) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed || number < b.written {
		return nil
	}
	b.written = number
	if d.Doc == nil {
		if err := os.Remove(b.path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	data, err := json.Marshal(backupFile{backupVersion, d.File.Path, d.File.Sum, string(d.Doc.Bytes())})
	if err == nil {
		_, err = config.Target(b.path)
	}
	if err == nil {
		_, err = b.lock.TryLock() // nobody else knows the name before the file is there
	}
	if err != nil {
		return &config.SaveError{Path: b.path, Err: err}
	}
	return config.WriteFile(b.path, data)
}

// Close leaves what has been written for a later [Recover].
func (b *Backup) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.lock.Close()
	_ = os.Remove(b.lock.Path()) // an empty file that is left does no harm
}
