// Package levels is the game's levels: it sorts them into packs, draws their
// previews, and makes one ready to ride.
package levels

import (
	"context"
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

	// Theme and Assets are made on first use, off the game's goroutine.
	Theme  func() *xmoto.Theme
	Assets func() *render.Assets
}

// Open starts to look for levels, and closes the collection when ctx ends. With an
// error, the collection lacks only what of X-Moto could not be read.
func Open(ctx context.Context, settings config.Levels, dirs config.Dirs) (*Collection, error) {
	sources, err := Sources(settings, dirs)
	install := sources.Install
	c := &Collection{Library: library.Open(sources), Install: install, Folder: sources.Folder}
	c.loadArtOnUse()
	context.AfterFunc(ctx, func() {
		c.Library.Close()
		install.Close()
	})
	return c, err
}

func (c *Collection) loadArtOnUse() {
	c.Theme = sync.OnceValue(func() *xmoto.Theme {
		theme, _ := c.Install.Theme(xmoto.DefaultTheme) // Berm's art stands in for a broken one
		return theme
	})
	c.Assets = sync.OnceValue(func() *render.Assets { return render.NewAssets(c.Install, c.Theme()) })
}
