package levels

import (
	"image"
	"maps"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/library"
	"berm/ui/screen"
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
	// A level and a rider may be drawn at once, so that riders, who are quick, do not wait for levels.
	busyWithLevel, busyWithRider bool
}

type previewKey struct {
	path   string // of a level, or empty for a rider
	livery int
	cheers bool
	size   image.Point
}

type preview struct {
	picture *ebiten.Image // nil for a level that does not load
	facts   screen.LevelFacts
	used    int
}

// Of returns a level's preview, or nil while it is not ready. Ask in every frame.
func (p *Previews) Of(entry *library.Entry, size image.Point) *ebiten.Image {
	return p.ofLevel(entry, size).picture
}

// Facts returns what goes with a level's preview of a size. It is empty while that is not ready.
func (p *Previews) Facts(entry *library.Entry, size image.Point) screen.LevelFacts {
	return p.ofLevel(entry, size).facts
}

func (p *Previews) ofLevel(entry *library.Entry, size image.Point) preview {
	collection, options := p.Collection, DrawOptions{XMotoArt: p.XMotoArt}
	return p.get(previewKey{path: entry.Path, size: size}, func() (made preview) {
		loaded, err := entry.Load()
		if err != nil { // picking the level will say why
			return made
		}
		made.picture = ebiten.NewImageFromImage(collection.Assets().Preview(loaded.Track, options.Style(loaded), size))
		made.facts = cardFacts(loaded.Track.Level, size)
		return made
	})
}

// OfRider is like Of, for a rider in a livery.
func (p *Previews) OfRider(livery int, size image.Point) *ebiten.Image {
	return p.ofRider(previewKey{livery: livery, size: size})
}

// OfWinner is like OfRider, for one who cheers.
func (p *Previews) OfWinner(livery int, size image.Point) *ebiten.Image {
	return p.ofRider(previewKey{livery: livery, cheers: true, size: size})
}

func (p *Previews) ofRider(key previewKey) *ebiten.Image {
	collection := p.Collection
	return p.get(key, func() preview {
		return preview{picture: ebiten.NewImageFromImage(collection.Assets().Portrait(key.livery, key.cheers, key.size))}
	}).picture
}

// get returns a preview that is ready, and otherwise has it drawn in the background unless another of its kind is being drawn.
func (p *Previews) get(key previewKey, draw func() preview) preview {
	p.asked++
	if known := p.pictures[key]; known != nil {
		known.used = p.asked
		return *known
	}
	busy := &p.busyWithLevel
	if key.path == "" {
		busy = &p.busyWithRider
	}
	if !*busy {
		*busy = true
		p.Background(func() func() {
			made := draw()
			return func() {
				*busy = false
				p.keep(key, made)
			}
		})
	}
	return preview{}
}

func (p *Previews) keep(key previewKey, made preview) {
	if p.pictures == nil {
		p.pictures = map[previewKey]*preview{}
	}
	if len(p.pictures) >= maxPreviews {
		// A card asks twice in a frame, so this keeps those that are in sight.
		maps.DeleteFunc(p.pictures, func(_ previewKey, old *preview) bool { return p.asked-old.used > maxPreviews })
	}
	made.used = p.asked
	p.pictures[key] = &made
}
