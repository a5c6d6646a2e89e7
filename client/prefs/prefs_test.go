package prefs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"berm/client/prefs"
	"berm/config"
	"berm/e2e/testkit"
)

func newFile(t *testing.T, text string) config.File[config.Game] {
	t.Helper()
	return config.File[config.Game]{Path: testkit.TempFile(t, "berm.toml", text)}
}

func TestOnlyEditsAreSaved(t *testing.T) {
	file := newFile(t, "")
	first, _ := prefs.Open(file)
	second, _ := prefs.Open(file)
	first.Seat1.Name = "from a flag"
	first.Change(func(g *config.Game) { g.Sound.Music = 5 })
	second.Change(func(g *config.Game) { g.Video.Minimap = false })
	for _, p := range []*prefs.Store{second, first} {
		if err := p.Flush(); err != nil {
			t.Fatal(err)
		}
	}
	got, err := file.Load()
	if err != nil || got.Sound.Music != 5 || got.Video.Minimap || got.Seat1.Name != "" {
		t.Errorf("music %d, minimap %t, name %q, error %v", got.Sound.Music, got.Video.Minimap, got.Seat1.Name, err)
	}
}

func TestBrokenFileIsKeptUntilMended(t *testing.T) {
	const text = "[seat2.keys]\ndrive = \"Banana\"\n"
	file := newFile(t, text)
	p, err := prefs.Open(file)
	if err == nil || !strings.Contains(err.Error(), "berm.toml: line 2") || !strings.Contains(err.Error(), "seat2.keys.drive") {
		t.Errorf("the error does not give file, line and key: %v", err)
	}
	p.Change(func(g *config.Game) { g.Sound.Music = 5 })
	if kept, _ := os.ReadFile(file.Path); p.Flush() == nil || string(kept) != text {
		t.Fatalf("the broken file was replaced by %q", kept)
	}
	testkit.Write(t, file.Path, "[seat2.keys]\ndrive = \"B\"\n")
	err = p.Flush()
	if got, _ := file.Load(); err != nil || got.Sound.Music != 5 || got.Seat2.Keys.Drive != "B" {
		t.Errorf("music %d, key %q, error %v", got.Sound.Music, got.Seat2.Keys.Drive, err)
	}
}

func TestGamesThatSaveAtOnceKeepEveryEdit(t *testing.T) {
	const games, edits = 4, 25
	shared := newFile(t, "# mine\n")
	var saving sync.WaitGroup
	for game := range games {
		file := shared
		if link := filepath.Join(t.TempDir(), "berm.toml"); game%2 == 1 && testkit.Symlink(shared.Path, link) == nil {
			file.Path = link
		}
		p, _ := prefs.Open(file)
		saving.Go(func() {
			for edit := range edits {
				id := fmt.Sprint(game, "-", edit)
				p.Change(func(g *config.Game) { g.Levels.Favourites = prefs.Marked(g.Levels.Favourites, id, true) })
				if err := p.Flush(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	saving.Wait()
	if got, err := shared.Load(); err != nil || len(got.Levels.Favourites) != games*edits {
		t.Errorf("%d of %d edits were kept: %v", len(got.Levels.Favourites), games*edits, err)
	}
	if files, _ := os.ReadDir(filepath.Dir(shared.Path)); len(files) != 1 && runtime.GOOS != "windows" {
		t.Errorf("the folder holds %v", files)
	}
}
