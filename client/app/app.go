// Package app puts the game together. It makes the parts that last as long as the window, hands each screen and activity those
// that it needs, and decides which screen leads to which. It draws nothing itself.
//
// Everything here belongs to the game's goroutine. Slow work goes through [window.Window.Background].
package app

import (
	"context"
	"image"
	"log/slog"

	"berm/client/activity"
	"berm/client/app/crashlog"
	"berm/client/explain"
	"berm/client/input"
	"berm/client/levels"
	"berm/client/menus/boards"
	"berm/client/menus/browser"
	"berm/client/menus/campaign"
	"berm/client/menus/download"
	"berm/client/menus/follow"
	"berm/client/menus/online"
	"berm/client/menus/phones"
	"berm/client/menus/players"
	"berm/client/menus/title"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/sound"
	"berm/client/window"
	"berm/client/window/desktop"
	"berm/client/window/inbox"
	"berm/config"
	"berm/ui/locale"
	"berm/ui/paint/typeface"
)

// Options is the command line.
type Options struct {
	Dirs   config.Dirs
	Config string      // the settings file, if the user has named one
	Size   image.Point // or none, for the one that the window last had
	Log    *slog.Logger

	Name    string // of the first seat's profile, for this run
	Players int    // seats that the keyboard takes at once

	// Any of these skips the menus.
	Level, Replay, Join string
	Host, Race          bool
	Open                string // a link or a file from the desktop, as for [App.Open]
	Edit                bool   // opens the editor, on Level if that is given

	Password string

	CrashLog *crashlog.Log // or nil

	// SystemLanguage has the game speak the desktop's language, and not English, unless the settings name one.
	SystemLanguage bool
}

// App is the parts of a running game. No screen or activity is given the whole of it.
type App struct {
	Window  *window.Window
	Prefs   *prefs.Store
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	Gallery *browser.Gallery
	Players *players.Menu
	Site    *download.Site
	Runner  *activity.Runner
	Loader  *activity.Loader

	// Online is the game that this machine has joined or hosts, or nil.
	Online *online.Menus

	// Paste reads the clipboard without telling the player of a failure. Any goroutine may call it.
	Paste func() (string, error)

	dirs      config.Dirs
	sound     *sound.System
	follower  *follow.Follower // nil while Online is
	boards    *boards.Menus    // likewise
	phones    *phones.Menu
	connector *remote.Connector
	backdrop  *title.Backdrop
	campaign  *campaign.Menu
	browser   *browser.Browser // the last one that was opened for riding

	language        *string // the setting that was last applied
	systemLanguages func() []string

	opened        <-chan string  // links and files from the desktop
	linkDialog    *window.Screen // about the last of those links
	linksAccepted int
}

// Run plays the game until its window closes or ctx ends.
func Run(ctx context.Context, options Options) error {
	opened, err := inbox.Inbox(options.Dirs.Inbox()).Receive(ctx)
	if err != nil {
		options.Log.Warn("links and files will open in windows of their own", "error", err)
	}
	w, err := window.New(ctx, options.Size, options.Log)
	if err != nil {
		return err
	}
	defer w.Close()
	w.RememberSize(options.Dirs.Window())
	w.Desktop.Opened = func() { noteOpened(options) }
	options.SystemLanguage = true
	early, _ := prefs.Open(config.GameFile(options.Config, options.Dirs)) // New says what is wrong with them
	w.SetVideo(early.Video)                                               // the window must know of full screen before it is made
	err = w.Run(func() (window.Game, error) {
		w.UI.Canvas.UseFonts(typeface.Installed(options.Log))
		a, err := New(w, remote.Sockets{}, options)
		if err != nil {
			return nil, err
		}
		a.opened = opened
		a.Levels.Collection().Library.Defer(true) // until the first picture
		return a, nil
	})
	if err != nil {
		return err
	}
	noteOpened(options) // if the player has left within the first moment
	return nil
}

