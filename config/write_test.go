//go:build unix

package config_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"berm/config"
)

func TestWriteFileGoesThroughLinksAndKeepsTheMode(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(
		os.MkdirAll("dotfiles/berm", 0o700), os.WriteFile("dotfiles/old", nil, 0o600), os.Chmod("dotfiles/old", 0o664),
		os.Symlink("dotfiles/berm", "home"), os.Symlink("../old", "home/relative"), os.Symlink("relative", "home/chain"),
		os.Symlink("../new", "home/dangling"), os.Symlink("loop", "home/loop"), os.Symlink("../unplugged/file", "home/lost"),
	)
	if err != nil {
		t.Fatal(err)
	}
	for link, want := range map[string]struct {
		target string
		mode   os.FileMode
	}{"relative": {"old", 0o664}, "chain": {"old", 0o664}, "dangling": {"new", 0o600}} {
		path, target := filepath.Join("home", link), filepath.Join("dotfiles", want.target)
		if err := config.WriteFile(path, []byte(link)); err != nil {
			t.Fatal(err)
		}
		_, notALink := os.Readlink(path)
		got, _ := os.ReadFile(target)
		if info, err := os.Lstat(target); err != nil || notALink != nil || string(got) != link || info.Mode() != want.mode {
			t.Errorf("%s: the target holds %q: %v, %v, %v", link, got, info, err, notALink)
		}
	}
	for _, path := range []string{"home/loop", "home/lost"} {
		err := config.WriteFile(path, nil)
		if _, notALink := os.Readlink(path); err == nil || notALink != nil {
			t.Errorf("%s: %v, %v", path, err, notALink)
		}
	}
}
