// Package boards keeps a server's leaderboards. It rides every run again and takes the time from that ride, stores what it
// has confirmed in SQLite, and holds the levels that players have offered. [Attach] opens a [Store] to a server's clients.
package boards

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed" // the schema
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// FileName is the database's name in the data folder.
const FileName = "boards.db"

// formatVersion is the user_version that schema.sql sets.
const formatVersion = 1

// With a rollback journal, unlike a write-ahead log, the boards are one file, and can be read on a full disk.
// The limit on pages is 8 GiB.
const pragmas = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=synchronous(extra)&_pragma=max_page_count(2097152)"

//go:embed schema.sql
var schema string

// ErrNotFound is returned for a player, a run, a level or an offer that there is none of.
var ErrNotFound = errors.New("not found")

// Options are what a store is made from.
type Options struct {
	Folder string
	Levels race.Levels // that runs are taken on, besides the accepted ones; nil for none
	// Own lists those of Levels that are handed out to players, without their riders and records. It may be nil.
	Own func(context.Context) []action.ServerLevel
	Log *slog.Logger // nil for none
}

// Store is a server's boards. Its methods may be called from any goroutine.
type Store struct {
	options Options
	address string // of the database
	db      *sql.DB
	// riding admits one ride at a time, in order of arrival, so that checks never take more than one core.
	riding turn
	// loading does the same for reading levels, and guards loaded.
	loading turn
	loaded  levelCache
	// writing is held by each change, and by a backup.
	writing turn
	// notify is told what every player should hear.
	notify func(*action.Notice)
}

// Open opens the boards in a folder, and makes them if there are none. It leaves a file that it cannot read as it is.
func Open(options Options) (*Store, error) {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	path, err := filepath.Abs(filepath.Join(options.Folder, FileName))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(options.Folder, 0o700); err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: pragmas}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{options: options, address: address.String(), db: db, notify: func(*action.Notice) {}}
	s.riding, s.loading, s.writing = newTurn(), newTurn(), newTurn()
	if err := s.prepare(); err != nil {
		_ = db.Close() // nothing has been written
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func (s *Store) prepare() error {
	ctx, version := context.Background(), 0
	readVersion := func(t *tx) { t.scan(`PRAGMA user_version`, nil, &version) }
	err := s.read(ctx, readVersion)
	if err == nil && version == 0 {
		err = s.write(ctx, func(t *tx) {
			readVersion(t) // another program on this folder may have been quicker
			if version == 0 {
				t.exec(schema)
			}
		})
	}
	if err == nil && version > formatVersion {
		return fmt.Errorf("it has version %d, from a newer Berm, and this one reads %d", version, formatVersion)
	}
	return err
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// turn is a lock that goes to those who wait in order, and that they can give up waiting for.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

func (t turn) take(ctx context.Context) error {
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t turn) release() { <-t }
