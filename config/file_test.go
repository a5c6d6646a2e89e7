package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"berm/config"
	"berm/e2e/testkit"
)

func gameFileHolding(t *testing.T, text string) config.File[config.Game] {
	t.Helper()
	path := testkit.TempFile(t, "berm.toml", text)
	return config.GameFile(path, config.Dirs{})
}

func TestOnlyANamedFileMustExist(t *testing.T) {
	dirs := config.Dirs{Settings: t.TempDir()}
	got, err := config.GameFile("", dirs).Load()
	if diff := cmp.Diff(config.Game{}.Defaults(), got); err != nil || diff != "" {
		t.Errorf("without a file: %v\n%s", err, diff)
	}
	if _, err := config.GameFile(filepath.Join(dirs.Settings, "typo.toml"), dirs).Load(); err == nil {
		t.Error("a named file that is missing loaded")
	}
}

func TestErrorsGiveFileLineAndKey(t *testing.T) {
	for _, c := range []struct{ name, text, line, key string }{
		{"unknown key", "[video]\nvsync = true\nvsnyc = true\n", "line 3", "video.vsnyc"},
		{"unknown table", "\n[audio]\nmaster = 1\n", "line 2", "audio"},
		{"wrong type", "[sound]\n\nmaster = \"loud\"\n", "line 3", "sound.master"},
		{"out of range", "[Sound]\r\nMusic = 101\r\n", "line 2", "sound.music"},
		{"bad word", "[video]\nquality = \"ultra\"\n", "line 2", "video.quality"},
		{"long name", "seat2.name = \"seventeen letters\"\n", "line 1", "seat2.name"},
		{"syntax", "[video]\nvsync = yes\n", "line 2", "video.vsync"},
		{"newer format", "version = 2\nfuture = 1\n", "line 1", "version"},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := gameFileHolding(t, c.text)
			_, err := file.Load()
			for _, want := range []string{file.Path, c.line, c.key} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("error %v lacks %q", err, want)
				}
			}
		})
	}
}

func TestFileAsWindowsSavesIt(t *testing.T) {
	got, err := gameFileHolding(t, "\ufeff\r\n[Video]\r\nQuality = \"Low\"\r\n\r\n").Load()
	if err != nil || got.Video.Quality != config.QualityLow || !got.Video.VSync {
		t.Errorf("got %+v, %v", got.Video, err)
	}
}

func TestEditKeepsAFileThatDoesNotLoad(t *testing.T) {
	const text = "[video\n"
	file := gameFileHolding(t, text)
	if err := file.Edit(func(g *config.Game) { g.Sound.Music = 5 }); err == nil {
		t.Error("Edit reported no error")
	}
	if got, _ := os.ReadFile(file.Path); string(got) != text {
		t.Errorf("the file now holds %q", got)
	}
}
