// Package apptest runs the whole game for tests: without a display, on a fake clock, and on a network in memory.
// A test presses keys and buttons as a player would, and looks at what comes of it.
package apptest

import (
	"cmp"
	"fmt"
	"image"
	"log/slog"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"berm/client/app"
	"berm/client/input"
	"berm/client/window"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/ui/widget"
)

// Named is the settings of a machine whose players have given their names.
const Named = "seat1.name = 'Ann'\nseat2.name = 'Bob'\nseat3.name = 'Cy'\nseat4.name = 'Di'\n"

const (
	frameTime = 20 * time.Millisecond
	// patience is how long, on the fake clock, [Machine.Until] waits.
	patience = time.Minute
)

// Machine is one running game, and the keyboard and gamepads in front of it.
type Machine struct {
	App       *app.App
	Dirs      config.Dirs
	Devices   input.Snapshot
	Clipboard Clipboard
	Network   *Network // which it shares with its neighbours

	t   *testing.T
	all *[]*Machine // itself and its neighbours
	log *logBuffer
}

// Play runs a test on a silent game that knows nothing of X-Moto. Unless the options name folders, it has new ones with [Named].
func Play(t *testing.T, options app.Options, test func(*Machine)) {
	synctest.Test(t, func(t *testing.T) {
		var all []*Machine
		network := &Network{}
		defer func() {
			for _, m := range all {
				m.App.Window.Close()
			}
			network.close()
		}()
		test(start(t, network, &all, options))
	})
}

// Neighbour starts another game on the same network, whose first player has a name. A frame of either is a frame of both.
func (m *Machine) Neighbour(name string, options app.Options) *Machine {
	options.Name = name
	return start(m.t, m.Network, m.all, options)
}

func start(t *testing.T, network *Network, all *[]*Machine, options app.Options) *Machine {
	if options.Dirs.Settings == "" {
		options.Dirs.Settings = NewHome(t, Named).Settings
	}
	options.Dirs.Data = cmp.Or(options.Dirs.Data, options.Dirs.Settings)
	m := &Machine{Dirs: options.Dirs, Devices: input.Snapshot{Focused: true}, Network: network, t: t, all: all, log: &logBuffer{}}
	options.Log = slog.New(slog.NewTextHandler(m.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	w, err := window.New(t.Context(), cmp.Or(options.Size, image.Pt(320, 240)), options.Log)
	if err != nil {
		t.Fatal(err)
	}
	w.UI.OnBadID = func(err error) { t.Errorf("on the screen %q: %v", w.Top().Name, err) }
	m.App, err = app.New(w, network, options)
	if err != nil {
		w.Close()
		t.Fatal(err)
	}
	w.UI.Clipboard, m.App.Paste = &m.Clipboard, func() (string, error) { return m.Clipboard.Read(), nil }
	*all = append(*all, m)
	m.Pass(5 * frameTime)
	return m
}

// NewHome returns the folders of an installation with some settings.
func NewHome(t *testing.T, settings string) config.Dirs {
	home := t.TempDir()
	settings += fmt.Sprintf("[sound]\nmaster = 0\n[levels]\nxmoto_folder = '%s'\nxmoto_user_folder = '%s'\nsite = 'http://127.0.0.1:1'\n",
		home, filepath.Join(home, "xmoto"))
	testkit.Write(t, filepath.Join(home, "berm.toml"), settings)
	return config.Dirs{Settings: home, Data: home}
}

// LevelFile returns the path of a flat level with the id "test", and some elements on it.
func LevelFile(t *testing.T, elements string) string {
	return testkit.TempFile(t, "test.lvl", worldtest.Level("test", elements))
}

// Sprint returns the element that puts a level's finish a few metres from its start.
func Sprint() string { return worldtest.Entity("end", "EndOfLevel", 5, 0.5) }

// Frame lets the time of one frame pass, and runs it on every machine.
func (m *Machine) Frame() {
	time.Sleep(frameTime)
	synctest.Wait()
	for _, each := range *m.all {
		each.step(widget.Input{})
	}
}

// Allocations lets the time of one frame pass, runs it on this machine alone, and returns how often that allocated.
func (m *Machine) Allocations() uint64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the goroutines which the frame wakes wait for its end
	time.Sleep(frameTime)
	synctest.Wait()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m.step(widget.Input{})
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

func (m *Machine) step(in widget.Input) {
	m.App.Window.Step(m.App, &m.Devices, in)
	m.Devices.Pressed = input.KeySet{}
}

// Pass runs frames for a time.
func (m *Machine) Pass(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		m.Frame()
	}
}

// Until runs frames until something holds, and fails the test if it never does.
func (m *Machine) Until(what string, holds func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); m.Frame() {
		if time.Now().After(deadline) {
			m.t.Fatalf("on the screen %q, never came to this: %s", m.Screen(), what)
		}
	}
}

// Screen returns the name that the log has for the top screen.
func (m *Machine) Screen() string { return m.App.Window.Top().Name }

// On waits for a screen to be on top.
func (m *Machine) On(screen string) {
	m.t.Helper()
	m.Until("the screen "+screen, func() bool { return m.Screen() == screen })
}

// Logged counts how often a text is in the verbose log, which has the dialogs' messages and the chat's lines.
func (m *Machine) Logged(text string) int {
	m.log.mu.Lock()
	defer m.log.mu.Unlock()
	return strings.Count(m.log.text.String(), text)
}

// Logs waits for a text to be in the verbose log.
func (m *Machine) Logs(text string) {
	m.t.Helper()
	m.Until("the log has "+text, func() bool { return m.Logged(text) > 0 })
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}
