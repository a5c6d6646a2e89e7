package database

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"berm/assets/xmoto/database/databasetest"
	"berm/e2e/testkit"
)

// readBoth reads a database in both ways. Either may refuse it, but must name it and leave it as it was.
func readBoth(t *testing.T, path string) {
	before := testkit.Must(os.ReadFile(path))
	_, profilesErr := Read(t.Context(), path)
	_, listsErr := ReadLists(t.Context(), path)
	for _, err := range []error{profilesErr, listsErr} {
		if err != nil && !errors.As(err, new(*Error)) {
			t.Errorf("the error names no file: %v", err)
		}
	}
	if !bytes.Equal(testkit.Must(os.ReadFile(path)), before) || len(testkit.Must(os.ReadDir(filepath.Dir(path)))) != 1 {
		t.Error("reading has changed the folder")
	}
}

// FuzzDamage overwrites a piece of the sample, since few files that are made up get past SQLite's header.
func FuzzDamage(f *testing.F) {
	sample := testkit.Must(os.ReadFile(databasetest.Write(f, f.TempDir())))
	f.Add(uint32(18), []byte{2, 2})
	f.Add(uint32(bytes.LastIndex(sample, []byte("web_flat1"))), []byte("../\x00\xff"))
	f.Fuzz(func(t *testing.T, at uint32, piece []byte) {
		damaged := slices.Clone(sample)
		copy(damaged[at%uint32(len(damaged)):], piece)
		readBoth(t, testkit.Write(t, filepath.Join(t.TempDir(), "xm.db"), damaged))
	})
}

// FuzzValues fills one column with a text or a number, as any column of X-Moto's may hold either.
func FuzzValues(f *testing.F) {
	var updates []string
	rows := testkit.Must(databasetest.Open(f, databasetest.Write(f, f.TempDir())).QueryContext(f.Context(),
		"select t.name, c.name from sqlite_master t, pragma_table_info(t.name) c where t.type = 'table' order by 1, 2"))
	defer rows.Close()
	for rows.Next() {
		var table, column string
		if err := rows.Scan(&table, &column); err != nil {
			f.Fatal(err)
		}
		updates = append(updates, fmt.Sprintf("update or ignore %q set %q = ?", table, column))
	}
	if rows.Err() != nil || len(updates) == 0 {
		f.Fatal("the sample has no columns: ", rows.Err())
	}
	f.Add(uint16(0), "K:99:64", 0.0)
	f.Add(uint16(70), "", -1e300)
	f.Fuzz(func(t *testing.T, column uint16, text string, number float64) {
		path := databasetest.Write(t, t.TempDir())
		db, update := databasetest.Open(t, path), updates[int(column)%len(updates)]
		if text != "" {
			_, _ = db.ExecContext(t.Context(), update, text) // a column that refuses it stays as it was
		} else {
			_, _ = db.ExecContext(t.Context(), update, number)
		}
		readBoth(t, path)
	})
}
