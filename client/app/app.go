// Package app is the game: it joins seats, levels, viewports, sound and the
// network to the screens, and decides which screen leads to which.
//
// Everything here belongs to the game's goroutine. Slow work goes through
// [window.Window.Background].
package app

import (
	"context"
	"image"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/explain"
	"berm/client/input"
	"berm/client/menus/browser"
	"berm/client/menus/players"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/seats"

	"berm/client/activity"
	"berm/client/levels"
	"berm/client/sound"
	"berm/client/window"
	"berm/config"
	"berm/netcode/identity"
	"berm/ui/hud"
	"berm/ui/paint"
)

// Options is the command line.
type Options struct {
	Dirs   config.Dirs
	Config string // the settings file, if the user has named one
	Size   image.Point
	Log    *slog.Logger

	Name    string // of the first seat's profile, for this run
	Players int    // seats that the keyboard takes at once

	// Any of these skips the menus.
	Level, Replay, Join string
	Host, Race          bool

	Password string
}

// app is what the screens share.
type app struct {
	*window.Window
	dirs     config.Dirs
	password string        // from the environment
	key      *identity.Key // nil until it is needed
	prefs    *prefs.Store
	seats    *seats.Seating
	levels   *levels.Manager
	records  *progress.Tracker
	gallery  *browser.Gallery
	profiles *players.Menu

	stage       *activity.Stage
	hasBackdrop bool
	sound       *sound.System
	heard       *levels.Collection // the one whose sounds are played

	online *online // nil without a server, of our own or another
	// home is the screen that a ride starts from: the title, or that of a game on the network.
	home, title *window.Screen
	paused      *window.Screen   // the last pause menu
	browser     *browser.Browser // the last one opened for riding
}

// Run plays the game until its window closes or ctx ends.
func Run(ctx context.Context, options Options) error {
	w, err := window.New(ctx, options.Size, options.Log)
	if err != nil {
		return err
	}
	defer w.Close()
	a, err := open(w, options)
	if err != nil {
		return err
	}
	return w.Run(a)
}

func open(w *window.Window, options Options) (a *app, err error) {
	chosen, broken := prefs.Open(config.GameFile(options.Config, options.Dirs))
	if broken != nil && options.Config != "" {
		return nil, broken
	}
	profiles, unlisted := records.OpenProfiles(options.Dirs)
	w.Complain(unlisted)
	a = &app{
		Window: w, dirs: options.Dirs, password: options.Password, prefs: chosen, sound: sound.New(chosen.Sound),
		seats:  seats.New(input.NewSeats(&w.Devices, &w.Labels), chosen, profiles, w.Complain),
		levels: levels.NewManager(w.Context(), options.Dirs, w.Background),
	}
	a.records = progress.NewTracker(w, options.Dirs, a.levels)
	a.profiles = &players.Menu{Window: w, Seats: a.seats, Levels: a.levels, Records: a.records}
	a.seats.Choose = a.profiles.Choose
	a.gallery = &browser.Gallery{Window: w, Prefs: chosen, Seats: a.seats, Levels: a.levels, Records: a.records}
	if a.stage, err = activity.New(w, a.seats.Palette, a.sound); err != nil {
		return nil, err
	}
	chosen.Changed = a.settingsChanged
	a.applySettings()
	a.openTitle()
	if err := a.start(options); err != nil {
		return nil, err
	}
	if broken != nil {
		a.Log.Error("using the default settings", "error", broken)
		a.Tell("Your settings could not be read", explain.Phrase(broken)+
			"\n\nBerm is using its defaults, and leaves the file as it is. Nothing that you change is saved until it is mended.")
	}
	return a, nil
}

// Update implements [window.Game].
func (a *app) Update() {
	a.seats.Input.Typing = a.UI.Feedback.Editing || a.Top().KeyboardOnly
	if a.seats.Input.FollowPads() || a.Top().Joinable && a.seats.Input.JoinAndLeave() {
		a.Devices.Swallow()
	}
	if seat, asked := a.seats.Input.Choosing(); asked && a.Top().Joinable {
		a.profiles.Choose(seat)
	}
	a.takeShortcuts()
	if dropped := ebiten.DroppedFiles(); dropped != nil {
		a.openDropped(dropped)
	}
	a.levels.Refresh()
	margin := 0.0
	if o := a.online; o != nil {
		if o.update(); o.docked() {
			margin = hud.DockWidth
		}
	}
	a.stage.Perform(margin)
	a.askForBackdrop()
}

// takeShortcuts acts on the keys that belong to no one screen.
func (a *app) takeShortcuts() {
	if a.Devices.Held[ebiten.KeyAlt] && a.Devices.Pressed[ebiten.KeyEnter] {
		full := !a.prefs.Video.Fullscreen
		a.prefs.Change(func(g *config.Game) { g.Video.Fullscreen = full })
		a.Devices.Swallow()
	}
	if a.Top() == a.paused && a.seats.Input.HitInMenu(input.Pause) { // the key that pauses also resumes
		a.Pop()
		a.Devices.Swallow()
	}
	if a.seats.Input.Hit(input.Screenshot) {
		a.Capture(a.saveScreenshot)
	}
}

// DrawWorld implements [window.Game].
func (a *app) DrawWorld(dst paint.Surface) { a.stage.View.Draw(dst) }

// Warning implements [window.Game].
func (a *app) Warning() string {
	if a.online == nil {
		return ""
	}
	return a.online.warning()
}

// settingsChanged applies the settings at once, and saves them.
func (a *app) settingsChanged() {
	a.applySettings()
	a.Background(func() func() {
		err := a.prefs.Flush()
		return func() { a.Complain(err) }
	})
}

func (a *app) applySettings() {
	bindings, err := input.ParseBindings(&a.prefs.Game)
	a.Complain(err)
	a.seats.Input.Bindings = bindings
	a.SetVideo(a.prefs.Video)
	a.stage.View.SetVideo(a.prefs.Video)
	a.sound.SetVolumes(a.prefs.Sound)
	a.Complain(a.levels.Use(&a.prefs.Game))
}
