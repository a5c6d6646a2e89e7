// Package textures turns the names in a level into textures and sprites: those of an
// X-Moto installation where it has them, and Berm's own art for all the rest.
package textures

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // themes hold JPEG
	_ "image/png"  // and PNG files
	"io"
	"io/fs"
	"sync"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/assets/xmoto"
	"berm/client/render/gfx"
)

const (
	// MaxImageBytes is the largest image file that is read.
	MaxImageBytes = 16 << 20
	// maxCached is how many textures are kept for later levels. Past it the cache
	// starts afresh; what a level is using lives on with that level.
	maxCached = 256
)

// Cache makes textures and shares them between levels. It is safe for concurrent use.
type Cache struct {
	files fs.FS
	theme *xmoto.Theme

	mu       sync.Mutex
	pictures map[key]func() picture
}

// key names a texture: a file in one of its uses, or a piece of art in a land.
type key struct {
	use  use
	name string
	land art.Land
}

type use uint8

const (
	asGround use = iota
	asEdge
	asCutout
	asBlended
	ownGround
	ownHazyGround
	ownEdge
	ownHazyEdge
	ownProp
)

// picture is a texture and what was learnt in making it. The texture is nil if that failed.
type picture struct {
	texture *gfx.Texture
	width   int
	opaque  bool
}

// NewCache returns a cache that reads a theme's images from files. With an
// empty theme, everything is Berm's own art.
func NewCache(files fs.FS, theme *xmoto.Theme) *Cache {
	return &Cache{files: files, theme: theme, pictures: map[key]func() picture{}}
}

func (c *Cache) cached(k key, create func() picture) picture {
	c.mu.Lock()
	get, ok := c.pictures[k]
	if !ok {
		if len(c.pictures) >= maxCached {
			clear(c.pictures)
		}
		get = sync.OnceValue(create)
		c.pictures[k] = get
	}
	c.mu.Unlock()
	return get()
}

func (c *Cache) drawn(k key, p sketch.Picture) *gfx.Texture {
	return c.cached(k, func() picture { return picture{texture: gfx.FromPicture(p)} }).texture
}

// file returns an image of the theme. One that cannot be read has no texture,
// and Berm's art stands in for it: themes list files that were never shipped.
func (c *Cache) file(name string, as use) picture {
	return c.cached(key{use: as, name: name}, func() picture {
		img, err := c.decode(name)
		if err != nil {
			return picture{}
		}
		if as == asCutout {
			cutOut(img)
		}
		wrap := sketch.Wrap{X: as == asGround || as == asEdge, Y: as == asGround}
		return picture{gfx.FromImage(img, wrap), img.Rect.Dx(), img.Opaque()}
	})
}

func (c *Cache) decode(name string) (*image.RGBA, error) {
	file, err := c.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxImageBytes))
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > gfx.MaxTextureSide {
		return nil, fmt.Errorf("%s is %d by %d pixels", name, size.Width, size.Height)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(img, img.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return img, nil
}

// cutOut clears the pixels that are less than half opaque, which X-Moto does not draw.
func cutOut(img *image.RGBA) {
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i+3] < 128 {
			clear(img.Pix[i : i+4])
		}
	}
}
