// Package database reads xm.db, where X-Moto keeps its players and its copy of the site's
// lists. It never writes there, nor beside it, and never asks for the passwords in it.
//
// No column there has a type, and one may mix numbers with text, so every query casts.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// The versions of the database that can be read: those of X-Moto 0.5.10 to 0.6.3.
const (
	OldestVersion = 36
	NewestVersion = 38
)

// Why a database cannot be read.
var (
	ErrLocked  = errors.New("it is locked")
	ErrDamaged = errors.New("it is damaged")
	ErrForeign = errors.New("it is not a database of X-Moto's")
	ErrTooOld  = errors.New("it is from an X-Moto that is too old")
	ErrTooNew  = errors.New("it is from an X-Moto that is too new")
)

// Error names a database that cannot be read. Err is one of the reasons above, or the system's.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// reader runs queries in one transaction. After the first error it does nothing.
type reader struct {
	ctx     context.Context
	tx      *sql.Tx
	version int
	err     error
}

// each scans each row of a query into some variables, and then calls do.
func (r *reader) each(query string, into []any, do func()) {
	if r.err != nil {
		return
	}
	rows, err := r.tx.QueryContext(r.ctx, query)
	if err != nil {
		r.err = err
		return
	}
	defer rows.Close()
	for rows.Next() {
		r.err = rows.Scan(into...)
		if r.err != nil {
			return
		}
		do()
	}
	r.err = rows.Err()
}

// text and number make a column into one that scans, whatever it holds.
func text(column string) string   { return "coalesce(cast(" + column + " as text), '')" }
func number(column string) string { return "coalesce(cast(round(" + column + ") as integer), 0)" }

func columns(each ...string) string   { return strings.Join(each, ", ") }
func selecting(each ...string) string { return "select " + columns(each...) + " " }

// read opens a database for as short a time as it can, since X-Moto cannot write meanwhile.
func read(ctx context.Context, path string, do func(*reader)) error {
	if err := transact(ctx, path, do); err != nil {
		return &Error{Path: path, Err: reason(err)}
	}
	return nil
}

func transact(ctx context.Context, path string, do func(*reader)) error {
	address, err := readOnlyAddress(path)
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return err
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // nothing was changed
	r := &reader{ctx: ctx, tx: tx}
	r.each(selecting(number("value"))+"from xm_parameters where param = 'xmdb_version'", []any{&r.version}, func() {})
	switch {
	case r.err != nil:
		return r.err
	case r.version == 0:
		return ErrForeign
	case r.version < OldestVersion:
		return ErrTooOld
	case r.version > NewestVersion:
		return ErrTooNew
	}
	do(r)
	return r.err
}

// readOnlyAddress returns how to open a database so that SQLite makes no file beside it.
func readOnlyAddress(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	options := "mode=ro&_pragma=busy_timeout(1000)"
	logged, err := hasWriteAheadLog(path)
	if err != nil {
		return "", err
	}
	// X-Moto never turns that mode on, but another program may have. Even a reader
	// then makes two files, unless it is told that nobody writes.
	if logged {
		if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
			return "", ErrLocked
		}
		options += "&immutable=1"
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return address.String(), nil
}

func hasWriteAheadLog(path string) (bool, error) {
	const readVersionAt, writeAhead = 19, 2
	info, err := os.Stat(path)
	if err != nil {
		return false, errors.Unwrap(err) // without the path, which Error has
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return false, ErrForeign
	}
	file, err := os.Open(path)
	if err != nil {
		return false, errors.Unwrap(err)
	}
	defer file.Close()
	var header [readVersionAt + 1]byte
	if _, err := io.ReadFull(file, header[:]); err != nil {
		return false, ErrForeign
	}
	return header[readVersionAt] == writeAhead, nil
}

// reason turns an error of SQLite's into one of this package's.
func reason(err error) error {
	var failure *sqlite.Error
	if !errors.As(err, &failure) {
		return err
	}
	switch failure.Code() & 0xff { // the rest is detail
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED, codes.SQLITE_READONLY: // the last for a journal that only a writer may play back
		return ErrLocked
	case codes.SQLITE_NOTADB, codes.SQLITE_ERROR: // the last for a missing table or column
		return ErrForeign
	case codes.SQLITE_CORRUPT:
		return ErrDamaged
	}
	return fmt.Errorf("it cannot be read: %w", err)
}
