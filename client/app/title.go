package app

import (
	"fmt"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/activity"
	"berm/client/levels"
	"berm/client/menus/browser"
	"berm/client/menus/servers"
	"berm/client/menus/settings"
	"berm/client/viewport"
	"berm/client/window"
	"berm/config"
	"berm/ui/screen"
	"berm/ui/widget"
)

// backdropLevel is where the picture behind the menus is taken.
const backdropLevel = "berm_brook_hopping"

func (a *app) openTitle() {
	a.title = a.Push(&window.Screen{Name: "title", Joinable: true, Draw: func(c *widget.Context) {
		a.dressBackdrop()
		_, finished := a.records.Progress(a.seats.FirstPlayer())
		screen.Title{
			Progress: fmt.Sprintf("%d of %d levels finished", finished, len(campaign.Levels())),
			Version:  "Berm " + config.Version, Seats: a.seats.Strip(),
			Play: func() { a.openBrowser("") }, Join: a.openJoin,
			Host: func() { a.Complain(a.host(nil)) }, Race: func() { a.Complain(a.raceAlone(nil)) },
			Replays: a.openReplays, Settings: a.openSettings, Quit: a.Quit,
		}.Draw(c)
	}})
	a.home = a.title
}

// openBrowser lets the players choose a level to ride.
func (a *app) openBrowser(level string) {
	a.browser = a.gallery.Open(browser.Purpose{Title: "Play", Pick: func(e *library.Entry) { a.ride(e.Load, nil) }}, level)
}

func (a *app) openJoin() {
	servers.Open(a.Window, a.prefs, a.dirs, a.seats, a.levels, func(target string) error { return a.join(target, nil) })
}

func (a *app) openSettings() { settings.Open(a.Window, a.prefs, a.seats, a.levels, a.profiles) }

// dressBackdrop shows the first seat's rider behind the menus.
func (a *app) dressBackdrop() {
	if shown, wearing := &a.stage.Backdrop.Subject.Livery, a.seats.Livery(a.seats.First()); *shown != wearing {
		*shown = wearing
		a.stage.Changed()
	}
}

// askForBackdrop prepares the backdrop when it is first needed. A level that the player waits for comes first.
func (a *app) askForBackdrop() {
	if a.hasBackdrop || a.stage.InSight() || a.Top().Name == "waiting" {
		return
	}
	a.hasBackdrop = true
	load, subject := a.levelCalled(backdropLevel), viewport.Target{}
	a.prepare(func() (*library.Loaded, error) {
		loaded, err := load()
		if err == nil {
			subject, err = activity.InFlight(loaded.Track)
		}
		return loaded, err
	}, func(course *levels.Prepared, err error) {
		a.Complain(err)
		a.stage.Backdrop = activity.Backdrop{Course: course, Subject: subject}
	})
}
