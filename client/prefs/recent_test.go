package prefs_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"berm/client/prefs"
	"berm/config"
	"berm/e2e/testkit"
)

func expectRecent(t *testing.T, recent prefs.Recent, want ...string) {
	t.Helper()
	if got, err := recent.List(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestRecentIsShortAndNewestFirst(t *testing.T) {
	recent := new(prefs.Store).RecentServers(config.Dirs{Data: t.TempDir()})
	for address := range strings.SplitSeq("abcdefghijd", "") {
		if err := recent.Add(address); err != nil {
			t.Fatal(err)
		}
	}
	expectRecent(t, recent, strings.Split("djihgfec", "")...)
}

func TestTheRecentServersOfRelease011AreTakenOver(t *testing.T) {
	written, err := os.ReadFile("testdata/berm-0.1.1.toml")
	if err != nil {
		t.Fatal(err)
	}
	file, dirs := newFile(t, string(written)), config.Dirs{Data: t.TempDir()}
	p, err := prefs.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	expectRecent(t, p.RecentServers(dirs), "localhost:4302", "127.0.0.1:4301")
	if err := p.RecentServers(dirs).Add("example.org"); err != nil {
		t.Fatal(err)
	}
	if now, _ := os.ReadFile(file.Path); !slices.Equal(now, written) {
		t.Errorf("the settings became %s", now)
	}
	withoutSettings := new(prefs.Store).RecentServers(dirs)
	expectRecent(t, withoutSettings, "example.org", "localhost:4302", "127.0.0.1:4301")
}

func TestRecentServersThatCannotBeReadAreKept(t *testing.T) {
	for _, text := range []string{`{"version": 2}`, `{"version": 1, "serv`} {
		dirs := config.Dirs{Data: t.TempDir()}
		path := testkit.Write(t, filepath.Join(dirs.Data, "recent-servers.json"), text)
		recent := new(prefs.Store).RecentServers(dirs)
		if _, err := recent.List(); err == nil || recent.Add("example.org") == nil {
			t.Errorf("%s is not reported", text)
		}
		if kept, _ := os.ReadFile(path); string(kept) != text {
			t.Errorf("%s became %s", text, kept)
		}
	}
}
