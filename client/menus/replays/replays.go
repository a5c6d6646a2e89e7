// Package replays is the screen that lists replays.
package replays

import (
	"path/filepath"

	"berm/client/explain"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/window"
	"berm/game/world"
	"berm/ui/screen"
	"berm/ui/widget"
)

// Open opens a list of the recorded runs, and X-Moto's. Pick is given the file of one.
func Open(w *window.Window, archive records.Archive, levels *levels.Manager, pick func(path string)) {
	var list widget.List
	var entries []records.Entry
	scanning, xmoto := true, levels.Collection().Install.User
	w.Background(func() func() {
		found := archive.List(xmoto)
		return func() {
			entries, scanning = found, false
			w.Log.Debug("replays listed", "count", len(found))
		}
	})
	w.Push(&window.Screen{Name: "replays", Draw: func(c *widget.Context) {
		screen.Replays{
			List: &list, Count: len(entries), Scanning: scanning, Back: w.Pop,
			Replay: func(i int) screen.Replay { return replayRow(&entries[i], levels) },
			Pick:   func(i int) { pick(entries[i].Path) },
		}.Draw(c)
	}})
}

func replayRow(e *records.Entry, levels *levels.Manager) screen.Replay {
	row := screen.Replay{Level: levels.Index.Name(e.Level), Player: e.Player, File: filepath.Base(e.Path), Date: e.Modified}
	if e.Finished {
		row.Time = world.Duration(e.Time)
	}
	if entry := levels.Index.Entry(e.Level); entry != nil && !e.Version.IsZero() {
		present, known := levels.Ref(entry)
		row.OtherVersion = known && present.Version != e.Version
	}
	if e.Err != nil {
		row.Problem = explain.Phrase(e.Err)
	}
	return row
}
