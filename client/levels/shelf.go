// Package levels is the game's levels: it sorts them into packs, draws their
// previews, and makes one ready to ride.
package levels

import (
	"cmp"
	"context"
	"image"
	"sync"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/client/render"
	"berm/config"
)

// Shelf is the levels of one choice of folders. It is safe for concurrent use.
type Shelf struct {
	*library.Library
	Install *xmoto.Install
	Folder  string // of the user's own levels

	// Theme and Kit are made on first use, off the game's goroutine.
	Theme func() *xmoto.Theme
	Kit   func() *render.Kit
}

// Open starts to look for levels, and closes the shelf when ctx ends. With an
// error, the shelf lacks only what of X-Moto could not be read.
func Open(ctx context.Context, settings config.Levels, dirs config.Dirs) (*Shelf, error) {
	install, err := xmoto.Find(settings.XMotoFolder)
	s := &Shelf{Install: install, Folder: cmp.Or(settings.OwnFolder, dirs.Levels())}
	s.Library = library.Open(library.Sources{Install: install, Folder: s.Folder, Index: dirs.LevelIndex()})
	s.Theme = sync.OnceValue(func() *xmoto.Theme {
		theme, _ := install.Theme(xmoto.DefaultTheme) // Berm's art stands in for a broken one
		return theme
	})
	s.Kit = sync.OnceValue(func() *render.Kit { return render.NewKit(install, s.Theme()) })
	context.AfterFunc(ctx, func() {
		s.Close()
		install.Close()
	})
	return s, err
}

// Course is a level that is ready to ride and to draw.
type Course struct {
	*library.Loaded
	Stage *render.Stage
	Map   render.Minimap
}

// Look is how a level is to be drawn.
type Look struct {
	XMotoArt bool
	Viewport image.Rectangle // that it will first be seen in
	Map      image.Point     // the room for its minimap, in pixels
}

func (l Look) style(entry *library.Entry) render.Style {
	if l.XMotoArt && entry.Origin != library.Builtin {
		return render.Themed
	}
	return render.Own
}

// Course prepares a level.
func (s *Shelf) Course(loaded *library.Loaded, look Look) *Course {
	c := &Course{Loaded: loaded}
	var jobs sync.WaitGroup
	jobs.Go(func() { c.Map = render.NewMinimap(loaded.Track.Level, look.Map) })
	c.Stage = s.Kit().Stage(loaded.Track.Level, look.style(&loaded.Entry))
	c.Stage.Prepare(look.Viewport)
	jobs.Wait()
	return c
}
