package activity

import (
	"berm/assets/library"
	"berm/client/explain"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/seats"
	"berm/client/sound"
	"berm/client/viewport/split"
	"berm/client/window"
	"berm/ui/hud"
	"berm/ui/paint"
)

// A Source reads a level. It is called in the background.
type Source func() (*library.Loaded, error)

// AlreadyRead returns the source of a level that is in memory.
func AlreadyRead(loaded *library.Loaded) Source {
	return func() (*library.Loaded, error) { return loaded, nil }
}

// Loader gets levels ready to be ridden, drawn and heard, without holding up a frame.
type Loader struct {
	Window *window.Window
	Prefs  *prefs.Store
	Seats  *seats.Seating
	Levels *levels.Manager
	Sound  *sound.System

	soundsFrom *levels.Collection // the one whose X-Moto theme is played
}

// ByID returns the source of an installed level.
func (l *Loader) ByID(id string) Source {
	collection := l.Levels.Collection()
	return func() (*library.Loaded, error) { return collection.Library.Load(l.Window.Context(), id) }
}

// Prepare reads and prepares a level in the background, and calls done at the start of a later frame.
func (l *Loader) Prepare(source Source, done func(*levels.Prepared, error)) {
	collection, ui := l.Levels.Collection(), l.Window.UI
	options := levels.DrawOptions{
		XMotoArt: l.Prefs.Video.XMotoArt,
		Viewport: ui.Canvas.Pixels(split.View(ui.Canvas.Bounds(), 0, len(l.Seats.Input.Taken()))),
		Map:      ui.Canvas.Pixels(paint.Rect{W: hud.MapWidth, H: hud.MapHeight}).Size(),
	}
	l.Window.Background(func() func() {
		loaded, err := source()
		if err != nil {
			return func() { done(nil, err) }
		}
		prepared := collection.Prepare(loaded, options)
		return func() {
			if l.soundsFrom != collection { // preparing has read its theme, so this does not wait for the disk
				l.soundsFrom = collection
				l.Sound.SetTheme(collection.Install, collection.Theme())
			}
			done(prepared, nil)
		}
	})
}

// Load prepares a level while the player waits. If that fails it says why, and if the player gives up, ready is never called.
func (l *Loader) Load(source Source, ready func(*levels.Prepared)) {
	waiting := l.Window.Wait(l.Window.T("Preparing the level"))
	l.Prepare(source, func(prepared *levels.Prepared, err error) {
		l.Window.Replace(waiting, func() {
			if err != nil {
				l.Window.Tell(l.Window.T("This cannot be opened"), explain.Error(l.Window.Translator, err))
				return
			}
			ready(prepared)
		})
	})
}
