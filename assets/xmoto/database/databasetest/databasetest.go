// Package databasetest gives tests a database that X-Moto 0.6.1 has made.
//
// It has the profiles Ann and Bob "B". Ann has the best times berm_rolling_pastures 2488, web_flat1 312 (also 406),
// web_flat2 403 and _iL03_ 3107, which is stored as text. Her favourites are web_flat1 and berm_rolling_pastures,
// web_flat2 is on her blacklist, she turns on X, and she has a made-up password. The record on web_flat1 is 551.
package databasetest

import (
	"database/sql"
	_ "embed"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite" // the driver

	"berm/e2e/testkit"
)

//go:embed xm.db
var sample []byte

// Write puts the sample in a folder, changes it by some statements, and returns its path.
func Write(t testing.TB, folder string, statements ...string) string {
	t.Helper()
	path := testkit.Write(t, filepath.Join(folder, "xm.db"), sample)
	Open(t, path, statements...).Close()
	return path
}

// Open runs statements on a database, and keeps the connection until the test ends, with any lock that they took.
func Open(t testing.TB, path string, statements ...string) *sql.DB {
	t.Helper()
	db := testkit.Must(sql.Open("sqlite", path))
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { db.Close() })
	for _, statement := range statements {
		if _, err := db.Exec(statement); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
	return db
}
