package crashlog

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"berm/e2e/testkit"
)

// TestMain makes the test's program a game that ends in some way, if it is asked to.
func TestMain(m *testing.M) {
	if ending := os.Getenv("CRASHLOG_ENDING"); ending != "" {
		log := testkit.Must(Open(os.Getenv("CRASHLOG_FOLDER")))
		if err := errors.Join(log.CatchCrashes(), log.Opened()); err != nil {
			panic(err)
		}
		endings()[ending].end()
	}
	os.Exit(m.Run())
}

type ending struct {
	end   func()
	trace string // what the log must have, or "" if there must be none
}

func endings() map[string]ending {
	var recurse func(int) int
	recurse = func(n int) int { return recurse(n+1) + 1 }
	return map[string]ending{
		"quit": {func() { os.Exit(0) }, ""},
		"kill": {func() {
			_ = testkit.Must(os.FindProcess(os.Getpid())).Kill()
			time.Sleep(time.Hour)
		}, ""},
		"panic": {func() { panic("no such seat") }, "panic: no such seat"},
		"panic elsewhere": {func() {
			go func() { fmt.Println(*new(*int), **new(*int)) }()
			time.Sleep(time.Hour)
		}, "nil pointer dereference"},
		"fatal error": {func() { new(sync.Mutex).Unlock() }, "sync.(*Mutex).Unlock"},
		"stack overflow": {func() {
			debug.SetMaxStack(1 << 20)
			recurse(0)
		}, "runtime.newstack"},
	}
}

func start(t *testing.T, folder string, secrets ...string) *Log {
	log := testkit.Must(Open(folder, secrets...))
	t.Cleanup(log.release)
	return log
}

func fail(t *testing.T, log *Log, cause string) {
	if err := log.Fail(errors.New(cause)); err != nil {
		t.Fatal(err)
	}
	log.release()
}

func open(t *testing.T, log *Log) {
	if err := log.Opened(); err != nil {
		t.Fatal(err)
	}
}

func files(folder string) int { return len(testkit.Must(os.ReadDir(folder))) }

func logs(folder string) []string { return testkit.Must(filepath.Glob(filepath.Join(folder, "*.log"))) }

func TestEveryCrashAndNothingElseLeavesALog(t *testing.T) {
	for name, ending := range endings() {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			game := exec.Command(testkit.Must(os.Executable()))
			game.Env = append(os.Environ(), "CRASHLOG_ENDING="+name, "CRASHLOG_FOLDER="+folder)
			printed, _ := game.CombinedOutput()
			earlier := start(t, folder).Earlier
			if ending.trace == "" {
				if earlier != nil || len(logs(folder)) != 1 {
					t.Fatalf("reported %+v, and left %v", earlier, logs(folder))
				}
				return
			}
			if earlier == nil || !earlier.Opened || earlier.Error != "" {
				t.Fatalf("reported %+v after:\n%s", earlier, printed)
			}
			if text := string(testkit.Must(os.ReadFile(earlier.Path))); !strings.Contains(text, ending.trace) {
				t.Errorf("the log lacks %q:\n%s", ending.trace, text)
			}
		})
	}
}

func TestAFailureIsToldOfOnceAndInAWindow(t *testing.T) {
	folder := t.TempDir()
	running := start(t, folder)
	fail(t, start(t, folder), "no OpenGL\nat all")

	unopened := start(t, folder)
	if beside := start(t, folder); beside.Earlier != nil {
		t.Errorf("two games tell of %+v", beside.Earlier)
	}
	unopened.release()
	next := start(t, folder)
	if next.Earlier == nil || next.Earlier.Error != "no OpenGL" || next.Earlier.Opened {
		t.Fatalf("reported %+v", next.Earlier)
	}
	open(t, next)
	next.release()
	if again := start(t, folder).Earlier; again != nil {
		t.Errorf("reported %+v again", again)
	}
	for _, kept := range []string{next.Earlier.Path, running.Path()} {
		if _, err := os.Stat(kept); err != nil {
			t.Error(err)
		}
	}
}

func TestLogsHoldNoSecrets(t *testing.T) {
	log := start(t, t.TempDir(), "hunter2", "", " berm-INVITE\n")
	fail(t, log, `"berm-INVITE" refuses hunter2`)
	if text := string(testkit.Must(os.ReadFile(log.Path()))); !strings.HasSuffix(text, `"(left out)" refuses (left out)`+"\n") {
		t.Errorf("the log is:\n%s", text)
	}
}

func TestLogsAreFewAndShort(t *testing.T) {
	folder := t.TempDir()
	theirs := testkit.Write(t, filepath.Join(folder, "for the makers.log"), "panic")
	var paths []string
	for i := range 3 * MaxLogs {
		log := start(t, folder)
		fail(t, log, strings.Repeat("x", i/(3*MaxLogs-1)*2*MaxBytes+1))
		if err := os.Chtimes(log.Path(), time.Time{}, time.Unix(1e9+int64(i), 0)); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, log.Path())
	}
	if most := 2*(MaxLogs+2) + 2; files(folder) > most {
		t.Errorf("starts that all failed left %d files", files(folder))
	}
	last := start(t, folder)
	open(t, last)
	if last.Earlier.Path != paths[len(paths)-1] || len(logs(folder)) != MaxLogs+2 {
		t.Errorf("reported %s, and left %v", last.Earlier.Path, logs(folder))
	}
	for _, kept := range append(paths[len(paths)-MaxLogs:], theirs) {
		if info, err := os.Stat(kept); err != nil || info.Size() > MaxBytes {
			t.Errorf("%s is gone, or too long: %v", kept, err)
		}
	}
}
