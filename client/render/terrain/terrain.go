// Package terrain turns a level's blocks into meshes, in the order of drawing.
package terrain

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/client/render/textures"
	"berm/client/render/triangulate"
	"berm/game/geom"
	"berm/game/level"
)

// layerTolerance is how far, in metres, the outline of a layer's block may be moved to save vertices: less than half a pixel
// in a small window. Drawing programs cut curves into far more pieces than can be seen.
const layerTolerance = 0.007

// Meshes is all the blocks of a level, ready to draw. It does not change.
type Meshes struct {
	Layers           []gfx.Mesh // as the level's
	MovingBackground []Mover
	Background       gfx.Mesh
	Moving           []Mover
	Ground           gfx.Mesh // the fixed solid blocks, and the walls at the limits

	// Solid is the area of Ground.
	Solid *triangulate.Area
	// Plots are level spots on fertile edges of Ground, where plants could stand.
	Plots []geom.Vec
}

// Mover is a block that can move, with its mesh in its own coordinates.
type Mover struct {
	Block int
	Mesh  gfx.Mesh
}

// block is a level's block on its way to a mesh.
type block struct {
	*level.Block
	index   int
	outline []geom.Vec // in the world if it is fixed
	anchor  geom.Vec   // takes the outline to where its texture is measured
	pieces  []triangulate.Trapezoid
	ground  *textures.Ground
	surface *gfx.Surface
	tint    sketch.Color
	behind  bool       // it is scenery behind the game
	rim     []rimPoint // made when first needed
}

type builder struct {
	meshes    *Meshes
	textures  *textures.Set
	plain     gfx.Surface
	rimPoints int // how many more may be put between vertices
}

// New builds the terrain of a level.
func New(lvl *level.Level, set *textures.Set) *Meshes {
	b := builder{meshes: &Meshes{Layers: make([]gfx.Mesh, len(lvl.Layers))}, textures: set, rimPoints: maxRimPoints}
	var background, ground, overlay []*block
	var solid []triangulate.Trapezoid
	layers := make([][]*block, len(lvl.Layers))
	for _, blk := range b.sorted(lvl) {
		switch {
		case blk.Layer != level.Field:
			layers[blk.Layer] = append(layers[blk.Layer], blk)
		case blk.Dynamic:
			b.addMover(blk)
		case blk.Background:
			background = append(background, blk)
		case blk.IsLayer:
			overlay, solid = append(overlay, blk), append(solid, blk.pieces...)
		default:
			ground, solid = append(ground, blk), append(solid, blk.pieces...)
		}
	}
	b.meshes.Solid = triangulate.NewArea(solid)
	for i, blocks := range layers {
		b.add(&b.meshes.Layers[i], blocks, false)
	}
	b.add(&b.meshes.Background, background, false)
	b.add(&b.meshes.Ground, ground, true)
	b.add(&b.meshes.Ground, overlay, true)

	var dense []triangulate.Trapezoid
	for _, blk := range slices.Concat(ground, overlay) {
		if !set.Themed && blk.dense() {
			dense = append(dense, blk.pieces...)
		}
	}
	addShade(&b.meshes.Ground, dense, lvl.Limits.Grow(level.WallDepth))
	return b.meshes
}

// Outline returns the corners of a block, moved by an offset.
func Outline(b *level.Block, offset geom.Vec) []geom.Vec {
	outline := make([]geom.Vec, len(b.Vertices))
	for i, v := range b.Vertices {
		outline[i] = v.Pos.Add(offset)
	}
	return outline
}

