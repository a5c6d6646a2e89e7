package paint

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// steadyFrames is how often a part must have been drawn unchanged before its picture is kept. One that keeps changing pays for none.
const steadyFrames = 10

// Cached records what draw does as a part whose picture is kept while it stays the same. It is for small things of many shapes
// and letters that lie over a moving scene: without a graphics card, one rectangle costs a fraction of their triangles.
// It must not be nested, nor called within Flat.
func (c *Canvas) Cached(draw func()) {
	from := len(c.now.steps)
	c.sealed = from
	draw()
	c.sealed = len(c.now.steps)
	if c.sealed > from {
		c.now.cached = append(c.now.cached, span{from, c.sealed})
	}
}

// cache is what is known of one cached part of the recording.
type cache struct {
	steps    []step // with their vertices counted from the part's first
	vertices []ebiten.Vertex
	frames   int           // in which it has been drawn unchanged
	picture  *ebiten.Image // nil until it is steady; its bounds are its place on the screen
}

// drawCached draws some steps of a recording.
func (c *Canvas) drawCached(dst Surface, kept *cache, steps []step) {
	if !kept.holds(steps, c.now.vertices) {
		kept.start(steps, c.now.vertices)
	}
	kept.frames++
	if kept.frames == steadyFrames {
		if bounds := kept.bounds(); !bounds.Empty() {
			kept.picture = ebiten.NewImageWithOptions(bounds, nil)
			c.drawSteps(Surface{Image: kept.picture}, steps)
		}
	}
	if kept.picture == nil {
		c.drawSteps(dst, steps)
		return
	}
	var options ebiten.DrawImageOptions
	corner := kept.picture.Bounds().Min
	options.GeoM.Translate(float64(corner.X), float64(corner.Y))
	dst.Image.DrawImage(kept.picture, &options)
}

// holds reports whether some steps draw what the cache has. They may lie elsewhere in the recording.
func (k *cache) holds(steps []step, vertices []ebiten.Vertex) bool {
	return slices.EqualFunc(k.steps, steps, func(kept, s step) bool {
		same := slices.Equal(k.vertices[kept.vertices.from:kept.vertices.to], vertices[s.vertices.from:s.vertices.to])
		s.vertices, s.indices = kept.vertices, kept.indices
		return same && s == kept
	})
}

func (k *cache) start(steps []step, vertices []ebiten.Vertex) {
	if k.picture != nil {
		k.picture.Deallocate()
	}
	*k = cache{steps: k.steps[:0], vertices: k.vertices[:0]}
	for _, s := range steps {
		from := len(k.vertices)
		k.vertices = append(k.vertices, vertices[s.vertices.from:s.vertices.to]...)
		s.vertices = span{from, len(k.vertices)}
		k.steps = append(k.steps, s)
	}
}

// bounds returns the pixels that the steps may touch. Their text must have been drawn before.
func (k *cache) bounds() (all image.Rectangle) {
	for _, s := range k.steps {
		var touched image.Rectangle
		for _, v := range k.vertices[s.vertices.from:s.vertices.to] {
			touched = touched.Union(image.Rect(int(v.DstX), int(v.DstY), int(v.DstX)+1, int(v.DstY)+1))
		}
		if s.line != nil {
			for _, g := range s.line.glyphs {
				touched = touched.Union(image.Rectangle{Max: g.image.Bounds().Size()}.Add(s.origin).Add(g.at))
			}
		}
		all = all.Union(touched.Intersect(s.clip))
	}
	return all
}
