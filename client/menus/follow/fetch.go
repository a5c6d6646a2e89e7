package follow

import (
	"berm/assets/library"
	"berm/client/explain"
	"berm/client/window"
	"berm/game/level"
	"berm/netcode/session"
	"berm/ui/screen"
)

// fetch shows how far the download of a level has got, and then calls a function with the level.
func (f *Follower) fetch(ref level.Ref, download *session.Download, then func(*library.Loaded)) {
	dialog := f.Window.Dialog("fetching", func() screen.Dialog {
		progress := download.Progress()
		busy := screen.Busy{
			Text:     f.Window.T("%s: %d of %d KB", ref.ID, progress.Got>>10, progress.Size>>10),
			Fraction: float64(progress.Got) / float64(max(progress.Size, 1)),
		}
		return screen.Dialog{Title: f.Window.T("Fetching the level"), Rows: []screen.Row{busy, f.Window.CancelButton()}}
	})
	dialog.Closed = download.Cancel
	dialog.Update = func() {
		if progress := download.Progress(); progress.Done {
			dialog.Update = nil
			f.store(dialog, ref, progress, then)
		}
	}
}

// store keeps a level that has arrived, and replaces its dialog with what follows, or with the reason why nothing does.
func (f *Follower) store(dialog *window.Screen, ref level.Ref, ended session.Progress, then func(*library.Loaded)) {
	w, collection := f.Window, f.Levels.Collection()
	w.Background(func() func() {
		var loaded *library.Loaded
		err := ended.Err
		if err == nil {
			loaded, err = collection.Library.Keep(ref, ended.File)
		}
		return func() {
			w.Replace(dialog, func() {
				if err != nil {
					w.Tell(w.T("You do not have their level"), w.T("It is called %s. %s", ref.ID, explain.Error(w.Translator, err)))
					return
				}
				then(loaded)
			})
		}
	})
}
