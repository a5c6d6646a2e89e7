package levels

import (
	"image"
	"maps"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/library"
)

// maxPreviews is how many previews are kept: several screens full.
const maxPreviews = 150

// Previews draws pictures of levels, one at a time and only of those in sight.
// It belongs to the game's goroutine.
type Previews struct {
	Collection *Collection
	XMotoArt   bool
	// Background runs work on another goroutine, and then the function that work returns on the game's.
	Background func(work func() (then func()))

	pictures map[previewKey]*preview
	asked    int // counts calls, as a clock
	busy     bool
}

type previewKey struct {
	path   string // of a level, or empty for a rider
	livery int
	size   image.Point
}

type preview struct {
	picture *ebiten.Image // nil for a level that does not load
	used    int
}

// Of returns a level's preview, or nil while it is not ready. Ask in every frame.
func (p *Previews) Of(entry *library.Entry, size image.Point) *ebiten.Image {
	collection, options := p.Collection, DrawOptions{XMotoArt: p.XMotoArt}
	return p.picture(previewKey{path: entry.Path, size: size}, func() *image.RGBA {
		loaded, err := entry.Load()
		if err != nil { // picking the level will say why
			return nil
		}
		return collection.Assets().Preview(loaded.Track, options.Style(loaded), size)
	})
}

// OfRider is like Of, for a rider in a livery.
func (p *Previews) OfRider(livery int, size image.Point) *ebiten.Image {
	collection := p.Collection
	return p.picture(previewKey{livery: livery, size: size}, func() *image.RGBA { return collection.Assets().Portrait(livery, size) })
}

func (p *Previews) picture(key previewKey, draw func() *image.RGBA) *ebiten.Image {
	p.asked++
	if known := p.pictures[key]; known != nil {
		known.used = p.asked
		return known.picture
	}
	if !p.busy {
		p.busy = true
		p.Background(func() func() {
			picture := draw()
			if picture == nil {
				return func() { p.keep(key, nil) }
			}
			return func() { p.keep(key, ebiten.NewImageFromImage(picture)) }
		})
	}
	return nil
}

func (p *Previews) keep(key previewKey, picture *ebiten.Image) {
	if p.pictures == nil {
		p.pictures = map[previewKey]*preview{}
	}
	if len(p.pictures) >= maxPreviews {
		maps.DeleteFunc(p.pictures, func(_ previewKey, old *preview) bool { return p.asked-old.used > maxPreviews/2 })
	}
	p.pictures[key], p.busy = &preview{picture, p.asked}, false
}
