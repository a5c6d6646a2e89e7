package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/config"
	"berm/game/level"
	"berm/netcode/protocol/action"
)

// openLevels starts to look for the levels to race on, and checks that those of
// the rotation are there. The library is closed when the context ends.
func openLevels(ctx context.Context, race config.Race, dirs config.Dirs, log *slog.Logger) (*library.Library, error) {
	install, err := xmoto.Find(race.XMotoFolder)
	if err != nil {
		log.Warn("cannot read X-Moto's levels", "error", err)
	}
	levels := library.Open(library.Sources{Install: install, Folder: cmp.Or(race.OwnFolder, dirs.Levels()), Index: dirs.LevelIndex()})
	context.AfterFunc(ctx, func() {
		levels.Close()
		install.Close()
	})
	return levels, checkRotation(ctx, race, levels)
}

func checkRotation(ctx context.Context, race config.Race, levels *library.Library) error {
	for _, id := range race.Levels {
		if _, err := levels.Find(ctx, id); err != nil {
			return fmt.Errorf("the race rotation: %w", err)
		}
	}
	return nil
}

// ownLevels lists the levels in the server's own folder.
func ownLevels(ctx context.Context, levels *library.Library) (own []action.ServerLevel) {
	catalogue, err := levels.Wait(ctx)
	if err != nil {
		return nil
	}
	for i := range catalogue.Entries {
		entry := &catalogue.Entries[i]
		if entry.Origin != library.Own {
			continue
		}
		if version, err := levels.Version(entry.File); err == nil { // a broken level is no use to anybody
			own = append(own, action.ServerLevel{Level: level.Ref{ID: entry.ID, Version: version}, Name: entry.Name, Author: entry.Author})
		}
	}
	return own
}
