package app

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"berm/assets/library"
	"berm/config"
	"berm/game/replay"
	"berm/ui/theme"
)

func (a *app) saveScreenshot(picture *image.RGBA) {
	file := filepath.Join(a.dirs.Screenshots(), time.Now().Format("2006-01-02_150405.000")+".png")
	a.Background(func() func() {
		var data bytes.Buffer
		err := png.Encode(&data, picture)
		if err == nil {
			err = config.WriteFile(file, data.Bytes())
		}
		return func() {
			if a.Complain(err); err == nil {
				a.Log.Debug("screenshot", "file", file)
				a.Notices.Add("Saved "+file, theme.Good)
			}
		}
	})
}

// openDropped plays a replay that was dropped on the window, or else rides the first of the levels.
func (a *app) openDropped(dropped fs.FS) {
	if o := a.online; o != nil && (o.company.Racer.Entered() || !a.Has(o.hub)) {
		a.Notices.Add("A file cannot be opened during a race, or while joining", theme.Warn)
		return
	}
	if files, err := fs.ReadDir(dropped, "."); err == nil && len(files) == 1 && strings.EqualFold(path.Ext(files[0].Name()), ".rpl") {
		a.watch(func() (*replay.Replay, error) { return readDropped(dropped, files[0].Name()) })
		return
	}
	from := a.levels.Collection()
	a.ride(func() (*library.Loaded, error) {
		entries, err := from.Library.AddAll(dropped)
		switch {
		case len(entries) > 0:
			return entries[0].Load() // the browser lists any that are broken
		case err == nil:
			err = errors.New("only levels (.lvl) and replays (.rpl) can be dropped here")
		}
		return nil, err
	}, nil)
}

func readDropped(dropped fs.FS, name string) (*replay.Replay, error) {
	file, err := dropped.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, replay.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	run, err := replay.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return run, nil
}
