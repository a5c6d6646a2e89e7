// Package render draws the world into a viewport: a level in Berm's own art or in
// an X-Moto theme, its riders, and the dust that they throw up.
//
// The [Assets] last as long as the program, and make the [Scenery] of each level. A
// [Renderer] then draws one [Shot] of the scenery for each viewport and frame.
package render

import (
	"io/fs"
	"sync"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/assets/xmoto"
	"berm/client/render/backdrop"
	"berm/client/render/figure"
	"berm/client/render/gfx"
	"berm/client/render/particles"
	"berm/client/render/textures"
)

// Assets holds the art that all levels share. Nothing is drawn or read until a
// level needs it. It is safe for concurrent use.
type Assets struct {
	theme    *xmoto.Theme
	textures *textures.Cache
	lands    [art.Lands]func() backdrop.Land
	figures  []figure.Sprites
	specks   particles.Shapes

	strawberry, wrecker, medal, arrow, beam gfx.Sprite
	finishFlag                              []gfx.Sprite
	checkpoint, activeCheckpoint            []gfx.Sprite
}

// NewAssets returns assets that draw X-Moto's levels with a theme, whose files are
// in files. With an empty theme they have only Berm's own art.
func NewAssets(files fs.FS, theme *xmoto.Theme) *Assets {
	items := gfx.NewSprites([]sketch.Picture{art.Strawberry(), art.Wrecker(), art.Medal(), art.Arrow()})
	a := &Assets{
		theme: theme, textures: textures.NewCache(files, theme), specks: gfx.NewSprites(art.Specks()),
		strawberry: items[0], wrecker: items[1], medal: items[2], arrow: items[3], beam: gfx.NewSprite(art.Beam()),
		finishFlag: frames(art.FinishFlag()), checkpoint: frames(art.Checkpoint(false)), activeCheckpoint: frames(art.Checkpoint(true)),
	}
	for land := range art.Lands {
		a.lands[land] = sync.OnceValue(func() backdrop.Land { return backdrop.NewLand(land) })
	}
	for _, livery := range art.Liveries() {
		a.figures = append(a.figures, figure.NewSprites(livery))
	}
	return a
}

// frames returns the sprites of an animation. Each is drawn when it is first shown.
func frames(pictures []sketch.Picture) []gfx.Sprite {
	sprites := make([]gfx.Sprite, len(pictures))
	for i, p := range pictures {
		sprites[i] = gfx.NewSprite(p)
	}
	return sprites
}
