package records

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"berm/config"
	"berm/config/store"
	"berm/e2e/testkit"
	"berm/game/frame"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/replay"
)

// called returns the profile that release 0.1 had for a name.
func called(name string) Profile {
	sum := sha256.Sum256([]byte(name))
	return Profile{ID: profile.ID(sum[:]), Name: name}
}

// ref returns a level whose version is what follows a # in its name.
func ref(name string) level.Ref {
	id, version, _ := strings.Cut(name, "#")
	return level.Ref{ID: id, Version: sha256.Sum256([]byte(version))}
}

func finish(name string, ticks int) Time {
	return Time{Level: ref(name).ID, Version: ref(name).Version, Ticks: ticks}
}

func finished(name string, ticks int) *replay.Replay {
	header := replay.Header{Level: ref(name).ID, Version: ref(name).Version, Player: "Ann", Finished: true, Time: ticks}
	return &replay.Replay{Header: header, Frames: []frame.Frame{{Time: 1}}}
}

func open(t testing.TB, data, player string) *Book {
	t.Helper()
	b, err := Open(config.Dirs{Data: data}, called(player))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func submit(t *testing.T, b *Book, level string, ticks int, run *replay.Replay) {
	t.Helper()
	if err := b.Submit(finish(level, ticks), run); err != nil {
		t.Error(err)
	}
}

// expect checks a level's best time and that of its best run, where 0 is none.
func expect(t *testing.T, b *Book, level string, wantTime, wantRun int) {
	t.Helper()
	run, err := b.BestRun(ref(level))
	if err != nil {
		t.Fatal(err)
	}
	gotRun := 0
	if run != nil {
		gotRun = run.Time
	}
	if got, _ := b.Best(ref(level)); got != wantTime || gotRun != wantRun {
		t.Errorf("%q: best time %d and run %d, want %d and %d", level, got, gotRun, wantTime, wantRun)
	}
}

func TestOnlyQuickerTimesAndRunsAreKept(t *testing.T) {
	data := t.TempDir()
	first, second := open(t, data, "Ann"), open(t, data, "Ann")
	for _, step := range []struct {
		book              *Book
		ticks             int
		withRun           bool
		wantTime, wantRun int
	}{
		{first, 900, false, 900, 0},
		{first, 950, true, 900, 950},
		{first, 800, true, 800, 800},
		{second, 850, true, 800, 800}, // it has not seen the others
		{second, 800, true, 800, 800},
		{second, 700, false, 700, 800},
		{first, 750, true, 700, 750},
	} {
		var run *replay.Replay
		if step.withRun {
			run = finished("hill", step.ticks)
		}
		submit(t, step.book, "hill", step.ticks, run)
		expect(t, step.book, "hill", step.wantTime, step.wantRun)
		expect(t, open(t, data, "Ann"), "hill", step.wantTime, step.wantRun)
	}
	expect(t, open(t, data, "ann"), "hill", 0, 0)
}

func TestNamesAreNeverPaths(t *testing.T) {
	root := t.TempDir()
	data := filepath.Join(root, "a", "b")
	names := []string{"", "..", "../../../x", `C:\x`, "NUL", "a\x00b\n", "山田", strings.Repeat("x", 255)}
	for i, name := range names {
		submit(t, open(t, data, name), name, 100+i, finished(name, 100+i))
	}
	for i, name := range names {
		expect(t, open(t, data, name), name, 100+i, 100+i)
	}
	for _, folder := range []string{root, filepath.Dir(data), data} {
		if files, _ := os.ReadDir(folder); len(files) != 1 {
			t.Errorf("%s holds %v", folder, files)
		}
	}
}

func TestReadsVersion1(t *testing.T) {
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	b := open(t, data, "Ann")
	adopt := func(installed string) {
		t.Helper()
		if err := b.Adopt(b.Levels(), func(id string) (level.Version, error) {
			if id != ref(installed).ID {
				return level.Version{}, fs.ErrNotExist
			}
			return ref(installed).Version, nil
		}); err != nil {
			t.Fatal(err)
		}
		b = open(t, data, "Ann")
	}
	adopt("hill")
	adopt("hill#edited later")
	adopt("Zoë's level") // which was not installed at first
	expect(t, b, "hill", 1234, 1300)
	expect(t, b, "hill#edited later", 0, 0)
	expect(t, b, "Zoë's level", 6000, 0)
	submit(t, b, "hill", 1250, finished("hill", 1250))
	expect(t, b, "hill", 1234, 1250)
}

func TestEachVersionHasItsOwnTimeAndRun(t *testing.T) {
	data := t.TempDir()
	b := open(t, data, "Ann")
	submit(t, b, "hill#draft", 300, finished("hill#draft", 300))
	submit(t, b, "hill#final", 900, finished("hill#final", 900))
	b = open(t, data, "Ann")
	expect(t, b, "hill#draft", 300, 300)
	expect(t, b, "hill#final", 900, 900)
}

func TestClearedTimeStaysClearedBesideAnotherGame(t *testing.T) {
	data := t.TempDir()
	other := open(t, data, "Ann")
	submit(t, other, "hill", 300, finished("hill", 300))
	submit(t, other, "hill#draft", 200, finished("hill#draft", 200))
	b := open(t, data, "Ann")
	if err := b.Clear(ref("hill")); err != nil {
		t.Fatal(err)
	}
	submit(t, other, "dale", 100, nil)
	expect(t, open(t, data, "Ann"), "hill", 0, 0)
	submit(t, b, "hill", 900, finished("hill", 900))
	expect(t, b, "hill", 900, 900)
	expect(t, b, "hill#draft", 200, 200)
}

func TestUnreadableTimesAreReportedAndKept(t *testing.T) {
	for content, cause := range map[string]string{"": "damaged", `{"version": 1, "hundr`: "damaged", `{"version": 3}`: "version 3"} {
		dirs := config.Dirs{Data: t.TempDir()}
		b := open(t, dirs.Data, "Ann")
		submit(t, b, "hill", 900, finished("hill", 900))
		testkit.Write(t, b.timesPath(), content)

		b, err := Open(dirs, called("Ann"))
		if err == nil || !strings.Contains(err.Error(), b.timesPath()) || !strings.Contains(err.Error(), cause) {
			t.Errorf("opening %q: %v", content, err)
		}
		expect(t, b, "hill", 900, 900)
		if b.Submit(finish("hill", 800), finished("hill", 800)) == nil {
			t.Errorf("submitting over %q is no error", content)
		}
		expect(t, b, "hill", 800, 800)
		b, _ = Open(dirs, called("Ann"))
		expect(t, b, "hill", 800, 800)
		if now, _ := os.ReadFile(b.timesPath()); string(now) != content {
			t.Errorf("%q became %q", content, now)
		}
	}
}

func TestDamagedRunIsReportedAndKept(t *testing.T) {
	data := t.TempDir()
	b := open(t, data, "Ann")
	testkit.Write(t, b.runPath(ref("hill")), "junk")
	err := b.Submit(finish("hill", 800), finished("hill", 800))
	if err == nil || !strings.Contains(err.Error(), b.runPath(ref("hill"))) || !strings.Contains(err.Error(), "time was kept") {
		t.Errorf("submitting: %v", err)
	}
	if ticks, _ := open(t, data, "Ann").Best(ref("hill")); ticks != 800 {
		t.Errorf("the time is %d", ticks)
	}
	if now, _ := os.ReadFile(b.runPath(ref("hill"))); string(now) != "junk" {
		t.Errorf("the file became %q", now)
	}
}

// TestMain lets TestSurvivesBeingKilled start this program as a game.
func TestMain(m *testing.M) {
	if data := os.Getenv("RECORDS_DATA"); data != "" {
		fmt.Println(play(data, os.Getenv("RECORDS_LEVEL")))
		os.Exit(1)
	}
	m.Run()
}

// play sets ever better times on a level of its own and on a shared one, and
// prints each once it is saved. It returns only if something is wrong.
func play(data, own string) error {
	b, err := Open(config.Dirs{Data: data}, called("Ann"))
	if err != nil {
		return err
	}
	for ticks := 10_000; ticks > 0; ticks-- {
		for _, level := range []string{own, "shared"} {
			if err := b.Submit(finish(level, ticks), finished(level, ticks)); err != nil {
				return err
			}
		}
		fmt.Println(ticks)
	}
	return errors.New("nobody killed the game")
}

func TestSurvivesBeingKilled(t *testing.T) {
	data := t.TempDir()
	saved := make([]int, 8)
	var games sync.WaitGroup
	for i := range saved {
		games.Go(func() {
			game := exec.Command(os.Args[0])
			game.Env = append(os.Environ(), "RECORDS_DATA="+data, "RECORDS_LEVEL="+strconv.Itoa(i))
			out, _ := game.StdoutPipe()
			if err := game.Start(); err != nil {
				t.Error(err)
				return
			}
			for lines, n := bufio.NewScanner(out), 0; lines.Scan(); n++ {
				var err error
				saved[i], err = strconv.Atoi(lines.Text())
				if err != nil {
					t.Errorf("game %d: %s", i, lines.Text())
				}
				if n == i {
					_ = game.Process.Kill() // if it has ended, it has printed why
				}
			}
			if game.Wait() == nil {
				t.Errorf("game %d ended by itself", i)
			}
		})
	}
	games.Wait()

	b := open(t, data, "Ann")
	for i, want := range saved {
		for _, level := range []string{strconv.Itoa(i), "shared"} {
			ticks, _ := b.Best(ref(level))
			if run, err := b.BestRun(ref(level)); err != nil || run == nil || ticks > run.Time || run.Time > want {
				t.Errorf("level %s: game %d saved %d, and the book has %d and the run %+v, %v", level, i, want, ticks, run, err)
			}
		}
	}
}

func BenchmarkOpen3500Levels(b *testing.B) {
	data := b.TempDir()
	file := timesFile{Version: timesVersion}
	for i := range 3500 {
		file.Best = append(file.Best, finish(fmt.Sprint("a level with the number ", i), 1000+i))
	}
	if err := store.Update(open(b, data, "Ann").timesPath(), timesVersion, &file, func() {}); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		open(b, data, "Ann")
	}
}
