// Package host puts a whole hosted game together: the server, its console, and the gateway that
// owns its port. berm-server and the game's Host screen both start one.
package host

import (
	"cmp"
	"context"
	"log/slog"

	"berm/config"
	"berm/game/level"
	"berm/netcode/host/gateway"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/server"
	"berm/netcode/server/boards"
	"berm/netcode/server/console"
)

// Options says what to host.
type Options struct {
	Settings config.Server
	// Key, if set, stands in for the installation's.
	Key *identity.Key
	// AnyPort picks another port if that of the settings is taken.
	AnyPort bool
	// Private opens no port, for a race at one machine. The game then has no Gateway or Console.
	Private bool
	Levels  race.Levels // to race on; nil for no races
	Dirs    config.Dirs
	Log     *slog.Logger // nil for none

	// Boards keeps leaderboards in the data folder.
	Boards bool
	// OwnLevels is as Own in [boards.Options].
	OwnLevels func(context.Context) []action.ServerLevel
	// Reread reads the settings afresh, for the console's reloadrules. It may be nil.
	Reread func() (config.Server, error)
	// LevelName is as in [console.Options].
	LevelName func(id string) string
	// PackagedVersion is as in [server.Hooks].
	PackagedVersion func(id string) level.Version
}

// Game is a running game. The hosting player joins it through Server.Dialer.
type Game struct {
	Server  *server.Server
	Gateway *gateway.Gateway
	Console *console.Console
	Boards  *boards.Store // nil if it keeps none

	log          *slog.Logger
	boardService *boards.Service
}

// Start opens the port and serves until [Game.Close]. It waits for no network.
func Start(options Options) (*Game, error) {
	settings := options.Settings
	g := &Game{log: cmp.Or(options.Log, slog.New(slog.DiscardHandler))}
	key, err := options.Key, error(nil)
	if key == nil {
		key, err = identity.Load(options.Dirs.Data)
		if err != nil {
			return nil, err
		}
	}
	g.Server, err = server.New(server.Options{Settings: settings, Key: key, Levels: g.openBoards(options), Log: g.log})
	if err == nil && g.Boards != nil {
		g.boardService, err = boards.Attach(g.Server, g.Boards)
	}
	if err != nil {
		g.closeBoards()
		return nil, err
	}
	g.Server.Hooks.PackagedVersion = options.PackagedVersion
	if options.Private {
		return g, nil
	}
	g.Console, err = console.Attach(g.Server, g.consoleOptions(options))
	if err != nil {
		g.Server.Close()
		g.closeBoards()
		return nil, err
	}
	if err := g.listen(options, key); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func (g *Game) listen(options Options, key *identity.Key) (err error) {
	settings := options.Settings
	g.Gateway, err = gateway.Open(g.Server, gateway.Options{
		Listen: settings.ListenAddress(), AnyPort: options.AnyPort, Reach: settings.Reach,
		Key: key, Internet: settings.Internet, Public: settings.Public, Log: g.log,
	})
	if err != nil {
		return err
	}
	g.log.Info("listening", "address", g.Gateway.Addr(), "name", settings.Name, "key", key.Fingerprint().String())
	return nil
}

// Close says goodbye to the players and removes the port mapping. That can take
// a few seconds, and a program must not end before it has returned.
func (g *Game) Close() {
	g.Server.Close()
	if g.Gateway != nil {
		g.Gateway.Close()
	}
	g.closeBoards()
	g.log.Info("stopped")
}
