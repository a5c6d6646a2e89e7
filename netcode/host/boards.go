package host

import (
	"berm/netcode/race"
	"berm/netcode/server/boards"
)

// openBoards opens the boards if they are wanted, and returns the levels to race on. A game whose boards cannot be opened
// goes on without them, since that loses nothing.
func (g *Game) openBoards(options Options) race.Levels {
	if !options.Boards {
		return options.Levels
	}
	store, err := boards.Open(boards.Options{Folder: options.Dirs.Data, Levels: options.Levels, Own: options.OwnLevels, Log: g.log})
	if err != nil {
		g.log.Error("the boards cannot be opened, so this game keeps none", "error", err)
		return options.Levels
	}
	g.Boards = store
	if options.Levels == nil {
		return nil
	}
	return store.RaceLevels()
}

func (g *Game) closeBoards() {
	if g.boardService != nil {
		g.boardService.Close()
	}
	if g.Boards == nil {
		return
	}
	if err := g.Boards.Close(); err != nil {
		g.log.Error("closing the boards", "error", err)
	}
}
