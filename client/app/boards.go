package app

import (
	"berm/assets/library"
	"berm/client/activity"
	"berm/client/levels"
	"berm/client/menus/boards"
	"berm/client/menus/browser"
	"berm/client/remote"
	"berm/game/replay"
)

// newBoards makes the leaderboards of a game on the network. Call it once the game has its follower.
func (a *App) newBoards(game *remote.Game) *boards.Menus {
	return &boards.Menus{
		Window: a.Window, Seats: a.Seats, Levels: a.Levels, Records: a.Records, Game: game, WithLevel: a.follower.WithServerLevel,
		Ride: func(on *library.Loaded, rival *replay.Replay) { a.Ride(activity.AlreadyRead(on), rival) },
		Watch: func(on *library.Loaded, recorded *replay.Replay) {
			a.Loader.Load(activity.AlreadyRead(on), func(prepared *levels.Prepared) { a.play(recorded, prepared) })
		},
	}
}

// withBoards adds the server's boards and levels to a browser, in a game on the network.
func (a *App) withBoards(purpose browser.Purpose) browser.Purpose {
	if a.boards != nil {
		purpose.Board, purpose.Buttons = a.boards.PageRows, append(a.boards.BrowserButtons(), purpose.Buttons...)
	}
	return purpose
}
