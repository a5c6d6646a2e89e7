package app

import (
	"berm/assets/library"
	"berm/client/explain"
	"berm/client/levels"
	"berm/client/viewport/split"
	"berm/ui/hud"
	"berm/ui/paint"
)

// A loader reads a level. It runs in the background.
type loader func() (*library.Loaded, error)

func (a *app) levelCalled(id string) loader {
	from := a.levels.Collection()
	return func() (*library.Loaded, error) { return from.Library.Load(a.Context(), id) }
}

func alreadyRead(loaded *library.Loaded) loader {
	return func() (*library.Loaded, error) { return loaded, nil }
}

func loadEntry(entry library.Entry, err error) (*library.Loaded, error) {
	if err != nil {
		return nil, err
	}
	return entry.Load()
}

// prepare makes a course in the background.
func (a *app) prepare(load loader, then func(*levels.Prepared, error)) {
	from, look := a.levels.Collection(), levels.DrawOptions{
		XMotoArt: a.prefs.Video.XMotoArt,
		Viewport: a.UI.Canvas.Pixels(split.View(a.UI.Canvas.Bounds(), 0, len(a.seats.Input.Taken()))),
		Map:      a.UI.Canvas.Pixels(paint.Rect{W: hud.MapWidth, H: hud.MapHeight}).Size(),
	}
	a.Background(func() func() {
		loaded, err := load()
		if err != nil {
			return func() { then(nil, err) }
		}
		course := from.Prepare(loaded, look)
		return func() {
			if a.heard != from { // by now its theme has been read
				a.heard = from
				a.sound.SetTheme(from.Install, from.Theme())
			}
			then(course, nil)
		}
	})
}

// load makes a course while the player waits, and may give up.
func (a *app) load(load loader, then func(*levels.Prepared)) {
	waiting := a.Wait("Preparing the level")
	a.prepare(load, func(course *levels.Prepared, err error) {
		a.Replace(waiting, func() {
			if err != nil {
				a.Tell("This cannot be opened", explain.Error(err))
			} else {
				then(course)
			}
		})
	})
}