// sorted returns the blocks that are drawn, by the name of their texture. Levels rely on that order.
func (b *builder) sorted(lvl *level.Level) []*block {
	var blocks []*block
	for i := range lvl.Blocks {
		src := &lvl.Blocks[i]
		inLayer := src.Layer != level.Field
		hidden := inLayer && !src.IsLayer || !inLayer && src.IsLayer && src.Background && !src.Dynamic
		if hidden || len(src.Vertices) < 3 {
			continue
		}
		offset, anchor := src.Pos, geom.Vec{}
		if src.Dynamic && !inLayer {
			offset, anchor = geom.Vec{}, src.Pos.Sub(src.Centre())
		}
		behind := src.Background
		if inLayer {
			behind = !lvl.Layers[src.Layer].Front
		}
		blk := &block{Block: src, index: i, outline: Outline(src, offset), anchor: anchor, behind: behind}
		// Edges go by the index of their vertex.
		if inLayer && !slices.ContainsFunc(src.Vertices, func(v level.Vertex) bool { return v.Edge != "" }) {
			blk.outline = triangulate.Simplify(blk.outline, layerTolerance)
		}
		blk.ground = b.textures.Ground(src.Texture, behind)
		blk.pieces, blk.surface = triangulate.Trapezoids(blk.outline), &blk.ground.Surface
		blk.tint = blk.ground.Tint.Times(sketch.From(src.Color))
		if !blk.ground.Own && src.TextureScale != 1 {
			blk.surface = &gfx.Surface{Frames: blk.surface.Frames, Span: blk.surface.Span / math.Abs(src.TextureScale)}
		}
		blocks = append(blocks, blk)
	}
	slices.SortStableFunc(blocks, func(a, b *block) int { return cmp.Compare(a.Texture, b.Texture) })
	return blocks
}

func (b *builder) addMover(blk *block) {
	mover := Mover{Block: blk.index}
	b.add(&mover.Mesh, []*block{blk}, false)
	if blk.Background {
		b.meshes.MovingBackground = append(b.meshes.MovingBackground, mover)
	} else {
		b.meshes.Moving = append(b.meshes.Moving, mover)
	}
}

// add draws blocks a texture at a time. In Berm's manner, neighbours of one
// texture are edged as a single mass, and so are all filled before any is edged.
func (b *builder) add(m *gfx.Mesh, blocks []*block, solid bool) {
	for len(blocks) > 0 {
		n := 1
		for !b.textures.Themed && n < len(blocks) && blocks[n].Texture == blocks[0].Texture {
			n++
		}
		group := blocks[:n]
		blocks = blocks[n:]
		mass := sync.OnceValue(func() *triangulate.Area { return areaOf(group) })
		for _, blk := range group {
			blk.fill(m)
		}
		for _, blk := range group {
			if !b.textures.Themed && blk.Solid() && blk.dense() {
				b.bevel(m, blk, mass())
			}
		}
		for _, blk := range group {
			b.edges(m, blk, mass, solid)
		}
	}
}

func areaOf(blocks []*block) *triangulate.Area {
	var pieces []triangulate.Trapezoid
	for _, blk := range blocks {
		pieces = append(pieces, blk.pieces...)
	}
	return triangulate.NewArea(pieces)
}

// point returns a corner with the block's texture on it.
func (blk *block) point(pos geom.Vec) gfx.Point {
	at := pos.Add(blk.anchor)
	uv := at.Scale(blk.TextureScale / blk.ground.Surface.Span)
	if blk.ground.Own {
		uv = geom.V(at.X, -at.Y).Scale(1 / blk.ground.Surface.Span)
	}
	return gfx.Point{Pos: pos, UV: uv, Color: blk.tint}
}

func (blk *block) opaque() bool { return blk.ground.Opaque && blk.tint.A == 1 }

// dense reports whether a block keeps the light out.
func (blk *block) dense() bool { return blk.opaque() && !blk.ground.Glows }

func (blk *block) fill(m *gfx.Mesh) {
	if blk.tint.A == 0 {
		return
	}
	if !blk.opaque() {
		m.Fill(blk.surface, blk.pieces, blk.point)
		return // where two such blocks meet, the smoothing would show as a seam
	}
	m.FillOpaque(blk.surface, blk.pieces, blk.point)
	const probe = 0.002
	own := triangulate.NewArea(blk.pieces)
	for i, a := range blk.outline {
		next := blk.outline[(i+1)%len(blk.outline)]
		middle, out := a.Lerp(next, 0.5), next.Sub(a).Unit().Perp().Scale(probe)
		// A side of a tangled outline may border no fill.
		if own.Contains(middle.Sub(out)) && !own.Contains(middle.Add(out)) {
			m.Smooth(blk.surface, blk.outline, i, blk.point)
		}
	}
}

// Prepare makes the textures ready for a number of pixels a metre.
func (t *Meshes) Prepare(scale float64) {
	t.Ground.Prepare(scale)
	t.Background.Prepare(scale)
	for i := range t.Layers {
		t.Layers[i].Prepare(scale)
	}
	for _, mover := range slices.Concat(t.Moving, t.MovingBackground) {
		mover.Mesh.Prepare(scale)
	}
}