// New starts a game in a window, on the screen that the options ask for.
func New(w *window.Window, network remote.Network, options Options) (*App, error) {
	settings, broken := prefs.Open(config.GameFile(options.Config, options.Dirs))
	if broken != nil && options.Config != "" {
		return nil, broken
	}
	a, err := assemble(w, network, settings, options)
	if err != nil {
		return nil, err
	}
	settings.Changed = a.settingsChanged
	a.applySettings()
	a.openTitle()
	if err := a.start(options); err != nil {
		return nil, err
	}
	a.tellOfCrash(options)
	if broken != nil {
		w.Log.Error("using the default settings", "error", broken)
		w.Tell(w.T("Your settings could not be read"), explain.Phrase(w.Translator, broken)+"\n\n"+
			w.T("Berm is using its defaults, and leaves the file as it is. Nothing that you change is saved until it is mended."))
	}
	return a, nil
}

func assemble(w *window.Window, network remote.Network, settings *prefs.Store, options Options) (a *App, err error) {
	profiles, unlisted := records.OpenProfiles(options.Dirs)
	a = &App{Window: w, Prefs: settings, Paste: desktop.Paste, dirs: options.Dirs, sound: sound.New(settings.Sound)}
	if options.SystemLanguage {
		a.systemLanguages = locale.System
	}
	a.applyLanguage() // before anything has cause to complain
	w.Complain(unlisted)
	a.Seats = seats.New(w.Translator, input.NewSeats(&w.Devices, &w.Labels), settings, profiles, w.Complain)
	a.Levels = levels.NewManager(w.Context(), w.Translator, options.Dirs, w.Background)
	a.Records = progress.NewTracker(w, options.Dirs, a.Levels)
	a.Site = &download.Site{Window: w, Prefs: settings, Levels: a.Levels, Dirs: options.Dirs}
	a.Players = &players.Menu{Window: w, Seats: a.Seats, Levels: a.Levels, Records: a.Records}
	a.phones = &phones.Menu{Window: w, Seats: a.Seats, Network: network}
	a.Seats.Choose, a.Seats.AddPhone = a.Players.Choose, a.phones.Open
	a.Players.Statistics = func(player records.Profile) { a.openStatistics(player, nil) }
	a.Gallery = &browser.Gallery{Window: w, Prefs: settings, Seats: a.Seats, Levels: a.Levels, Records: a.Records}
	a.campaign = &campaign.Menu{
		Window: w, Seats: a.Seats, Levels: a.Levels, Records: a.Records,
		Ride: func(id string) { a.Ride(a.Loader.ByID(id), nil) }, AllLevels: func() { a.openBrowser("") },
	}
	a.Loader = &activity.Loader{Window: w, Prefs: settings, Seats: a.Seats, Levels: a.Levels, Sound: a.sound}
	a.connector = &remote.Connector{
		Translator: w.Translator, Network: network, Prefs: settings, Seats: a.Seats, Levels: a.Levels, Dirs: options.Dirs,
		Password: options.Password, Epoch: w.Start(), Log: w.Log, Complain: w.Complain,
	}
	a.Runner, err = activity.NewRunner(w, a.Seats.Palette, a.sound)
	a.backdrop = &title.Backdrop{Window: w, Runner: a.Runner, Loader: a.Loader}
	return a, err
}

// settingsChanged applies the settings at once, and saves them.
func (a *App) settingsChanged() {
	a.applySettings()
	a.Window.Background(func() func() {
		err := a.Prefs.Flush()
		return func() { a.Window.Complain(err) }
	})
}

func (a *App) applySettings() {
	a.applyLanguage()
	bindings, err := input.ParseBindings(&a.Prefs.Game)
	a.Window.Complain(err)
	a.Seats.Input.Bindings = bindings
	a.Window.SetVideo(a.Prefs.Video)
	a.Runner.Viewports.SetVideo(a.Prefs.Video)
	a.sound.SetVolumes(a.Prefs.Sound)
	a.Window.Complain(a.Levels.Use(&a.Prefs.Game))
}
