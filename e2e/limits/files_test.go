//go:build e2e && limits && linux

// Package limits_test takes the programs to each limit that the manual states,
// and past it, under a cap on memory and processor time. With -v it logs what they used.
package limits_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"berm/assets/xmoto"
	"berm/assets/xmoto/xmototest"
	"berm/e2e/harness"
	"berm/e2e/limits/brim"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/worldtest"
)

// try runs berm to its end. That must be a success or, if a refusal is given, a failure that says so.
func try(t *testing.T, refusal string, args ...string) (output string) {
	t.Helper()
	harness.Require(t, "time")
	// The kernel's own figure would include the memory of this test, from which the program is forked.
	p := harness.Local(t).Capped().Start("time", append([]string{
		"--format", "used %M KiB and %U s", harness.Binary(t, "berm"),
	}, args...)...)
	if err := p.Wait(); (err != nil) != (refusal != "") || !strings.Contains(p.Output(), refusal) {
		t.Errorf("berm ended with %v, and was to refuse with %q", err, refusal)
	}
	t.Log(p.Await(`^used .*`)[0])
	return p.Output()
}

// tryEach gives a command a file at each limit, and one past it.
func tryEach(t *testing.T, limits []brim.Limit, name string, command ...string) {
	for _, limit := range limits {
		t.Run(limit.Name, func(t *testing.T) {
			try(t, "", append(command, testkit.TempFile(t, name, limit.Make(limit.Most)))...)
			try(t, limit.Refusal, append(command, testkit.TempFile(t, name, limit.Make(limit.Past)))...)
		})
	}
}

func TestLevelsAtTheLimits(t *testing.T) { tryEach(t, brim.Levels(), "brim.lvl", "levels", "--check") }
func TestScriptsAtTheLimits(t *testing.T) {
	tryEach(t, brim.Scripts(), "brim.lvl", "levels", "--check")
}
func TestReplaysAtTheLimits(t *testing.T) { tryEach(t, brim.Replays(), "brim.rpl", "replay", "--info") }

// installed returns the flag for settings that name an installation of X-Moto with some files in its package.
func installed(t *testing.T, files xmototest.Files) string {
	folder := xmototest.Files{xmoto.PackName: files.Pack()}.Write(t)
	return "--config=" + testkit.Write(t, filepath.Join(folder, "berm.toml"), fmt.Appendf(nil, "[levels]\nxmoto_folder = %q\n", folder))
}

func TestFilesOfAScriptAtTheLimits(t *testing.T) {
	settings := installed(t, xmototest.Files{
		"LevelsLibraries/small": "x = 1",
		"LevelsLibraries/full":  strings.Repeat(" ", level.MaxBytes),
		"LevelsLibraries/over":  strings.Repeat(" ", level.MaxBytes+1),
	})
	for _, c := range []struct {
		name    string
		count   int
		refusal string
	}{
		{"small", level.MaxScriptFiles, ""},
		{"small", level.MaxScriptFiles + 1, "more than 16 script files"},
		{"full", 1, "longer than 2 MiB"},
		{"full", level.MaxScriptFiles, "16 MiB together"},
		{"over", 1, "larger than 16 MiB"},
	} {
		file := worldtest.Level(brim.ID, "<script>"+strings.Repeat(fmt.Sprintf("<require_library name=%q/>", c.name), c.count)+"</script>")
		try(t, c.refusal, "levels", "--check", settings, testkit.TempFile(t, "brim.lvl", file))
	}
}

func TestFilesOfAPackageAtTheLimits(t *testing.T) {
	files := xmototest.Files{}
	for i := range xmoto.MaxPackFiles {
		files[fmt.Sprintf("Levels/%d.lvl", i)] = fmt.Sprintf(`<level id="l%d"/>`, i)
	}
	if rows := strings.Count(try(t, "", "levels", installed(t, files)), "\nLevels/"); rows != xmoto.MaxPackFiles {
		t.Errorf("%d levels are listed", rows)
	}
	files["one more"] = ""
	try(t, "more than 100000 files", "levels", installed(t, files))
}
