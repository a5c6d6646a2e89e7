// Package accounts keeps a server's admins and bans in a file. A change is on
// the disk before it takes effect, and replaces the file in one step.
package accounts

import (
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"berm/config/store"
	"berm/game/profile"
	"berm/netcode/identity"
)

const fileVersion = 2

// ErrNotSaved is wrapped by the error of a change that did not reach the disk, and so was not made.
var ErrNotSaved = errors.New("nothing was changed")

// Person is what a server knows about somebody who connects.
type Person struct {
	Name    string
	Key     identity.Fingerprint // zero for X-Moto and for a browser
	Profile profile.ID           // zero for them too, and for a guest
	Address netip.Addr
}

// Lists are the admins and bans of one data folder.
type Lists struct {
	path    string
	writing sync.Mutex           // so that current never goes back to an older file
	current atomic.Pointer[file] // never changed in place: a player who joins does not wait for the disk
}

type file struct {
	Version int `json:"version"`
	// The last numbers given out. None is used twice, so a repeated command cannot hit another entry.
	LastAdmin int     `json:"last_admin"`
	LastBan   int     `json:"last_ban"`
	Admins    []Admin `json:"admins,omitempty"`
	Bans      []Ban   `json:"bans,omitempty"`
}

// migrate makes a file of any version current. In version 1, a ban held for an address or else for a name.
func (f *file) migrate() {
	for i := range f.Bans {
		switch ban := &f.Bans[i]; {
		case ban.Of != "":
		case ban.Address.IsValid():
			ban.Of = OfAddress
		default:
			ban.Of = OfName
		}
	}
	f.Version = fileVersion
}

// Open reads the lists in a data folder. A file that cannot be used is an
// error and is left as it is, since going on without it would lift every ban.
func Open(folder string) (*Lists, error) {
	l := &Lists{path: filepath.Join(folder, "access.json")}
	if err := l.Reload(); err != nil {
		return nil, err
	}
	return l, nil
}

// Reload takes in what other programs have written. After an error the lists are as before.
func (l *Lists) Reload() error {
	l.writing.Lock()
	defer l.writing.Unlock()
	var f file
	if err := store.Read(l.path, fileVersion, &f); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("reading the admins and bans: %w", err)
	}
	f.migrate()
	l.current.Store(&f)
	return nil
}

// update applies a change to the file as it is now. A change that refuses must leave it alone.
func (l *Lists) update(change func(*file) error) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	var f file
	var refusal error
	err := store.Update(l.path, fileVersion, &f, func() {
		f.Bans = slices.DeleteFunc(f.Bans, Ban.over)
		refusal = change(&f)
		f.migrate()
	})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	l.current.Store(&f)
	return refusal
}

func find[T any](list []T, wanted func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(list, wanted); i >= 0 {
		return list[i], true
	}
	return found, false
}
