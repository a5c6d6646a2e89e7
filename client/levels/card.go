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
		Metres: lvl.RouteLength(), Strawberries: lvl.Count(level.Strawberry), Wreckers: lvl.Count(level.Wrecker),
		Moving: slices.ContainsFunc(lvl.OwnBlocks(), func(b level.Block) bool { return b.Dynamic && b.Solid() }),
	}
	whole := render.NewMinimap(lvl, image.Pt(preview.X*2/5, preview.Y/4))
	facts.Outline = ebiten.NewImageFromImage(whole.Image)
	return facts
}
