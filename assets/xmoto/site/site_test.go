package site

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/assets/xmoto/lists"
	"berm/assets/xmoto/site/sitetest"
	"berm/e2e/testkit"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/worldtest"
)

// machine is a player's folders, and the site that they download from.
type machine struct {
	*sitetest.Site
	t       *testing.T
	home    string
	client  *Client
	install *xmoto.Install
}

func newMachine(t *testing.T) *machine {
	m := &machine{Site: sitetest.New(t), t: t, home: t.TempDir()}
	m.install = &xmoto.Install{Downloads: filepath.Join(m.home, "downloads")}
	m.client = testkit.Must(New(m.URL, "test", Folder(m.install.Downloads)))
	t.Cleanup(m.client.Close)
	return m
}

func (m *machine) library() *library.Library {
	known := library.Open(library.Sources{Install: m.install, Folder: filepath.Join(m.home, "own")})
	m.t.Cleanup(known.Close)
	return known
}

func (m *machine) download(ctx context.Context) (Progress, error) {
	download := Download{Client: m.client, Library: m.library(), Install: m.install}
	err := download.Run(ctx)
	return download.Progress(), err
}

func (m *machine) expect(want Count) Progress {
	m.t.Helper()
	progress, err := m.download(m.t.Context())
	if err != nil || progress.Levels != want {
		m.t.Fatalf("downloaded %+v, error %v; want %+v", progress, err, want)
	}
	return progress
}

func (m *machine) flat(id string) lists.Level { return m.PutLevel(id, worldtest.Level(id, "")) }

func (m *machine) many(count int) (rows []lists.Level) {
	for i := range count {
		rows = append(rows, m.flat(fmt.Sprint("level", i)))
	}
	return rows
}

func TestOnlyNewAndChangedLevelsComeAndTheOldVersionStays(t *testing.T) {
	m := newMachine(t)
	testkit.Write(t, filepath.Join(m.home, "own", "mine.lvl"), worldtest.Level("mine", worldtest.Box("box", 3, 3, "")))
	rows := []lists.Level{m.flat("a"), m.flat("A"), m.flat("../../b"), m.flat("a"), m.flat("mine"), m.flat("berm_riding_school")}
	m.SetLevels(rows...)
	m.expect(Count{Wanted: 3, Saved: 3})
	old := testkit.Must(m.library().Load(t.Context(), "A")).Track.Ref
	m.Requests("")
	m.expect(Count{})
	if asked := m.Requests("/levels"); len(asked) != 1 || asked[0] != "/levels.xml.md5" {
		t.Errorf("with nothing new, it asked for %v", asked)
	}
	rows[1] = m.PutLevel("A", worldtest.Level("A", worldtest.Box("box", 3, 3, "")))
	m.SetLevels(rows...)
	m.expect(Count{Wanted: 1, Saved: 1})
	known := m.library()
	if _, err := known.LoadRef(t.Context(), old); err != nil || testkit.Must(known.Load(t.Context(), "A")).Track.Ref == old {
		t.Errorf("the new version is not the usual one, or the old one is gone: %v", err)
	}
	if files := testkit.Must(os.ReadDir(m.home)); len(files) != 2 {
		t.Errorf("the home has %v", files)
	}
	if levels, _ := m.client.Folder.Lists(); !levels.Levels[1].New || levels.Levels[4].New {
		t.Errorf("the wrong levels are new: %+v", levels.Levels)
	}
}

func TestOneBadLevelCostsNoOther(t *testing.T) {
	m := newMachine(t)
	sum, missing, local, unpacked := m.flat("sum"), m.flat("missing"), m.flat("local"), m.flat("unpacked")
	sum.Sum, missing.URL, local.URL = lists.Sum(nil), m.URL+"/nothing.lvl", "file:///levels/local.lvl"
	unpacked.URL = strings.TrimSuffix(m.Put("/unpacked.lvl.bz2", []byte("not bzip2")), ".bz2")
	rows := append(m.many(3), sum, missing, local, unpacked,
		m.PutLevel("other", worldtest.Level("level0", "")), m.PutLevel("junk", []byte("<a")))
	m.SetLevels(rows...)
	problems := errors.Join(m.expect(Count{Wanted: 9, Saved: 3, Failed: 6}).Problems...)
	for _, want := range []error{ErrWrongSum, ErrBadName, ErrDamaged, ErrOtherLevel} {
		if !errors.Is(problems, want) {
			t.Errorf("%q is not among: %v", want, problems)
		}
	}
	if files := testkit.Must(os.ReadDir(m.client.Folder.path(currentLevels))); len(files) != 3 {
		t.Errorf("it kept %v", files)
	}
	bomb := m.Put("/bomb", make([]byte, 2000))
	if _, err := m.client.packed(t.Context(), bomb, 1999); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a file past the limit gives %v", err)
	}
}

func TestAStoppedDownloadResumes(t *testing.T) {
	m := newMachine(t)
	m.SetLevels(m.many(30)...)
	ctx, cancel := context.WithCancel(t.Context())
	var served atomic.Int32
	m.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/levels/") && served.Add(1) == 15 {
			cancel()
		}
		return false
	})
	first, err := m.download(ctx)
	if !errors.Is(err, context.Canceled) || first.Levels.Saved < 15-Parallel || first.Levels.Saved == 30 || len(first.Problems) > 0 {
		t.Fatalf("it stopped at %+v, with %v", first, err)
	}
	rest := 30 - first.Levels.Saved
	m.expect(Count{Wanted: rest, Saved: rest})
}

