package app

import (
	"berm/assets/library"
	"berm/client/menus/browser"
	"berm/client/menus/importing"
	"berm/client/menus/replays"
	"berm/client/menus/servers"
	"berm/client/menus/settings"
	"berm/client/menus/title"
)

func (a *App) openTitle() {
	menu := &title.Menu{
		Window: a.Window, Seats: a.Seats, Records: a.Records, Backdrop: a.backdrop,
		Play:     func() { a.openBrowser("") },
		Join:     a.openJoin,
		Host:     func() { a.Window.Complain(a.Host()) },
		Race:     func() { a.Window.Complain(a.RaceAlone(nil)) },
		Replays:  a.openReplays,
		Settings: a.openSettings,
		Editor:   func() { a.Edit(nil) },
	}
	menu.Open()
}

// goHome closes the screens above the one that rides start from: the overview of a game on the network, or else the title.
func (a *App) goHome() {
	if a.Online != nil && a.Online.Overview() != nil {
		a.Window.Return(a.Online.Overview())
	} else {
		a.Window.ReturnToFirst()
	}
}

// openBrowser lets the players choose a level to ride, starting from the one with an id, if that is given.
func (a *App) openBrowser(selected string) {
	a.browser = a.Gallery.Open(browser.Purpose{Title: "Play", Pick: func(e *library.Entry) { a.Ride(e.Load, nil) }}, selected)
}

func (a *App) openJoin() {
	list := &servers.List{
		Window: a.Window, Prefs: a.Prefs, Seats: a.Seats, Levels: a.Levels,
		Network: a.connector.Network, Recent: a.Prefs.RecentServers(a.dirs),
		Join: func(target string) error { return a.Join(target, func() { a.follower.Others() }) },
	}
	list.Open()
}

func (a *App) openReplays() {
	replays.Open(a.Window, a.Records.Archive(), a.Levels, a.WatchFile)
}

func (a *App) openSettings() {
	xmoto := settings.XMoto{Import: a.importMenu().Open, Download: a.Site.Open, SetConsent: a.Site.SetConsent}
	settings.Open(a.Window, a.Prefs, a.Seats, a.Levels, a.Players, xmoto)
}

func (a *App) importMenu() *importing.Menu {
	return &importing.Menu{Window: a.Window, Prefs: a.Prefs, Seats: a.Seats, Levels: a.Levels, Records: a.Records, Dirs: a.dirs}
}
