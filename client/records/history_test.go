package records

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"berm/config"
)

func openHistory(t *testing.T, dirs config.Dirs) *History {
	t.Helper()
	h, err := OpenHistory(dirs, called("Ann"))
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func saveHistory(t *testing.T, h *History) {
	t.Helper()
	if err := h.Save(); err != nil {
		t.Error(err)
	}
}

func TestCopiesOfTheGameCountEveryTryOnce(t *testing.T) {
	const copies, tries = 3, 5
	dirs := config.Dirs{Data: t.TempDir()}
	var running sync.WaitGroup
	for range copies {
		h := openHistory(t, dirs)
		for range tries {
			running.Go(func() {
				h.Count("hill", Stats{Tries: 1, Crashes: 1, Ticks: 10})
				saveHistory(t, h)
			})
		}
	}
	running.Wait()
	const all = copies * tries
	if got := openHistory(t, dirs).Stats("hill"); got != (Stats{Tries: all, Crashes: all, Ticks: 10 * all}) {
		t.Errorf("got %+v", got)
	}
}

func TestImportingAgainDoublesNothing(t *testing.T) {
	dirs, day := config.Dirs{Data: t.TempDir()}, time.Date(2020, 5, 1, 0, 0, 0, 0, time.UTC)
	h := openHistory(t, dirs)
	h.Count("hill", Stats{Tries: 1, Finishes: 1, Ticks: 100})
	for _, tries := range []int{10, 10, 12, 11} {
		h.ImportStats("xmoto", map[string]Stats{"hill": {Tries: tries, Last: day}, "dale": {Tries: 1}})
		h.ImportMarks(Favourite, []string{"hill", "dale"})
		if tries == 12 {
			h.SetMark(Favourite, "dale", false)
		}
		saveHistory(t, h)
	}
	h = openHistory(t, dirs)
	levels, total := h.AllStats()
	want := Stats{Tries: 13, Finishes: 1, Ticks: 100, Last: day}
	if levels["hill"] != want || h.Stats("hill") != want || total.Tries != 14 {
		t.Errorf("got %+v, in all %+v", levels, total)
	}
	if got := slices.Sorted(maps.Keys(h.Marks(Favourite, "dale", "moor"))); !slices.Equal(got, []string{"hill", "moor"}) {
		t.Errorf("the favourites are %q", got)
	}
	if len(h.Marks(Blacklisted)) > 0 {
		t.Error("a favourite is on the blacklist")
	}
}

func TestUnreadableStatisticsAreLeftAndTheTriesWait(t *testing.T) {
	for _, content := range []string{`{"version": 1, "levels": [`, `{"version": 2}`} {
		dirs := config.Dirs{Data: t.TempDir()}
		path := filepath.Join(bookFolder(dirs, called("Ann").ID), statsName)
		if err := config.WriteFile(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
		h, err := OpenHistory(dirs, called("Ann"))
		h.Count("hill", Stats{Tries: 1})
		if err == nil || h.Save() == nil || h.Stats("hill").Tries != 1 {
			t.Errorf("%s: opened with %v, and has %+v", content, err, h.Stats("hill"))
		}
		if left, _ := os.ReadFile(path); string(left) != content {
			t.Errorf("%s became %s", content, left)
		}
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
		saveHistory(t, h)
		if got := openHistory(t, dirs).Stats("hill"); got.Tries != 1 {
			t.Errorf("once the file is gone, got %+v", got)
		}
	}
}

func TestAGuestStoresNoHistory(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	h, _ := OpenHistory(dirs, Profile{Guest: true})
	h.SetMark(Blacklisted, "hill", true)
	saveHistory(t, h)
	if files, _ := os.ReadDir(dirs.Data); len(files) > 0 || !h.Marks(Blacklisted)["hill"] {
		t.Errorf("stored %v, and has %v", files, h.Marks(Blacklisted))
	}
}