func TestASiteThatGoesDownIsGivenUpAndCostsNothing(t *testing.T) {
	m := newMachine(t)
	m.SetLevels(m.many(100)...)
	m.SetRecords(lists.Record{Level: "level0", Player: "Ann", Ticks: 6507, Date: "2020", Replay: "r"})
	var down atomic.Bool
	m.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, "/levels/") || down.Load() {
			down.Store(true)
			w.WriteHeader(http.StatusServiceUnavailable)
			return true
		}
		return false
	})
	for range 2 {
		if progress, err := m.download(t.Context()); !suggestsOutage(err) || progress.Levels.Failed > 90 {
			t.Errorf("it failed %d times, and ended with %v", progress.Levels.Failed, err)
		}
	}
	m.Intercept(nil)
	m.Put("/levels.xml", []byte("<html>This domain is for sale</html>"))
	m.Put("/highscores.xml", []byte("<xmoto_worldrecords><worldrecord"))
	if _, err := m.download(t.Context()); err == nil {
		t.Error("a page was taken for the list")
	}
	levels, records := m.client.Folder.Lists()
	if len(levels.Levels) != 100 || len(records.Records) != 1 || records.Records[0].Ticks != 6507 {
		t.Errorf("%d levels are listed, and the records are %v", len(levels.Levels), records.Records)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestASilentSiteIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := testkit.Must(New("http://127.0.0.1:1", "test", Folder(t.TempDir())))
		client.http.Transport = roundTripper(func(r *http.Request) (*http.Response, error) {
			body, sender := io.Pipe()
			context.AfterFunc(r.Context(), func() { sender.CloseWithError(r.Context().Err()) })
			return &http.Response{StatusCode: http.StatusOK, Body: body}, nil
		})
		began := time.Now()
		if listed := client.UpdateLists(t.Context()); !isUnreachable(listed.LevelsErr) || time.Since(began) != Patience {
			t.Errorf("after %v: %v", time.Since(began), listed.LevelsErr)
		}
	})
}

func TestThemeFilesAreCheckedAndLandWhereTheInstallationLooks(t *testing.T) {
	m := newMachine(t)
	texture := func(file, content string) string {
		m.Put("/sprites/Textures/Textures/"+file, []byte("picture"))
		return fmt.Sprintf(`<sprite type="Texture" name="%s" file="%s" sum="%s"/>`, file, file, lists.Sum([]byte(content)))
	}
	m.SetTheme(texture("new one.png", "picture") + texture("wrong.png", "another") + texture("../../../out.png", "picture") +
		texture(`..\out.png`, "picture") + texture("run.exe", "picture"))
	if got := m.expect(Count{}); got.ThemeFiles != (Count{Wanted: 5, Saved: 1, Failed: 4}) || !got.NewTheme {
		t.Errorf("downloaded %+v", got)
	}
	if asked := m.Requests("/sprites"); len(asked) != 2 {
		t.Errorf("it asked for %v", asked)
	}
	theme := testkit.Must(m.install.Theme(xmoto.DefaultTheme))
	if picture, err := fs.ReadFile(m.install, theme.Textures["new one.png"].Frames[0].File); string(picture) != "picture" {
		t.Errorf("the texture is %q, error %v", picture, err)
	}
	if again := m.expect(Count{}); again.ThemeFiles.Wanted != 4 || again.NewTheme {
		t.Errorf("then it downloaded %+v", again)
	}
}

func TestARecordsReplayIsCheckedAndKept(t *testing.T) {
	m := newMachine(t)
	track := worldtest.Track(t, "")
	ridden := run.New(track, 0, nil)
	for range 20 {
		ridden.Add(run.Input{})
	}
	file := testkit.Must(replay.FromRun(t.Context(), ridden, track, "Ann")).Encode()
	record := lists.Record{Level: track.Ref.ID, Replay: m.Put("/replays/replay_1.rpl", file)}
	if m.client.Folder.Replay(record, "") != nil {
		t.Error("it is here before it came")
	}
	if _, err := m.client.Replay(t.Context(), record); err != nil || m.client.Folder.Replay(record, "").Player != "Ann" {
		t.Errorf("it was not kept: %v", err)
	}
	if _, err := m.client.Replay(t.Context(), lists.Record{Level: "other", Replay: record.Replay}); !errors.Is(err, ErrOtherLevel) {
		t.Errorf("a replay of another level gives %v", err)
	}
	testkit.Write(t, filepath.Join(m.home, "Replays", "replay_2.rpl"), file)
	record.Replay = m.URL + "/replays/replay_2.rpl"
	if m.client.Folder.Replay(record, "") != nil || m.client.Folder.Replay(record, m.home) == nil {
		t.Error("the next record has the old replay, or not X-Moto's")
	}
}

// This one only works out addresses, and asks none of them.
func TestNoHostButTheSitesIsAsked(t *testing.T) {
	for _, test := range [][3]string{
		{"https://site.example", "http://site.example/l1.lvl", "https://site.example/l1.lvl"},
		{"https://site.example", "https://files.site.example/r.rpl", "https://files.site.example/r.rpl"},
		{"https://site.example/mirror/", "http://othersite.example/levels/l1.lvl", "https://site.example/mirror/levels/l1.lvl"},
		{"https://xmoto.org", "http://download.tuxfamily.org/xmoto/r.rpl", "https://download.xmoto.org/xmoto/r.rpl"},
	} {
		if got, err := testkit.Must(New(test[0], "test", "")).locate(test[1]); got != test[2] {
			t.Errorf("for %s, %s is at %s, error %v", test[0], test[1], got, err)
		}
	}
}
