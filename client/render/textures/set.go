package textures

import (
	"hash/crc32"
	"runtime"

	"golang.org/x/sync/errgroup"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/assets/xmoto"
	"berm/client/render/gfx"
	"berm/game/level"
)

// maxOwnGrounds is how many patterns are drawn for one level. Further names get a plain colour.
const maxOwnGrounds = 48

// Set finds the textures and sprites that one level names. It is for one goroutine at a time.
type Set struct {
	Land art.Land
	// Themed is set if the level is drawn as X-Moto draws it, and not in Berm's manner.
	Themed bool
	// Light tints what stands in the level.
	Light sketch.Color

	cache    *Cache
	theme    *xmoto.Theme
	grounds  map[key]*Ground
	edges    map[key]*Edge
	sprites  map[string]*Sprite
	patterns int
}

// ForLevel returns the textures of a level. With own set, the theme is not used.
func (c *Cache) ForLevel(lvl *level.Level, own bool) *Set {
	s := &Set{
		Land: landOf(lvl, own), Themed: !own && len(c.theme.Textures) > 0, Light: sketch.White(),
		cache: c, theme: c.theme,
		grounds: map[key]*Ground{}, edges: map[key]*Edge{}, sprites: map[string]*Sprite{},
	}
	if s.Themed {
		c.preload(lvl)
	} else {
		s.theme, s.Light = new(xmoto.Theme), s.Land.Palette().Light
	}
	return s
}

// landOf picks a land by the sky, then by the ground. Half of X-Moto's levels
// say nothing with either, and these are split by their id for variety.
func landOf(lvl *level.Level, own bool) art.Land {
	if land, ok := art.LandOfSky(lvl.Sky.Texture); ok || own {
		return land
	}
	counts, commonest := map[string]int{}, ""
	for _, b := range lvl.OwnBlocks() {
		if b.Solid() {
			counts[b.Texture] += len(b.Vertices)
			if counts[b.Texture] > counts[commonest] {
				commonest = b.Texture
			}
		}
	}
	if land, ok := art.LandOfGround(commonest); ok {
		return land
	}
	return []art.Land{art.Meadow, art.Meadow, art.Autumn}[crc32.ChecksumIEEE([]byte(lvl.ID))%3]
}

// preload decodes a level's images on all processors.
func (c *Cache) preload(lvl *level.Level) {
	wanted := map[key]bool{}
	frames := func(s xmoto.Sprite, as use) {
		for _, frame := range s.Frames {
			wanted[key{use: as, name: frame.File}] = true
		}
	}
	frames(c.theme.Textures[lvl.Sky.Texture], asGround)
	for i := range lvl.Blocks {
		frames(c.theme.Textures[lvl.Blocks[i].Texture], asGround)
	}
	for i := range lvl.Entities {
		s := c.theme.Entities[lvl.Entities[i].Sprite]
		frames(s, useOf(s))
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for k := range wanted {
		group.Go(func() error {
			c.file(k.name, k.use)
			return nil
		})
	}
	_ = group.Wait() // none fails
}

// keyFor names a ground or an edge. Only Berm's own art has a hazy form.
func (s *Set) keyFor(name string, hazy bool, clearUse, hazyUse use) key {
	if hazy && !s.Themed {
		return key{hazyUse, name, s.Land}
	}
	return key{clearUse, name, s.Land}
}

// Ground is what fills blocks.
type Ground struct {
	Surface gfx.Surface // at a scale of 1
	Tint    sketch.Color
	Opaque  bool
	// Own is set for Berm's art, which is upright where X-Moto's is upside down.
	Own   bool
	Glows bool
}

// Ground returns the fill of a name. A hazy one is for blocks behind the game.
func (s *Set) Ground(name string, hazy bool) *Ground {
	id := s.keyFor(name, hazy, ownGround, ownHazyGround)
	g, ok := s.grounds[id]
	if !ok {
		g = s.ThemeGround(name)
		if g == nil {
			g = s.ownGround(id)
		}
		s.grounds[id] = g
	}
	return g
}

// ThemeGround returns the theme's texture of a name, or nil.
func (s *Set) ThemeGround(name string) *Ground {
	g := &Ground{Tint: sketch.White(), Opaque: true}
	for _, frame := range s.theme.Textures[name].Frames {
		if p := s.cache.file(frame.File, asGround); p.texture != nil {
			g.Surface.Frames = append(g.Surface.Frames, gfx.Frame{Texture: p.texture, Seconds: frame.Delay})
			g.Surface.Span = 4 * min(float64(p.width)/256, 1)
			g.Opaque = g.Opaque && p.opaque
		}
	}
	if len(g.Surface.Frames) == 0 {
		return nil
	}
	return g
}

func (s *Set) ownGround(id key) *Ground {
	own := s.Land.Ground(id.name)
	if id.use == ownHazyGround {
		own = own.Behind(s.Land.Palette().Haze())
	}
	g := &Ground{Surface: gfx.Surface{Span: art.GroundSpan}, Tint: own.Color, Opaque: own.Color.A == 1, Own: true, Glows: own.Glows}
	if own.Picture.Draw != nil && s.patterns < maxOwnGrounds {
		s.patterns++
		g.Surface.Frames, g.Tint = []gfx.Frame{{Texture: s.cache.drawn(id, own.Picture)}}, sketch.White()
	}
	if !own.Glows {
		g.Tint = g.Tint.Times(s.Light)
	}
	return g
}

// Edge is a strip along the sides of blocks.
type Edge struct {
	Surface gfx.Surface
	Depth   float64 // metres into the block
	// Own is set for Berm's art, which follows the outline and rises Height above it.
	Own     bool
	Height  float64
	Fertile bool
}

// Edge returns the edge of a name, or nil if it draws nothing. A hazy one is for blocks behind the game.
func (s *Set) Edge(name string, hazy bool) *Edge {
	id := s.keyFor(name, hazy, ownEdge, ownHazyEdge)
	e, ok := s.edges[id]
	if !ok {
		e = s.findEdge(name, id.use)
		s.edges[id] = e
	}
	return e
}

func (s *Set) findEdge(name string, as use) *Edge {
	themed, listed := s.theme.Edges[name]
	if listed {
		if p := s.cache.file(themed.File, asEdge); p.texture != nil {
			return &Edge{Surface: gfx.Surface{Frames: []gfx.Frame{{Texture: p.texture}}, Span: 1 / themed.Scale}, Depth: themed.Depth}
		}
	}
	own, ok := s.Land.Edge(name)
	if !ok || s.Themed && !listed { // the level's author saw nothing there either
		return nil
	}
	if as == ownHazyEdge {
		own.Picture = own.Picture.Veiled(s.Land.Palette().Haze())
	}
	bounds := own.Picture.Bounds
	texture := s.cache.drawn(key{as, own.ID, s.Land}, own.Picture)
	return &Edge{
		Surface: gfx.Surface{Frames: []gfx.Frame{{Texture: texture}}, Span: bounds.Size().X},
		Depth:   -bounds.Min.Y, Own: true, Height: bounds.Max.Y, Fertile: own.Fertile,
	}
}
