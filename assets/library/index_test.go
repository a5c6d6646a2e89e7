package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/worldtest"
)

func write(t *testing.T, path, content string, modified time.Time) {
	t.Helper()
	testkit.Write(t, path, content)
	if err := os.Chtimes(path, modified, modified); err != nil {
		t.Fatal(err)
	}
}

func scanOnce(t *testing.T, sources Sources) string {
	l := Open(sources)
	defer l.Close()
	entries, _ := listing(t, l)
	return entries
}

func TestAnIndexOfVersion1IsReplaced(t *testing.T) {
	fixture := testkit.Must(os.ReadFile("testdata/index-v1.json"))
	t.Chdir(files{"level-index.json": string(fixture)}.Write(t))
	write(t, "a.lvl", named("a", "Read"), time.Unix(1_700_000_000, 0))
	if got := scanOnce(t, Sources{Folder: ".", Index: "level-index.cache"}); got != "a:Read:3 " {
		t.Errorf("entries are %s", got)
	}
	if _, err := os.Stat("level-index.json"); err == nil {
		t.Error("the old index is left behind")
	}
}

func TestDerivedValuesLastUntilAFileChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	cache, derived, then := Derived[int]{Path: "cache", From: []string{"a", "b"}}, 0, time.Unix(1_700_000_000, 0)
	expect := func(after string, complete bool, want int) {
		t.Helper()
		got := cache.Get(func() (int, bool) {
			derived++
			return derived, complete
		})
		if got != want {
			t.Errorf("after %s the value is %d, want %d", after, got, want)
		}
	}
	write(t, "a", "text", then)
	expect("the start", false, 1)
	expect("an incomplete value", true, 2)
	expect("no change", true, 2)
	write(t, "a", "text", then.Add(time.Second))
	expect("a change", true, 3)
	write(t, "b", "", then)
	expect("a new file", true, 4)
	cache.Version++
	expect("a new version", true, 5)
	testkit.Write(t, "cache", string(testkit.Must(os.ReadFile("cache"))[:20]))
	expect("damage", true, 6)
}

func TestIndexSparesOnlyUnchangedFiles(t *testing.T) {
	folder, then := t.TempDir(), time.Unix(1_700_000_000, 0)
	sources := Sources{Folder: folder, Index: filepath.Join(folder, "new", "index")}
	path := func(id string) string { return filepath.Join(folder, id+".lvl") }
	for _, id := range []string{"a", "b", "gone"} {
		write(t, path(id), named(id, "old"), then)
	}
	scanOnce(t, sources)

	write(t, path("a"), named("a", "new"), then) // looks unchanged, which shows that it is not read
	write(t, path("b"), named("b", "new"), then.Add(time.Minute))
	if err := os.Remove(path("gone")); err != nil {
		t.Fatal(err)
	}
	if got := scanOnce(t, sources); got != "a:old:3 b:new:3 " {
		t.Errorf("entries are %s", got)
	}
	if saved, err := os.ReadFile(sources.Index); err != nil || strings.Contains(string(saved), "gone") {
		t.Errorf("the index is %s, error %v", saved, err)
	}

	write(t, sources.Index, `{"Version":1,"Levels":{"`, then)
	if got := scanOnce(t, sources); got != "a:new:3 b:new:3 " {
		t.Errorf("with a damaged index, entries are %s", got)
	}
}

func TestRescanNeverEmptiesTheCatalogue(t *testing.T) {
	l := open(t)
	listing(t, l)
	write(t, filepath.Join(l.sources.Folder, "new.lvl"), named("new", "new"), time.Now())
	l.Rescan()
	if !slices.ContainsFunc(l.Catalogue().Entries, func(e Entry) bool { return e.ID == "c" }) {
		t.Error("a level went missing during the scan")
	}
	if _, err := l.Find(t.Context(), "new"); err != nil {
		t.Error(err)
	}
}

func TestLearntVersionsLastUntilAFileChanges(t *testing.T) {
	folder, then := t.TempDir(), time.Unix(1_700_000_000, 0)
	version := func(x int, modified time.Time) level.Version {
		write(t, filepath.Join(folder, "a.lvl"), string(worldtest.Level("a", worldtest.Box("b", float64(x), 1, ""))), modified)
		l := Open(Sources{Folder: folder, Index: filepath.Join(folder, "index")})
		defer l.Close()
		l.LearnVersions(t.Context(), []string{"a", "unknown"})
		return testkit.Must(l.InstalledVersion(t.Context(), "a"))
	}
	first := version(1, then)
	if version(2, then) != first { // it looks unchanged
		t.Error("the file was read again")
	}
	if version(2, then.Add(time.Second)) == first {
		t.Error("a changed file has its old version")
	}
}
