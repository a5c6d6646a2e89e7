package register

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/testkit"
)

func TestAProgramsPathStaysOneWord(t *testing.T) {
	for path, want := range map[string]string{
		"/home/zoë/berm-0.2/bin/berm": "/home/zoë/berm-0.2/bin/berm",
		"/my games/berm":              `"/my games/berm"`,
		"/100%u/$HOME/\"a\"\\\nberm":  `"/100%%u/\\$HOME/\\"a\\"\\\\\nberm"`,
	} {
		if got := quoteForExec(path); got != want {
			t.Errorf("%q becomes %s, want %s", path, got, want)
		}
	}
}

func TestRemovingTakesAwayAllThatWasWritten(t *testing.T) {
	share := t.TempDir()
	other := testkit.Write(t, filepath.Join(share, "applications", "other.desktop"), "")
	if err := WriteShare(share, "berm"); err != nil {
		t.Fatal(err)
	}
	if entry := testkit.Must(os.ReadFile(filepath.Join(share, entryPath))); !strings.HasSuffix(string(entry), "\nExec=berm open -- %u\n") {
		t.Errorf("the entry is %s", entry)
	}
	for range 2 {
		if err := RemoveShare(share); err != nil {
			t.Fatal(err)
		}
	}
	_ = filepath.WalkDir(share, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && path != other {
			t.Errorf("%s is left", path)
		}
		return nil
	})
	if _, err := os.Stat(other); err != nil {
		t.Error(err)
	}
}
