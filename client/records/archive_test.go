package records

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"berm/e2e/testkit"
	"berm/game/replay"
)

func evening(seconds int) time.Time { return time.Date(2027, 1, 31, 18, 45, seconds, 0, time.UTC) }

func crashed() *replay.Replay {
	run := finished("hill", 0)
	run.Finished = false
	return run
}

func save(t *testing.T, a Archive, run *replay.Replay, levelName string, when time.Time) string {
	t.Helper()
	path, err := a.Save(run, levelName, when)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFileNamesAreReadableSafeAndUnique(t *testing.T) {
	a := Archive(filepath.Join(t.TempDir(), "replays"))
	for _, c := range []struct{ level, player, want string }{
		{"Dune Sea", "Ann", "Dune-Sea_Ann_31.07.rpl"},
		{"Dune Sea", "Ann", "Dune-Sea_Ann_31.07_2.rpl"},
		{`../..\$(x)`, "a_b:\x1b\u202e", "x_a-b_31.07.rpl"},
		{strings.Repeat("山", 80), "...", strings.Repeat("山", 20) + "_unnamed_31.07.rpl"},
	} {
		run := finished("hill", 3107)
		run.Player = c.player
		path := save(t, a, run, c.level, evening(2))
		if want := filepath.Join(string(a), "2027-01-31_184502_"+c.want); path != want {
			t.Errorf("saved as %s, want %s", path, want)
		}
		if back, err := replay.ReadFile(path); err != nil || back.Header != run.Header {
			t.Errorf("read back %+v, %v", back, err)
		}
	}
}

func TestOnlyItsOwnOldUnfinishedRunsArePruned(t *testing.T) {
	a := Archive(t.TempDir())
	kept := []string{save(t, a, finished("hill", 900), "Hill", evening(-9))}
	for name, content := range map[string][]byte{
		"my funniest crash unfinished.rpl":          crashed().Encode(),
		"2020-01-01_000000_Hill_Ann_unfinished.rpl": []byte("damaged"),
		"2020-01-01_000001_Hill_Ann_unfinished.rpl": finished("hill", 5).Encode(),
	} {
		path := filepath.Join(string(a), name)
		testkit.Write(t, path, content)
		if err := os.Chtimes(path, evening(-9), evening(-9)); err != nil {
			t.Fatal(err)
		}
		kept = append(kept, path)
	}
	for i := range MaxUnfinished + 2 {
		if path := save(t, a, crashed(), "Hill", evening(i)); i >= 3 {
			kept = append(kept, path)
		}
	}
	kept = append(kept, save(t, a, crashed(), "Hill", evening(-3600))) // the clock has gone back

	var got []string
	for _, entry := range a.List("") {
		got = append(got, entry.Path)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(kept))) {
		t.Errorf("the archive holds %q, want %q", got, kept)
	}
}

func TestListsBothFoldersNewestFirst(t *testing.T) {
	a, xmoto := Archive(filepath.Join(t.TempDir(), "replays")), t.TempDir()
	if entries := a.List(xmoto); len(entries) > 0 {
		t.Errorf("folders that do not exist hold %v", entries)
	}
	save(t, a, finished("oldest", 900), "", evening(0))
	save(t, a, finished("newest", 900), "", evening(9))
	for i, file := range []struct{ name, content string }{
		{"OLD.RPL", string(finished("stock", 900).Encode())}, {"cut.rpl", "\x01"}, {"Latest.rpl", ""}, {"notes.txt", ""},
	} {
		path := filepath.Join(xmoto, "Replays", file.name)
		testkit.Write(t, path, file.content)
		if err := os.Chtimes(path, evening(i+1), evening(i+1)); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for _, entry := range a.List(xmoto) {
		if entry.Err != nil && strings.Contains(entry.Err.Error(), entry.Path) {
			entry.Level = "unreadable " + filepath.Base(entry.Path)
		}
		got = append(got, entry.Level)
	}
	if want := []string{"newest", "unreadable cut.rpl", "stock", "oldest"}; !slices.Equal(got, want) {
		t.Errorf("listed %q, want %q", got, want)
	}
}

func BenchmarkList5000Replays(b *testing.B) {
	a, data := Archive(b.TempDir()), finished("hill", 900).Encode()
	for i := range 5000 {
		testkit.Write(b, filepath.Join(string(a), fmt.Sprint(i, ".rpl")), data)
	}
	for b.Loop() {
		a.List("")
	}
}
