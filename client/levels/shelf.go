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

// Collection is the levels of one choice of folders. It is safe for concurrent use.
type Collection struct {
	Library *library.Library
	Install *xmoto.Install
	Folder  string // of the user's own levels

	// Theme and Kit are made on first use, off the game's goroutine.
	Theme  func() *xmoto.Theme
	Assets func() *render.Assets
}

// Open starts to look for levels, and closes the shelf when ctx ends. With an
// error, the shelf lacks only what of X-Moto could not be read.
func Open(ctx context.Context, settings config.Levels, dirs config.Dirs) (*Collection, error) {
	install, err := xmoto.Find(settings.XMotoFolder)
	s := &Collection{Install: install, Folder: cmp.Or(settings.OwnFolder, dirs.Levels())}
	s.Library = library.Open(library.Sources{Install: install, Folder: s.Folder, Index: dirs.LevelIndex()})
	s.Theme = sync.OnceValue(func() *xmoto.Theme {
		theme, _ := install.Theme(xmoto.DefaultTheme) // Berm's art stands in for a broken one
		return theme
	})
	s.Assets = sync.OnceValue(func() *render.Assets { return render.NewAssets(install, s.Theme()) })
	context.AfterFunc(ctx, func() {
		s.Library.Close()
		install.Close()
	})
	return s, err
}

// Prepared is a level that is ready to ride and to draw.
type Prepared struct {
	Loaded  *library.Loaded
	Scenery *render.Scenery
	Map     render.Minimap
}

// DrawOptions is how a level is to be drawn.
type DrawOptions struct {
	XMotoArt bool
	Viewport image.Rectangle // that it will first be seen in
	Map      image.Point     // the room for its minimap, in pixels
}

func (l DrawOptions) style(entry *library.Entry) render.Style {
	if l.XMotoArt && entry.Origin != library.Builtin {
		return render.Themed
	}
	return render.Own
}

// Prepare prepares a level.
func (s *Collection) Prepare(loaded *library.Loaded, look DrawOptions) *Prepared {
	c := &Prepared{Loaded: loaded}
	var jobs sync.WaitGroup
	jobs.Go(func() { c.Map = render.NewMinimap(loaded.Track.Level, look.Map) })
	c.Scenery = s.Assets().NewScenery(loaded.Track.Level, look.style(&loaded.Entry))
	c.Scenery.Prepare(look.Viewport)
	jobs.Wait()
	return c
}
