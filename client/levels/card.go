package levels

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/render"
	"berm/game/level"
	"berm/ui/screen"
)

// cardFacts sums a level up for a card whose preview has a size.
func cardFacts(lvl *level.Level, preview image.Point) screen.LevelFacts {
	facts := screen.LevelFacts{
		Strawberries: lvl.Count(level.Strawberry), Wreckers: lvl.Count(level.Wrecker),
		Moving: slices.ContainsFunc(lvl.OwnBlocks(), func(b level.Block) bool { return b.Dynamic && b.Solid() }),
	}
	route := lvl.Route()
	for i, from := range route[:len(route)-1] {
		facts.Metres += route[i+1].Sub(from).Len()
	}
	whole := render.NewMinimap(lvl, image.Pt(preview.X*2/5, preview.Y/4))
	facts.Outline = ebiten.NewImageFromImage(whole.Image)
	return facts
}
