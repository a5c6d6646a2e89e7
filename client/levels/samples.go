package levels

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Named is like [Previews.Of] for any other picture, which draw makes in the background. Draw may return nil.
func (p *Previews) Named(name string, size image.Point, draw func() *image.RGBA) *ebiten.Image {
	// No level's path has this character.
	return p.get(previewKey{path: "\x00" + name, size: size}, func() (made preview) {
		if picture := draw(); picture != nil {
			made.picture = ebiten.NewImageFromImage(picture)
		}
		return made
	}).picture
}
