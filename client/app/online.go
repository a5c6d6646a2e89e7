package app

import (
	"berm/client/activity"
	"berm/client/menus/chat"
	"berm/client/menus/console"
	"berm/client/menus/follow"
	"berm/client/menus/online"
	"berm/client/remote"
	"berm/netcode/nat/invite"
)

// Host opens a game to this network, and shows its overview.
func (a *App) Host() error {
	game, err := a.connector.Host()
	if err != nil {
		return err
	}
	a.goOnline(game)
	a.Online.OpenHosting()
	return nil
}

// Join goes to a game by its address, an invite or a link, and calls joined once its overview is open.
// The error says if the target is mistyped. Later failures are shown on the screen.
func (a *App) Join(target string, joined func()) error {
	target, err := invite.FromURL(target)
	if err != nil {
		return err
	}
	game, err := a.connector.Join(target)
	if err != nil {
		return err
	}
	a.goOnline(game)
	a.Online.OpenJoining(func() {
		if !game.Invited { // an invite is a secret, and expires
			a.rememberServer(target)
		}
		joined()
	})
	return nil
}

// joinAndFollow joins a game, and goes on to what the others in it are doing.
func (a *App) joinAndFollow(target string) error {
	return a.Join(target, func() { a.follower.Others() })
}

func (a *App) rememberServer(address string) {
	recent := a.Prefs.RecentServers(a.dirs)
	a.Window.Background(func() func() {
		err := recent.Add(address)
		return func() { a.Window.Complain(err) }
	})
}

// goOnline makes the screens of a game that has just been started, and opens none of them.
func (a *App) goOnline(game *remote.Game) {
	a.follower = &follow.Follower{
		Window: a.Window, Runner: a.Runner, Seats: a.Seats, Levels: a.Levels, Game: game,
		Ride:      func(source activity.Source) { a.Ride(source, nil) },
		Race:      func() { a.Race(nil) },
		CloseList: func() { a.Online.Dock.Close() },
	}
	a.boards = a.newBoards(game)
	a.Online = &online.Menus{
		Window: a.Window, Runner: a.Runner, Seats: a.Seats, Sound: a.sound, Game: game,
		Dock: &chat.Dock{
			Window: a.Window, Runner: a.Runner, Seats: a.Seats, Levels: a.Levels, Game: game,
			Follow: a.follower.Player,
		},
		Console:   &console.Console{Window: a.Window, Game: game},
		Ride:      func() { a.openBrowser(game.Busiest().ID) },
		Race:      func() { a.Race(nil) },
		Edit:      func() { a.Edit(nil) },
		BoardRows: a.boards.OverviewRows,
		Left:      func() { a.Online, a.follower, a.boards = nil, nil, nil },
	}
}
