// Package crashlog keeps a file into which a game writes why it ended, if it ends badly, and finds those of earlier games.
//
// Each game has a log and a lock file, which it holds while it runs. A game that finds a lock file free knows that its owner has
// ended. It removes a log in which nothing went wrong, and reports any other. No game removes its own log: Ebitengine
// can return from its loop as if all were well while the goroutine that ran it is still panicking.
package crashlog

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"berm/config"
	"berm/config/store"
)

const (
	logSuffix  = ".log"
	lockSuffix = ".running"

	// A log's lines that start with notePrefix are Berm's notes. Any other is part of a failure.
	notePrefix  = "# "
	openedNote  = notePrefix + "The window opened.\n"
	errorPrefix = "Berm ended with an error: "
)

// Log is this game's. Keep it for as long as the game runs.
type Log struct {
	// Earlier is the latest failure that no game has told of yet, or nil.
	Earlier *Report

	file    *os.File
	lock    *flock.Flock
	claimed []*flock.Flock // of the failures that are this game's to tell of
	secrets []string
	opened  bool
}

// Open starts a log in a folder. Any of the secrets that an error quotes is left out of it.
func Open(folder string, secrets ...string) (*Log, error) {
	folder, err := filepath.Abs(folder) // as it is shown to the player
	if err != nil {
		return nil, err
	}
	l := &Log{secrets: secrets}
	err = store.Locked(filepath.Join(folder, "folder"), func() error {
		l.collect(folder)
		return l.create(folder)
	})
	if err != nil {
		l.release()
		return nil, err
	}
	return l, nil
}

func (l *Log) create(folder string) (err error) {
	now := time.Now()
	name := filepath.Join(folder, now.Format("2006-01-02_150405_")+strings.ToLower(rand.Text()[:4]))
	l.lock = flock.New(name + lockSuffix)
	if _, err := l.lock.TryLock(); err != nil {
		return err
	}
	l.file, err = os.OpenFile(name+logSuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(l.file, "%sBerm %s, built by %s for %s/%s, started at %s.\n",
		notePrefix, config.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH, now.Format(time.RFC3339))
	return err
}

// CatchCrashes has Go's runtime write a panic of any goroutine, or a fatal error, to the log as well as to standard error.
func (l *Log) CatchCrashes() error { return debug.SetCrashOutput(l.file, debug.CrashOptions{}) }

// Path returns where the log is.
func (l *Log) Path() string { return l.file.Name() }

// Opened notes that the window has opened, and so has shown [Log.Earlier], which no later game tells of again.
func (l *Log) Opened() error {
	if l.opened {
		return nil
	}
	l.opened = true
	_, err := l.file.WriteString(openedNote)
	for _, lock := range l.claimed {
		err = errors.Join(err, discard(lock))
	}
	l.claimed = nil
	return err
}

// Fail notes the error with which the game is about to end.
func (l *Log) Fail(cause error) error {
	text := cause.Error()
	for _, secret := range l.secrets {
		if secret := strings.TrimSpace(secret); secret != "" {
			text = strings.ReplaceAll(text, secret, "(left out)")
		}
	}
	_, err := l.file.WriteString(errorPrefix + text + "\n")
	return err
}

// release lets go of the files, as the end of the program does.
func (l *Log) release() {
	for _, lock := range append(l.claimed, l.lock) {
		if lock != nil {
			lock.Close()
		}
	}
	l.file.Close()
}

// discard removes a lock file, which Windows allows only once it is closed.
func discard(lock *flock.Flock) error { return errors.Join(lock.Close(), os.Remove(lock.Path())) }
