package main

import (
	"context"
	"log/slog"
	"os"

	"berm/config"
	"berm/netcode/host"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/server/console"
	"berm/netcode/server/web"
)

// serve runs the server until the context ends.
func serve(ctx context.Context, source *source, log *slog.Logger) error {
	settings, err := source.load()
	if err != nil {
		return err
	}
	levels, err := openLevels(ctx, settings.Race, source.dirs, log)
	if err != nil {
		return err
	}
	game, err := host.Start(host.Options{
		Settings: settings, Levels: race.FromLibrary(levels), PackagedVersion: levels.PackagedVersion, Dirs: source.dirs, Log: log,
		Boards: true, OwnLevels: func(ctx context.Context) []action.ServerLevel { return ownLevels(ctx, levels) },
		Reread: func() (config.Server, error) {
			settings, err := source.load()
			if err != nil {
				return settings, err
			}
			return settings, checkRotation(ctx, settings.Race, levels)
		},
		LevelName: func(id string) string {
			entry, _ := levels.Find(ctx, id) // players also ride levels that the server lacks
			return entry.Name
		},
	})
	if err != nil {
		return err
	}
	defer game.Close()
	if settings.Admin.Web != "" {
		shown := web.Site{Console: game.Console, Boards: game.Boards, Log: log}
		if settings.Reach.Invite && !settings.Reach.Open {
			shown.Invited = game.Gateway.Invited
		}
		site, err := web.Start(shown, settings.Admin, source.dirs.Data)
		if err != nil {
			return err
		}
		defer site.Close()
	}
	go console.Terminal(keyboard(), os.Stdout, func(line string) string {
		if game.TakeReply(line) {
			return ""
		}
		return game.Console.Answer(ctx, line)
	})
	game.ReportStatus(ctx, os.Stdout)
	return nil
}
