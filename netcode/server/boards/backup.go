package boards

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Backup writes a whole copy of the boards to a new file in the folder "backups", and returns its path.
// Meanwhile queries are answered, and changes wait.
func (s *Store) Backup(ctx context.Context) (string, error) {
	// A change would wait for the copy while it holds the store's one connection, and so hold up every query too.
	if err := s.writing.take(ctx); err != nil {
		return "", err
	}
	defer s.writing.release()
	folder := filepath.Join(s.options.Folder, "backups")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	// The copy gets its name once it is whole.
	partial, err := os.CreateTemp(folder, "*.partial")
	if err != nil {
		return "", err
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(s.copyTo(ctx, partial.Name()), partial.Sync(), partial.Close()); err != nil {
		return "", err
	}
	path := unusedPath(filepath.Join(folder, time.Now().UTC().Format("boards-2006-01-02-150405")))
	return path, os.Rename(partial.Name(), path)
}

// copyTo reads the boards through a connection of its own.
func (s *Store) copyTo(ctx context.Context, path string) error {
	db, err := sql.Open("sqlite", s.address)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, path)
	return errors.Join(err, db.Close())
}

// unusedPath completes the path of a backup, with a number if another was made in the same second.
func unusedPath(stem string) string {
	path := stem + ".db"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.db", stem, n)
	}
}
