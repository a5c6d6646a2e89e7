package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"berm/config/store"
)

func TestAReadOnlyFolderCanBeReadButNotChanged(t *testing.T) {
	type file struct{ Version, Count int }
	folder := t.TempDir()
	path := filepath.Join(folder, "count.json")
	var f file
	if err := store.Update(path, 1, &f, func() { f = file{1, 7} }); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(folder, 0o500); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(folder, 0o700) })
	if os.Mkdir(filepath.Join(folder, "probe"), 0o700) == nil {
		t.Skip("the folder's mode does not bind this user") // root, or on Windows
	}
	if err := store.Update(path, 1, &f, func() { f.Count++ }); err == nil {
		t.Error("a change was reported as saved")
	}
	if err := store.Locked(path, func() error { return store.Read(path, 1, &f) }); err != nil || f.Count != 7 {
		t.Errorf("reading gave %+v, %v", f, err)
	}
}
