package main

import (
	"log/slog"
	"path/filepath"
	"testing"

	"berm/config"
	"berm/e2e/testkit"
	"berm/netcode/race"
	"berm/netcode/race/racetest"
	"berm/netcode/server/boards"
)

func TestOnlyTheSoundLevelsOfTheOwnFolderAreListed(t *testing.T) {
	home := t.TempDir()
	dirs := config.Dirs{Settings: home, Data: home}
	testkit.Write(t, filepath.Join(dirs.Levels(), "club.lvl"), racetest.Strip("club", ""))
	testkit.Write(t, filepath.Join(dirs.Levels(), "copy.lvl"), racetest.Strip("club", ""))
	testkit.Write(t, filepath.Join(dirs.Levels(), "cut.lvl"), racetest.Strip("cut", "")[:200])
	levels := testkit.Must(openLevels(t.Context(), config.Race{XMotoFolder: home}, dirs, slog.New(slog.DiscardHandler)))
	t.Cleanup(levels.Close) // before its folder goes
	own := ownLevels(t.Context(), levels)
	if len(own) != 1 || own[0].Name != "Strip" || own[0].Level != testkit.Must(levels.Load(t.Context(), "club")).Track.Ref {
		t.Fatalf("the levels are %+v", own)
	}

	// With none of them listed, the level of the week is one of the campaign's.
	store := testkit.Must(boards.Open(boards.Options{Folder: home, Levels: race.FromLibrary(levels)}))
	t.Cleanup(func() { _ = store.Close() })
	if week := testkit.Must(store.OwnLevels(t.Context(), 0, 1)).Week; week.Level.Version.IsZero() || week.Level.ID == "club" {
		t.Errorf("the level of the week is %+v", week)
	}
}
