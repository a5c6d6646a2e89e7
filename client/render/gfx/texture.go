package gfx

import (
	"image"
	"math"
	"sync"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

const (
	// MaxTextureSide is the most pixels that a texture has along a side.
	MaxTextureSide = 2040
	// A size is chosen that has about one texel a pixel, and never more than this many.
	maxTexelsPerPixel = 1.45
	sizeCount         = 20
)

// Texture is an image at a series of sizes, each made when it is first needed.
// It is safe for concurrent use.
type Texture struct {
	wrap   sketch.Wrap
	width  int         // of the largest size
	step   float64     // the logarithm of the ratio between two sizes
	parts  []geom.Rect // that sprites show, as their UV
	render func(size int) *image.RGBA
	sizes  [sizeCount]sheet
}

// sheet is one size of a texture.
type sheet struct {
	once           sync.Once
	ordered, ready atomic.Bool
	pixels         *image.RGBA           // with a border of one texel, so that filtering needs no bounds
	outlines       []outline             // of the texture's parts
	double         atomic.Pointer[sheet] // the same enlarged, once that is ready
	doubleOrdered  atomic.Bool
	gpu            *ebiten.Image // made and used only by the goroutine that draws on screen
}

// FromPicture returns a texture that draws a vector picture afresh at each size.
func FromPicture(p sketch.Picture) *Texture {
	const finest = 400 // texels a metre, which is more than a 4K screen shows
	size := p.Bounds.Size()
	size = size.Scale(min(finest, MaxTextureSide/max(size.X, size.Y)))
	t := &Texture{parts: []geom.Rect{wholeUV()}, wrap: p.Wrap, width: int(size.X), step: math.Ln2 / 2}
	t.render = func(i int) *image.RGBA {
		s := size.Scale(math.Exp(-t.step * float64(i)))
		return p.Render(max(int(s.X), 1), max(int(s.Y), 1))
	}
	return t
}

// FromImage returns a texture that halves img for each smaller size.
func FromImage(img *image.RGBA, wrap sketch.Wrap) *Texture {
	t := &Texture{parts: []geom.Rect{wholeUV()}, wrap: wrap, width: img.Rect.Dx(), step: math.Ln2}
	t.render = func(i int) *image.RGBA {
		if i == 0 {
			return img
		}
		larger := t.size(i - 1).pixels
		return halve(larger.SubImage(larger.Rect.Inset(1)).(*image.RGBA))
	}
	t.size(0)
	img = nil // the first size is a copy
	return t
}

// Prepare makes the size that suits a width on screen, so that drawing need not stop for it.
func (t *Texture) Prepare(pixels float64) { t.at(pixels) }

func (t *Texture) at(pixels float64) *sheet { return t.size(t.index(pixels)) }

// index returns which size suits a width on screen.
func (t *Texture) index(pixels float64) int {
	i := math.Ceil(math.Log(float64(t.width)/(pixels*maxTexelsPerPixel)) / t.step)
	if !(i > 0) {
		return 0
	}
	return int(min(i, sizeCount-1))
}

// nearest is like at, but waits only if no size near the right one is ready.
func (t *Texture) nearest(pixels float64) *sheet {
	wanted := t.index(pixels)
	for _, i := range [...]int{wanted, wanted - 1, wanted + 1, wanted - 2, wanted + 2} {
		if i < 0 || i >= sizeCount || !t.sizes[i].ready.Load() {
			continue
		}
		if i != wanted && !t.sizes[wanted].ordered.Swap(true) {
			go t.size(wanted)
		}
		return &t.sizes[i]
	}
	return t.size(wanted)
}

func (t *Texture) size(i int) *sheet {
	s := &t.sizes[i]
	s.once.Do(func() {
		s.pixels = bordered(t.render(i), t.wrap)
		for _, part := range t.parts {
			s.outlines = append(s.outlines, trace(s.pixels, part))
		}
		s.ready.Store(true)
	})
	return s
}

// texels returns the width and height of s without its border.
func (s *sheet) texels() (width, height float32) {
	return float32(s.pixels.Rect.Dx() - 2), float32(s.pixels.Rect.Dy() - 2)
}

// bordered surrounds an image with its opposite side where it wraps, and its own where not.
func bordered(img *image.RGBA, wrap sketch.Wrap) *image.RGBA {
	inside := func(i, n int, wraps bool) int {
		if wraps {
			return (i + n) % n
		}
		return min(max(i, 0), n-1)
	}
	w, h := img.Rect.Dx(), img.Rect.Dy()
	out := image.NewRGBA(image.Rect(0, 0, w+2, h+2))
	for y := range h + 2 {
		from, to := img.Pix[inside(y-1, h, wrap.Y)*img.Stride:], out.Pix[y*out.Stride:]
		copy(to[:4], from[4*inside(-1, w, wrap.X):])
		copy(to[4:], from[:4*w])
		copy(to[4*w+4:4*w+8], from[4*inside(w, w, wrap.X):])
	}
	return out
}

func halve(img *image.RGBA) *image.RGBA {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	out := image.NewRGBA(image.Rect(0, 0, max(w/2, 1), max(h/2, 1)))
	right := 4 * min(w-1, 1)
	for y := range out.Rect.Dy() {
		upper, lower := img.Pix[2*y*img.Stride:], img.Pix[min(2*y+1, h-1)*img.Stride:]
		row := out.Pix[y*out.Stride : (y+1)*out.Stride]
		for i := range row {
			j := i + i&^3
			row[i] = byte((int(upper[j]) + int(upper[j+right]) + int(lower[j]) + int(lower[j+right]) + 2) / 4)
		}
	}
	return out
}

// Sprite is a part of a texture with a place and size in metres.
type Sprite struct {
	Texture *Texture
	Bounds  geom.Rect
	// UV is the part, from the texture's top left (0, 0) to its bottom right (1, 1).
	UV geom.Rect

	part int // of the texture's
}

// wholeUV returns all of a texture. It stays off 0 and 1, where rounding could fetch the opposite side.
func wholeUV() geom.Rect { return geom.Rect{Max: geom.V(1, 1)}.Grow(-1e-4) }

// Whole returns the sprite that stretches all of a texture over bounds.
func Whole(t *Texture, bounds geom.Rect) Sprite {
	return Sprite{Texture: t, Bounds: bounds, UV: wholeUV()}
}

// NewSprite returns a picture as a sprite.
func NewSprite(p sketch.Picture) Sprite { return Whole(FromPicture(p), p.Bounds) }

// NewSprites returns pictures as sprites that share one texture, and so one batch.
func NewSprites(pictures []sketch.Picture) []Sprite {
	all, cells := sketch.Sheet(pictures)
	texture, size := FromPicture(all), all.Bounds.Size()
	sprites := make([]Sprite, len(cells))
	texture.parts = make([]geom.Rect, len(cells))
	for i, cell := range cells {
		sprites[i] = Sprite{Texture: texture, Bounds: pictures[i].Bounds, part: i, UV: geom.Rect{
			Min: geom.V(cell.Min.X/size.X, 1-cell.Max.Y/size.Y),
			Max: geom.V(cell.Max.X/size.X, 1-cell.Min.Y/size.Y),
		}}
		texture.parts[i] = sprites[i].UV
	}
	return sprites
}

// Prepare makes the size of the texture that suits a number of pixels a metre.
func (s *Sprite) Prepare(scale float64) { s.Texture.Prepare(scale * s.span()) }

// span returns the width in metres that the whole texture would have.
func (s *Sprite) span() float64 { return math.Abs(s.Bounds.Size().X / s.UV.Size().X) }
