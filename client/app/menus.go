package app

import (
	"berm/client/menus/browser"
	"berm/client/menus/importing"
	"berm/client/menus/replays"
	"berm/client/menus/servers"
	"berm/client/menus/settings"
	"berm/client/menus/statistics"
	"berm/client/menus/title"
	"berm/client/records"
	"berm/ui/paint"
	"berm/ui/screen"
)

func (a *App) openTitle() {
	menu := &title.Menu{
		Window: a.Window, Seats: a.Seats, Records: a.Records, Backdrop: a.backdrop,
		Play:     a.campaign.Open,
		Join:     a.openJoin,
		Host:     func() { a.Window.Complain(a.Host()) },
		Race:     func() { a.Window.Complain(a.RaceAlone(nil)) },
		Replays:  func() { a.openReplays("") },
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
	showStatistics := func() { a.openStatistics(a.Seats.FirstPlayer(), func(id string) { a.browser.OpenPage(id) }) }
	a.browser = a.Gallery.Open(a.withBoards(browser.Purpose{
		Title: a.Window.T("Play"), Rides: true, Pick: a.rideIfOpen, Locked: a.campaign.Locked,
		Actions: []screen.Button{{ID: "statistics", Label: a.Window.T("Statistics"), Icon: paint.IconChart, Do: showStatistics}},
		Buttons: []screen.Button{{ID: "more-levels", Label: a.Window.T("Get more levels"), Icon: paint.IconPlus, Do: a.Site.Open}},
		Edit:    a.editLevel,
		Watch:   a.WatchFile, Replays: a.openReplays, WatchRecord: a.watchRecord, RaceRecord: a.raceRecord,
	}), selected)
}

// Browser returns the level browser that was last opened for riding, or nil.
func (a *App) Browser() *browser.Browser { return a.browser }

// openStatistics shows how much a player has ridden. Pick, which may be nil, is given the id of a level that is pressed there.
func (a *App) openStatistics(player records.Profile, pick func(id string)) {
	menu := &statistics.Menu{Window: a.Window, Seats: a.Seats, Levels: a.Levels, Records: a.Records, Pick: pick}
	menu.Open(player)
}

func (a *App) openJoin() {
	list := &servers.List{
		Window: a.Window, Prefs: a.Prefs, Seats: a.Seats, Levels: a.Levels,
		Network: a.connector.Network, Recent: a.Prefs.RecentServers(a.dirs), Paste: a.Paste,
		Join: a.joinAndFollow,
	}
	list.Open()
}

// openReplays lists the replays of the level with an id or, without one, all.
func (a *App) openReplays(level string) {
	menu := &replays.Menu{Window: a.Window, Levels: a.Levels, Archive: a.Records.Archive(), Level: level, Watch: a.WatchFile}
	menu.Open()
}

func (a *App) openSettings() {
	xmoto := settings.XMoto{Import: a.importMenu().Open, Download: a.Site.Open, SetConsent: a.Site.SetConsent}
	settings.Open(a.Window, a.Prefs, a.Seats, a.Levels, a.Players, xmoto, a.dirs)
}

func (a *App) importMenu() *importing.Menu {
	return &importing.Menu{Window: a.Window, Prefs: a.Prefs, Seats: a.Seats, Levels: a.Levels, Records: a.Records, Dirs: a.dirs}
}
