// Package inbox brings the links and files that a player opens on the desktop to the game that is already running.
//
// Linux and Windows start another copy of the program for each. That copy leaves a note in a folder, and ends once the
// running game has taken it. A folder needs no port, and only the user can write to it. macOS tells the running game itself.
package inbox

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"berm/config"
)

const (
	// interval is how often each side looks into the folder.
	interval = 200 * time.Millisecond
	// patience is how long a note waits. An older one has lost its sender, and nobody expects it to be opened any more.
	patience = 5 * time.Second

	noteSuffix = ".open"
)

// Inbox is the path of a folder, which need not exist yet.
type Inbox string

// lock is held by the game that takes the notes.
func (in Inbox) lock() *flock.Flock { return flock.New(filepath.Join(string(in), "lock")) }

// Send hands a link, or a file's absolute path, to a running game. It reports whether one has taken it.
func (in Inbox) Send(ctx context.Context, item string) bool {
	lock := in.lock()
	if free, err := lock.TryLock(); free || err != nil {
		_ = lock.Unlock()
		return false
	}
	note := filepath.Join(string(in), rand.Text()+noteSuffix)
	if config.WriteFile(note, []byte(item)) != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for wait(ctx) {
		if _, err := os.Stat(note); err != nil {
			return true
		}
	}
	return os.Remove(note) != nil // whoever removes a note opens it
}

// Receive returns what the player opens from now on, until ctx ends. Of several games that run at once, one gets it.
//
// Call it on the main goroutine before Ebitengine is asked anything, or macOS's word of what started the game is lost.
func (in Inbox) Receive(ctx context.Context) (<-chan string, error) {
	items := make(chan string, 8)
	deliver := func(item string) {
		select {
		case items <- item:
		default: // nobody clicks that often within one frame
		}
	}
	if err := receiveFromSystem(deliver); err != nil {
		return items, err
	}
	if err := os.MkdirAll(string(in), 0o700); err != nil {
		return items, err
	}
	go in.watch(ctx, deliver)
	return items, nil
}

func (in Inbox) watch(ctx context.Context, deliver func(item string)) {
	lock := in.lock()
	if held, _ := lock.TryLockContext(ctx, interval); !held {
		return
	}
	defer lock.Close()
	for wait(ctx) {
		entries, _ := os.ReadDir(string(in)) // a sender whose note is not taken opens a window of its own
		for _, entry := range entries {
			if item, ok := in.take(entry); ok {
				deliver(item)
			}
		}
	}
}

func (in Inbox) take(entry os.DirEntry) (item string, ok bool) {
	if filepath.Ext(entry.Name()) != noteSuffix {
		return "", false
	}
	info, err := entry.Info()
	if err != nil {
		return "", false
	}
	note := filepath.Join(string(in), entry.Name())
	text, err := os.ReadFile(note)
	return string(text), err == nil && os.Remove(note) == nil && time.Since(info.ModTime()) < patience
}

// wait lets an interval pass, and reports whether ctx still lasts.
func wait(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(interval):
		return true
	}
}
