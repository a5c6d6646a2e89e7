// Package paint records smooth shapes, pictures and text, and draws them later.
//
// Recording needs no display, so screens can be tested without one, and a
// recording that equals the one on screen need not be drawn again.
package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Colour is a colour with straight alpha.
type Colour = color.NRGBA

// Faded returns c with its alpha multiplied by opacity.
func Faded(c Colour, opacity float64) Colour {
	c.A = uint8(float64(c.A) * min(max(opacity, 0), 1))
	return c
}

// Canvas is one frame's recording. All coordinates are in interface units.
type Canvas struct {
	fonts  *fonts
	scale  float64 // pixels to a unit
	bounds Rect
	clip   Rect

	overflows []Overflow

	now, shown recording
	outline    []Point // scratch
	flat       bool
	lastText   []step  // held back by Flat
	sealed     int     // steps before this one take no more triangles
	caches     []cache // as now.cached
	plain      *ebiten.Shader
}

type recording struct {
	steps    []step
	vertices []ebiten.Vertex
	indices  []uint32
	cached   []span // of steps
}

// step draws either a run of triangles or a line of text.
type step struct {
	clip image.Rectangle

	vertices, indices span
	picture           *ebiten.Image // nil for plain colour

	line   *shaped
	origin image.Point
	colour Colour
}

type span struct{ from, to int }

// NewCanvas returns an empty canvas.
func NewCanvas() (*Canvas, error) {
	plain, err := ebiten.NewShader([]byte(plainShader))
	return &Canvas{fonts: newFonts(), plain: plain}, err
}

// Begin starts a new recording for a screen of the given size in pixels.
func (c *Canvas) Begin(pixels image.Point, scale float64) {
	if c.fonts.system.update() || scale != c.scale {
		c.fonts.forget()
	}
	c.overflows = c.overflows[:0]
	c.scale = scale
	c.bounds = Rect{W: float64(pixels.X) / scale, H: float64(pixels.Y) / scale}
	c.clip = c.bounds
	c.now = recording{c.now.steps[:0], c.now.vertices[:0], c.now.indices[:0], c.now.cached[:0]}
	c.sealed = 0
}

// Bounds returns the whole screen.
func (c *Canvas) Bounds() Rect { return c.bounds }

// Pixels returns the pixels that r covers.
func (c *Canvas) Pixels(r Rect) image.Rectangle {
	return image.Rectangle{Min: c.pixel(r.At(0, 0)), Max: c.pixel(r.At(1, 1))}
}

// Units converts a position in pixels.
func (c *Canvas) Units(x, y float64) Point { return Point{x / c.scale, y / c.scale} }

func (c *Canvas) pixel(p Point) image.Point {
	return image.Pt(int(math.Round(p.X*c.scale)), int(math.Round(p.Y*c.scale)))
}

// Clipped confines to r what draw records.
func (c *Canvas) Clipped(r Rect, draw func()) {
	outer := c.clip
	c.clip = r.Intersect(outer)
	draw()
	c.clip = outer
}

// Changed reports whether the recording differs from the one last drawn.
func (c *Canvas) Changed() bool {
	return !slices.Equal(c.now.steps, c.shown.steps) || !slices.Equal(c.now.vertices, c.shown.vertices)
}

// Flat records what draw does with all its text over all its shapes, so that
// each kind is drawn in one go. It is for things that do not overlap.
func (c *Canvas) Flat(draw func()) {
	c.flat = true
	draw()
	c.now.steps = append(c.now.steps, c.lastText...)
	c.flat, c.lastText = false, c.lastText[:0]
}

func (c *Canvas) addText(s step) {
	if c.flat {
		c.lastText = append(c.lastText, s)
	} else {
		c.now.steps = append(c.now.steps, s)
	}
}

// mesh returns the step that new triangles of this picture belong to, and the
// index that the next vertex will have in it.
func (c *Canvas) mesh(picture *ebiten.Image) (*step, uint32) {
	clip, last := c.Pixels(c.clip), len(c.now.steps)-1
	if last < c.sealed || c.now.steps[last].line != nil || c.now.steps[last].picture != picture || c.now.steps[last].clip != clip {
		vertices, indices := len(c.now.vertices), len(c.now.indices)
		c.now.steps = append(c.now.steps, step{
			clip: clip, picture: picture, vertices: span{vertices, vertices}, indices: span{indices, indices},
		})
		last++
	}
	s := &c.now.steps[last]
	return s, uint32(s.vertices.to - s.vertices.from)
}

// addVertex takes a position in pixels.
func (c *Canvas) addVertex(s *step, at Point, source image.Point, colour Colour) {
	alpha := float32(colour.A) / 255
	scale := alpha / 255 // shaders take colours that are multiplied by their alpha
	c.now.vertices = append(c.now.vertices, ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(source.X), SrcY: float32(source.Y),
		ColorR: float32(colour.R) * scale, ColorG: float32(colour.G) * scale, ColorB: float32(colour.B) * scale, ColorA: alpha,
	})
	s.vertices.to++
}

func (c *Canvas) addTriangles(s *step, indices ...uint32) {
	c.now.indices = append(c.now.indices, indices...)
	s.indices.to += len(indices)
}
