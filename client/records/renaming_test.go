package records

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"berm/e2e/testkit"
)

func TestOnlySafeNamesAreGivenToReplays(t *testing.T) {
	for name, want := range map[string]error{
		"Best 31.07": nil, "山の記録": nil, "a": nil, "loop.RPL": nil, "console": nil,
		"": ErrReplayName, ".rpl": ErrReplayName, "../up": ErrReplayName, `a\b`: ErrReplayName, "a/b": ErrReplayName, "-rf": ErrReplayName,
		".hidden": ErrReplayName, "dot.": ErrReplayName, "$(x)": ErrReplayName, "a:b": ErrReplayName, "a\nb": ErrReplayName,
		"a\u202eb": ErrReplayName, "a\xffb": ErrReplayName, "NUL": ErrReservedName, "com1.x": ErrReservedName, "Latest": ErrReservedName,
		strings.Repeat("山", 70): ErrLongName,
	} {
		if err := CheckReplayName(name); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", name, err, want)
		}
	}
}

func TestARenamedReplayReplacesNoneAndIsNeverPruned(t *testing.T) {
	a, when := Archive(t.TempDir()), time.Date(2027, 1, 31, 12, 0, 0, 0, time.UTC)
	crash := finished("hill", 100)
	crash.Finished = false
	save(t, a, crash, "Hill", when)
	save(t, a, crash, "Hill", when.Add(time.Second))
	runs := a.List("")
	first := testkit.Must(a.Rename(runs[0], "my crash"))
	if _, err := a.Rename(runs[1], "my crash.rpl"); !errors.Is(err, ErrNameTaken) {
		t.Errorf("a second file of one name: %v", err)
	}
	second := testkit.Must(a.Rename(runs[1], strings.Replace(runs[1].Name(), "Hill", "Flip", 1)))
	for i := range MaxUnfinished + 1 {
		save(t, a, crash, "Hill", when.Add(time.Duration(i+1)*time.Minute))
	}
	if kept := slices.DeleteFunc(a.List(""), Entry.Temporary); len(kept) != 2 || kept[0].Path != first || kept[1].Path != second {
		t.Errorf("kept %v", kept)
	}
}

func TestXMotosReplaysAreNeitherRenamedNorDeleted(t *testing.T) {
	xmoto, a := t.TempDir(), Archive(t.TempDir())
	theirs := save(t, Archive(filepath.Join(xmoto, "Replays")), finished("hill", 100), "Hill", time.Now())
	ours := save(t, a, finished("hill", 200), "Hill", time.Now())
	for _, archive := range []Archive{a, Archive(filepath.Dir(theirs))} { // the second as a link would make it
		for _, e := range archive.List(xmoto) {
			if e.Path == ours {
				if err := archive.Delete(e); err != nil {
					t.Error(err)
				}
				continue
			}
			if _, err := archive.Rename(e, "mine"); !errors.Is(err, ErrNotOwnReplay) || !errors.Is(archive.Delete(e), ErrNotOwnReplay) {
				t.Errorf("%s: %v", e.Path, err)
			}
		}
	}
	if _, err := os.Stat(theirs); err != nil || exists(ours) {
		t.Errorf("theirs: %v; ours is there: %v", err, exists(ours))
	}
}
