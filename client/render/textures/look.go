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

// Set resolves the names of one level. It is for one goroutine at a time.
type Set struct {
	Land art.Land
	// Themed is set if the level is drawn as X-Moto draws it, and not in Berm's manner.
	Themed bool
	// Light tints what stands in the level.
	Light sketch.Color

	library  *Cache
	theme    *xmoto.Theme
	grounds  map[key]*Ground
	edges    map[key]*Edge
	sprites  map[string]*Sprite
	patterns int
}

// ForLevel returns the look of a level. With own set, the theme is not used.
func (l *Cache) ForLevel(lvl *level.Level, own bool) *Set {
	k := &Set{
		Land: landOf(lvl, own), Themed: !own && len(l.theme.Textures) > 0, Light: sketch.White(),
		library: l, theme: l.theme,
		grounds: map[key]*Ground{}, edges: map[key]*Edge{}, sprites: map[string]*Sprite{},
	}
	if k.Themed {
		l.preload(lvl)
	} else {
		k.theme, k.Light = new(xmoto.Theme), k.Land.Palette().Light
	}
	return k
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
func (l *Cache) preload(lvl *level.Level) {
	wanted := map[key]bool{}
	frames := func(s xmoto.Sprite, as use) {
		for _, frame := range s.Frames {
			wanted[key{use: as, name: frame.File}] = true
		}
	}
	frames(l.theme.Textures[lvl.Sky.Texture], asGround)
	for i := range lvl.Blocks {
		frames(l.theme.Textures[lvl.Blocks[i].Texture], asGround)
	}
	for i := range lvl.Entities {
		s := l.theme.Entities[lvl.Entities[i].Sprite]
		frames(s, useOf(s))
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for k := range wanted {
		group.Go(func() error {
			l.file(k.name, k.use)
			return nil
		})
	}
	_ = group.Wait() // none fails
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
func (k *Set) Ground(name string, hazy bool) *Ground {
	id := key{ownGround, name, k.Land}
	if hazy && !k.Themed {
		id.use = ownHazyGround
	}
	g, ok := k.grounds[id]
	if !ok {
		if g = k.ThemeGround(name); g == nil {
			g = k.ownGround(id)
		}
		k.grounds[id] = g
	}
	return g
}

// ThemeGround returns the theme's texture of a name, or nil.
func (k *Set) ThemeGround(name string) *Ground {
	g := &Ground{Tint: sketch.White(), Opaque: true}
	for _, frame := range k.theme.Textures[name].Frames {
		if p := k.library.file(frame.File, asGround); p.texture != nil {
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

func (k *Set) ownGround(id key) *Ground {
	own := k.Land.Ground(id.name)
	if id.use == ownHazyGround {
		own = own.Behind(k.Land.Palette().Haze())
	}
	g := &Ground{Surface: gfx.Surface{Span: art.GroundSpan}, Tint: own.Color, Opaque: own.Color.A == 1, Own: true, Glows: own.Glows}
	if own.Picture.Draw != nil && k.patterns < maxOwnGrounds {
		k.patterns++
		g.Surface.Frames, g.Tint = []gfx.Frame{{Texture: k.library.drawn(id, own.Picture)}}, sketch.White()
	}
	if !own.Glows {
		g.Tint = g.Tint.Times(k.Light)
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
func (k *Set) Edge(name string, hazy bool) *Edge {
	id := key{ownEdge, name, k.Land}
	if hazy && !k.Themed {
		id.use = ownHazyEdge
	}
	e, ok := k.edges[id]
	if !ok {
		e = k.findEdge(name, id.use)
		k.edges[id] = e
	}
	return e
}

func (k *Set) findEdge(name string, as use) *Edge {
	themed, listed := k.theme.Edges[name]
	if listed {
		if p := k.library.file(themed.File, asEdge); p.texture != nil {
			return &Edge{Surface: gfx.Surface{Frames: []gfx.Frame{{Texture: p.texture}}, Span: 1 / themed.Scale}, Depth: themed.Depth}
		}
	}
	own, ok := k.Land.Edge(name)
	if !ok || k.Themed && !listed { // the level's author saw nothing there either
		return nil
	}
	if as == ownHazyEdge {
		own.Picture = own.Picture.Veiled(k.Land.Palette().Haze())
	}
	bounds := own.Picture.Bounds
	texture := k.library.drawn(key{as, own.ID, k.Land}, own.Picture)
	return &Edge{
		Surface: gfx.Surface{Frames: []gfx.Frame{{Texture: texture}}, Span: bounds.Size().X},
		Depth:   -bounds.Min.Y, Own: true, Height: bounds.Max.Y, Fertile: own.Fertile,
	}
}
