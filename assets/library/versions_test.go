package library

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/testkit"
	"berm/game/level"
	wt "berm/game/worldtest"
)

// hill returns a version of one level, which has its finish at x.
func hill(x float64) ([]byte, level.Ref) {
	data := wt.Level("hill", wt.Entity("end", "EndOfLevel", x, 0.5))
	return data, level.Ref{ID: "hill", Version: testkit.Must(level.Parse(data)).Version()}
}

func openFolder(t *testing.T, folder string) *Library {
	l := Open(Sources{Folder: folder})
	t.Cleanup(l.Close)
	return l
}

func TestOwnLevelWinsAndFetchedVersionsAreStillFound(t *testing.T) {
	folder := t.TempDir()
	first, firstRef := hill(5)
	second, secondRef := hill(6)
	mine, myRef := hill(7)
	l := openFolder(t, folder)
	testkit.Must(l.Keep(firstRef, first))
	if _, err := l.LoadRef(t.Context(), secondRef); !errors.Is(err, ErrOtherVersion) {
		t.Errorf("the friend's edit is taken for the copy that was fetched before: %v", err)
	}
	testkit.Must(l.Keep(secondRef, second))
	testkit.Write(t, filepath.Join(folder, "mine.lvl"), mine)
	l.Rescan()

	for _, l := range []*Library{l, openFolder(t, folder)} {
		if _, problems := listing(t, l); problems != "[]" {
			t.Errorf("the copies clash: %s", problems)
		}
		if usual := testkit.Must(l.Load(t.Context(), "hill")); usual.Track.Ref != myRef || usual.Origin != Own {
			t.Errorf("the usual copy is %s", usual.Path)
		}
		for _, ref := range []level.Ref{firstRef, secondRef, myRef} {
			if loaded, err := l.LoadRef(t.Context(), ref); err != nil || loaded.Track.Ref != ref {
				t.Errorf("version %v is not found: %v", ref.Version, err)
			}
		}
	}
}

func TestKeepTakesOnlyTheLevelAskedFor(t *testing.T) {
	folder := t.TempDir()
	l := openFolder(t, folder)
	data, _ := hill(5)
	_, other := hill(6)
	for _, ref := range []level.Ref{other, {ID: "dale"}} {
		if _, err := l.Keep(ref, data); !errors.Is(err, ErrNotAskedFor) {
			t.Errorf("kept as %v: %v", ref, err)
		}
	}
	if _, err := l.Keep(level.Ref{ID: "hill"}, []byte("<level")); err == nil {
		t.Error("a broken file is kept")
	}
	if files, _ := os.ReadDir(folder); len(files) > 0 {
		t.Errorf("the folder holds %v", files)
	}
	const id = "../../escape"
	if kept := testkit.Must(l.Keep(level.Ref{ID: id}, wt.Level(id, ""))); filepath.Dir(kept.Path) != filepath.Join(folder, fetchedFolder) {
		t.Errorf("the level is kept as %s", kept.Path)
	}
}

func TestFetchedLevelIsRiddenWhenTheDiskRefusesIt(t *testing.T) {
	l := openFolder(t, filepath.Join(testkit.TempFile(t, "file", ""), "under a file"))
	data, ref := hill(5)
	testkit.Must(l.Keep(ref, data))
	if _, err := l.LoadRef(t.Context(), ref); err != nil {
		t.Error(err)
	}
}

func TestTimesWithoutAVersionCountForTheInstalledCopy(t *testing.T) {
	installed, ref := hill(5)
	edited, _ := hill(60)
	l := openFolder(t, files{"hill.lvl": string(installed)}.Write(t))
	testkit.Must(l.Resolve(t.Context(), testkit.TempFile(t, "edited.lvl", edited)))
	if version, err := l.InstalledVersion(t.Context(), "hill"); version != ref.Version {
		t.Errorf("the version is %v: %v", version, err)
	}
}

func TestTimesWithoutAVersionCountForANamedFileBeforeAStrangersCopy(t *testing.T) {
	mine, myRef := hill(5)
	theirs, theirRef := hill(60)
	l := openFolder(t, t.TempDir())
	testkit.Must(l.Keep(theirRef, theirs))
	testkit.Must(l.Resolve(t.Context(), testkit.TempFile(t, "mine.lvl", mine)))
	if version, err := l.InstalledVersion(t.Context(), "hill"); version != myRef.Version {
		t.Errorf("the version is %v: %v", version, err)
	}
}

func TestLinkedFoldersAreListedOnce(t *testing.T) {
	root := files{
		"levels/a.lvl": named("a", "a"), "levels/real/b.lvl": named("b", "b"),
		"elsewhere/deep/c.lvl": named("c", "c"), "private/d.lvl": named("d", "d"),
	}.Write(t)
	for link, target := range map[string]string{
		"levels/friend": "../elsewhere", "levels/again": "../elsewhere/deep", "levels/alias": "real", "levels/real/self": ".",
		"levels/up": "..", "elsewhere/back": "../levels", "levels/nowhere": "missing", "levels/x": "y", "levels/y": "x",
	} {
		if err := testkit.Symlink(filepath.FromSlash(target), filepath.Join(root, link)); err != nil {
			t.Skip("this system makes no links:", err)
		}
	}
	entries, problems := listing(t, openFolder(t, filepath.Join(root, "levels")))
	if strings.TrimSpace(entries) != "a:a:3 b:b:3 c:c:3" || problems != "[]" {
		t.Errorf("the entries are %s, and the problems %s", entries, problems)
	}
}
