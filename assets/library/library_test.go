package library

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"berm/assets/xmoto"
	"berm/assets/xmoto/xmototest"
	wt "berm/game/worldtest"
)

type files = xmototest.Files

func named(id, name string) string { return string(wt.Level(id, "<info><name>"+name+"</name></info>")) }

func open(t *testing.T) *Library {
	pack := files{
		"Levels/a.lvl": named("a", "packaged"), "Levels/b.lvl": named("b", "packaged"),
		"Levels/t.lvl": string(wt.Level("t", `<script source="t.lvs"/>`)), "Levels/t.lvs": "x = 1",
	}.Pack()
	user := files{"Levels/downloaded/1.lvl": named("a", "downloaded"), "Levels/MyLevels/b.lvl": named("b", "mine")}.Write(t)
	install, err := xmoto.Open(files{xmoto.PackName: pack}.Write(t), user)
	if err != nil {
		t.Fatal(err)
	}
	own := files{"broken.lvl": "<level/>", "deep/er/C.LVL": named("c", "own"), "._C.lvl": "junk", "notes.txt": ""}.Write(t)
	l := Open(Sources{Install: install, Folder: own})
	t.Cleanup(func() {
		l.Close()
		install.Close()
	})
	return l
}

// listing returns all but Berm's own levels, and the problems.
func listing(t *testing.T, l *Library) (entries, problems string) {
	c, err := l.Wait(t.Context())
	if err != nil || c.Entries[0].Origin != Builtin {
		t.Fatalf("error %v, entries %v", err, c.Entries)
	}
	for _, e := range c.Entries {
		if e.Origin != Builtin {
			entries += fmt.Sprintf("%s:%s:%d ", e.ID, e.Name, e.Origin)
		}
	}
	return entries, fmt.Sprint(c.Problems)
}

func TestFirstOfAnIDWinsAndBrokenFilesHideNothing(t *testing.T) {
	entries, problems := listing(t, open(t))
	if entries != "a:downloaded:2 b:packaged:1 t:t:1 c:own:3 " {
		t.Errorf("entries are %s", entries)
	}
	if !strings.Contains(problems, "broken.lvl: the level has no id") ||
		!strings.Contains(problems, "b.lvl: it is left out because Levels/b.lvl") ||
		strings.Contains(problems, "._") {
		t.Errorf("problems are %s", problems)
	}
}

func TestLoadByID(t *testing.T) {
	l := open(t)
	if loaded, err := l.Load(t.Context(), "t"); err != nil || loaded.Track.Level.Script.Files[0].Code != "x = 1" || loaded.Changed() {
		t.Errorf("loaded %+v, error %v", loaded, err)
	}
	path := filepath.Join(l.sources.Folder, "deep/er/C.LVL")
	if _, err := l.Load(t.Context(), path); !errors.Is(err, ErrUnknown) {
		t.Errorf("a path as an id gave %v", err)
	}
}

func TestNamedFilesOutrankTheRest(t *testing.T) {
	l := open(t)
	path := filepath.Join(files{"draft": named("a", "draft")}.Write(t), "draft")
	if entry, err := l.Resolve(t.Context(), path); err != nil || entry.Path != path {
		t.Errorf("resolved %+v, error %v", entry, err)
	}
	if _, err := l.Resolve(t.Context(), path+".lvl"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	dropped, err := l.AddAll(fstest.MapFS{"x/d.lvl": {Data: []byte(named("d", "dropped"))}, "e.lvl": {}})
	if len(dropped) != 1 || err == nil || !strings.Contains(err.Error(), "e.lvl") {
		t.Errorf("dropped %v, error %v", dropped, err)
	}
	l.Rescan()
	if entries, _ := listing(t, l); entries != "b:packaged:1 t:t:1 c:own:3 a:draft:4 d:dropped:4 " {
		t.Errorf("entries are %s", entries)
	}
}

func TestNoticesEachChangeOnce(t *testing.T) {
	loaded, err := open(t).Load(t.Context(), "c")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(loaded.Path); err != nil || loaded.Changed() {
		t.Errorf("a file that is being replaced counts as changed, or %v", err)
	}
	if err := os.WriteFile(loaded.Path, []byte(named("c", "second draft")), 0o600); err != nil || !loaded.Changed() || loaded.Changed() {
		t.Errorf("the change was not seen exactly once, or %v", err)
	}
	if again, err := loaded.Load(); err != nil || again.Name != "second draft" {
		t.Errorf("reloaded %+v, error %v", again, err)
	}
}

func TestTableChecksAndGoesOn(t *testing.T) {
	folder := files{
		"1.lvl": string(wt.Level("late", wt.Script(`function Tick() return Game.GetTime() < 2 end`))),
		"2.lvl": string(wt.Level("ok", "<info><name>a\tb</name></info>"+wt.Box("", 0, 9, "")+wt.Entity("", "PlayerStart", -1.1, 2))),
	}.Write(t)
	var out, problems strings.Builder
	table := Table{Out: &out, Problem: func(err error) { problems.WriteString(err.Error()) }, Check: true}
	table.Warn = func(line string) { problems.WriteString(line) }
	if err := table.Write(t.Context(), Sources{}.FilesAt(folder)); err != nil {
		t.Fatal(err)
	}
	if want := TableHeader + "\n" + filepath.Join(folder, "2.lvl") + "\tok\ta b\t1\t4\t0\t0\t0\t-1.1\t2\n"; out.String() != want {
		t.Errorf("printed %q", out.String())
	}
	if !strings.Contains(problems.String(), "1.lvl: tick 200: the level's script failed") {
		t.Errorf("reported %q", problems.String())
	}
}
