package app

import (
	"fmt"
	"io"
	"io/fs"

	"berm/assets/library"
	"berm/game/replay"
	"berm/ui/locale"
	"berm/ui/theme"
)

// openDropped plays a replay that was dropped on the window, or else rides the first of the levels.
func (a *App) openDropped(dropped fs.FS) {
	if !a.mayOpenFile() {
		return
	}
	if files, err := fs.ReadDir(dropped, "."); err == nil && len(files) == 1 && IsReplay(files[0].Name()) {
		a.watch(func() (*replay.Replay, error) { return readReplay(dropped, files[0].Name()) })
		return
	}
	collection := a.Levels.Collection()
	a.Ride(func() (*library.Loaded, error) {
		entries, err := collection.Library.AddAll(dropped)
		switch {
		case len(entries) > 0:
			return entries[0].Load() // the browser lists any that are broken
		case err == nil:
			err = locale.Errorf("only levels (.lvl) and replays (.rpl) can be dropped here")
		}
		return nil, err
	}, nil)
}

// mayOpenFile reports whether a level or a replay can be opened now, and tells the player if not.
func (a *App) mayOpenFile() bool {
	if game := a.Online; game != nil && (game.Game.Racer.Entered() || game.Overview() == nil) {
		a.Window.Notices.Add(a.Window.T("A file cannot be opened during a race, or while joining"), theme.Warn)
		return false
	}
	return true
}

func readReplay(dropped fs.FS, name string) (*replay.Replay, error) {
	file, err := dropped.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, replay.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	recorded, err := replay.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return recorded, nil
}
