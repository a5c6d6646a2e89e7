//go:build e2e && linux

// Package levels tests Berm on what X-Moto ships, and X-Moto on what Berm records.
package levels

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/assets/xmoto/xmototest"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// player returns a host on which X-Moto's folder of the user's files is home/xmoto.
func player(t testing.TB, home string) harness.Host {
	return harness.Local(t).With("XDG_DATA_HOME="+home, "HOME="+home)
}

// installation returns Debian's X-Moto, without this user's own files.
func installation(t testing.TB) *xmoto.Install {
	install, err := xmoto.Open("/usr/share/games/xmoto", "")
	if err != nil {
		harness.Missing(t, "xmoto-data")
	}
	t.Cleanup(func() { install.Close() })
	return install
}

func TestFindsAndRunsEveryPackagedLevel(t *testing.T) {
	t.Parallel()
	installation(t)
	var got, warnings []string
	for row := range strings.Lines(player(t, t.TempDir()).Run(harness.Binary(t, "berm"), "levels", "--check")) {
		if place, _, ok := strings.Cut(row, ": warning: "); ok {
			warnings = append(warnings, place)
		} else if !strings.HasPrefix(row, "berm/") {
			got = append(got, row)
		}
	}
	// A block wound the wrong way, background="1" and a second start.
	if want := []string{"Levels/l189.lvl:342", "Levels/l4203.lvl:71", "Levels/scripted2.lvl:1091"}; !slices.Equal(warnings, want) {
		t.Errorf("there are warnings at %q, want %q", warnings, want)
	}
	i := 0
	for want := range strings.Lines(string(testkit.Must(os.ReadFile("testdata/packaged.tsv")))) {
		if i >= len(got) || got[i] != want {
			t.Fatalf("line %d is to be %q, and the rest is %.200q", i+1, want, strings.Join(got[i:], ""))
		}
		i++
	}
	if len(got) > i {
		t.Errorf("there is more: %q", got[i:])
	}
}

func TestBrokenLevelsAreNamedAndHideNothing(t *testing.T) {
	t.Parallel()
	level := func(elements string) string { return string(wt.Level("broken", elements)) }
	cases := map[string]struct{ content, cause string }{
		"cut.lvl":      {level("")[:40], "unexpected EOF"},
		"entities.lvl": {`<!DOCTYPE level [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>` + level("&b;"), "invalid character entity"},
		"deep.lvl":     {level(strings.Repeat("<a>", 1<<20)), "nested more than"},
		"large.lvl":    {level(strings.Repeat(" ", 17<<20)), "larger than 16 MiB"},
		"loop.lvl":     {level(wt.Script(`function Tick() while true do end end`)), "runs for too long"},
		"recurse.lvl":  {level(wt.Script(`function f() return 1 + f() end f()`)), "stack overflow"},
		"hog.lvl":      {level(wt.Script(`function Tick() for i = 1, 2000 do t = {next = t} end return true end`)), "of memory"},
		"files.lvl":    {level(wt.Script(`dofile("good.lvl")`)), "attempt to call"},
	}
	files := xmototest.Files{"good.lvl": string(wt.Level("good", ""))}
	for name, c := range cases {
		files[name] = c.content
	}
	berm := player(t, t.TempDir()).Start(harness.Binary(t, "berm"), "levels", "--check", files.Write(t))
	if berm.Wait() == nil {
		t.Error("the exit status is 0")
	}
	berm.Await(`good.lvl\tgood\t`)
	for name, c := range cases {
		berm.Await(name + ": .*" + c.cause)
	}
}

func TestMistakesAreWarnedOfAndDoNotFailTheCheck(t *testing.T) {
	t.Parallel()
	output := player(t, t.TempDir()).Run(harness.Binary(t, "berm"), "levels", "--check", "../../game/level/testdata/mistakes.lvl")
	for _, want := range []string{`mistakes.lvl:9: warning: entity "start": x="0,5" is read as 0`, "\tcase_mistakes\t"} {
		if !strings.Contains(output, want) {
			t.Errorf("%q is missing from %q", want, output)
		}
	}
}

func TestReadsTheUsersXMotoFolderInPlace(t *testing.T) {
	t.Parallel()
	installation(t)
	home := xmototest.Files{"xmoto/Levels/downloaded/1.lvl": string(wt.Level("_iL03_", "<info><name>Updated</name></info>"))}.Write(t)
	berm := player(t, home).Start(harness.Binary(t, "berm"), "levels")
	if err := berm.Wait(); err != nil || strings.Count(berm.Output(), "\t_iL03_\t") != 1 {
		t.Errorf("the level is not listed once, or %v", err)
	}
	berm.Await(`1.lvl\t_iL03_\tUpdated\t`)
	for _, folder := range []string{"xmoto", "xmoto/Levels", "xmoto/Levels/downloaded"} {
		if entries := testkit.Must(os.ReadDir(filepath.Join(home, folder))); len(entries) != 1 {
			t.Errorf("%s now holds %v", folder, entries)
		}
	}
}

// BenchmarkOpen goes from a file to a world, for the packaged levels with the most vertices, blocks and entities.
func BenchmarkOpen(b *testing.B) {
	for _, file := range library.PackagedFiles(installation(b)) {
		if name := filepath.Base(file.Path); name == "l9162.lvl" || name == "l8060.lvl" || name == "l2062.lvl" {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					testkit.Must(world.New(testkit.Must(file.Load()).Track, world.Options{}))
				}
			})
		}
	}
}
