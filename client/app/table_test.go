package app

import (
	"cmp"
	"fmt"
	"image"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/client/records"
	"berm/client/window"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/netcode/protocol/action"
	"berm/netcode/server"
	"berm/netcode/session"
	"berm/ui/widget"
)

// table is the whole game without a display, on a fake clock, with the devices in front of it.
type table struct {
	*app
	t       *testing.T
	home    string
	server  *server.Server // after goOnline
	devices input.Snapshot
}

// named is the settings of a machine whose players have given their names.
const named = "seat1.name = 'Ann'\nseat2.name = 'Bob'\nseat3.name = 'Cy'\nseat4.name = 'Di'\n"

// newHome returns the folder of an installation with some settings.
func newHome(t *testing.T, settings string) string {
	home := t.TempDir()
	testkit.Write(t, filepath.Join(home, "berm.toml"), settings+"[sound]\nmaster = 0\n[levels]\nxmoto_folder = '"+home+"'\n")
	return home
}

// play runs a test on a silent game that knows nothing of X-Moto.
func play(t *testing.T, options Options, test func(*table)) {
	synctest.Test(t, func(t *testing.T) {
		home := cmp.Or(options.Dirs.Settings, newHome(t, named))
		options.Dirs, options.Log = config.Dirs{Settings: home, Data: cmp.Or(options.Dirs.Data, home)}, slog.New(slog.DiscardHandler)
		w, err := window.New(t.Context(), image.Pt(320, 240), options.Log)
		if err != nil {
			t.Fatal(err)
		}
		defer w.Close()
		w.UI.OnBadID = func(err error) { t.Errorf("on the screen %q: %v", w.Top().Name, err) }
		a, err := open(w, options)
		if err != nil {
			t.Fatal(err)
		}
		g := &table{app: a, t: t, home: home, devices: input.Snapshot{Focused: true}}
		g.pass(100 * time.Millisecond)
		test(g)
	})
}

func levelFile(t *testing.T, elements string) string {
	return testkit.TempFile(t, "test.lvl", worldtest.Level("test", elements))
}

func (g *table) frame() {
	time.Sleep(20 * time.Millisecond)
	synctest.Wait()
	g.Step(g.app, &g.devices, widget.Input{})
	g.devices.Pressed = input.KeySet{}
}

func (g *table) pass(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		g.frame()
	}
}

func (g *table) until(what string, holds func() bool) {
	g.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); g.frame() {
		if time.Now().After(deadline) {
			g.t.Fatalf("on the screen %q, never came to this: %s", g.Top().Name, what)
		}
	}
}

func (g *table) on(screen string) {
	g.t.Helper()
	g.until("the screen "+screen, func() bool { return g.Top().Name == screen })
}

func (g *table) hold(key ebiten.Key, down bool) {
	g.devices.Held[key], g.devices.Pressed[key] = down, down
}

func (g *table) tap(keys ...ebiten.Key) {
	for _, key := range keys {
		for _, down := range []bool{true, false} {
			g.hold(key, down)
			g.frame()
		}
	}
}

// pad returns a gamepad, plugging it in if need be.
func (g *table) pad(id ebiten.GamepadID) *input.Pad {
	at := slices.IndexFunc(g.devices.Pads, func(p input.Pad) bool { return p.ID == id })
	if at < 0 {
		at, g.devices.Pads = len(g.devices.Pads), append(g.devices.Pads, input.Pad{ID: id})
	}
	return &g.devices.Pads[at]
}

func (g *table) press(id ebiten.GamepadID, buttons ...input.Button) {
	for _, button := range buttons {
		for _, travel := range []float64{1, 0} {
			g.pad(id).Travel[button] = travel
			g.frame()
		}
	}
}

// choose presses the button with an id, by Tab and Enter.
func (g *table) choose(id widget.ID) {
	g.t.Helper()
	g.frame()
	g.until("the focus on "+string(id), func() bool {
		if g.Top().Focus.ID() != id {
			g.tap(ebiten.KeyTab)
		}
		return g.Top().Focus.ID() == id
	})
	g.tap(ebiten.KeyEnter)
}

// goOnline is Host without a port: it serves in memory, and opens the game's screen.
func (g *table) goOnline() *online {
	g.t.Helper()
	o, err := g.serve(true)
	if err != nil {
		g.t.Fatal(err)
	}
	own := o.hosted
	g.t.Cleanup(own.Close)
	o.private, o.hosted, g.server = false, nil, own.Server
	o.openHub()
	o.hub.Draw = func(*widget.Context) {} // it shows the port
	g.until("the connection", func() bool { return o.company.Status().State == session.Connected })
	return o
}

func (g *table) race() *racing { return g.stage.Activity.(*racing) }

func (g *table) in(phase action.Phase) {
	g.t.Helper()
	g.until(fmt.Sprint("phase ", phase), func() bool { return g.race().phase == phase })
}

func (g *table) rider(seat int) *rider { return g.stage.Activity.(*riding).riders[seat] }

// x returns how far along the first seat is.
func (g *table) x() float64 { return g.rider(0).run.Pose().Frame.Pos.X }

// book returns the times of the player with a name.
func (g *table) book(name string) *records.Book {
	g.t.Helper()
	player, ok := g.seats.Profiles.Named(name)
	if !ok {
		g.t.Fatalf("nobody is called %s: there are %v", name, g.seats.Profiles.All())
	}
	return g.records.Book(player)
}

func (g *table) saved() config.Game {
	g.t.Helper()
	g.frame()
	settings, err := config.GameFile("", g.dirs).Load()
	if err != nil {
		g.t.Fatal(err)
	}
	return settings
}
