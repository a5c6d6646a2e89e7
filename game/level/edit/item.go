package edit

import (
	"cmp"
	"image/color"
	"iter"
	"slices"
	"strings"
	"sync"

	"berm/game/geom"
	"berm/game/level"
)

// Key names an item of a document through all its edits. It is never 0.
type Key int

// Item is a thing in a level. One of Block, Entity, Zone and Part is set. Neither an item
// nor what it points to may be changed: its methods return new items, for [Document.Replace].
type Item struct {
	Key    Key
	Block  *level.Block
	Shape  *Shape // what Block was drawn from, relative to its Pos; nil if it is only a list of vertices
	Entity *level.Entity
	Zone   *level.Zone
	Part   *Part

	pieces             []*Item // the blocks, entities and zones of a part
	source             *source // nil if it was not read from a file
	lead               string  // the blanks before it in the file
	text               func() string
	bounds, boundsRead geom.Rect
	added              bool
}

// NewBlock returns a solid block with the given outline, which may run either way round.
func NewBlock(look Look, outline ...geom.Vec) *Item {
	block := plainBlock(look.Texture)
	block.Vertices = edged(outline, look.Edge)
	return (&Item{Block: block}).sealed()
}

// NewGround returns the solid block that a shape gives.
func NewGround(look Look, shape Shape) *Item {
	shape.Points, shape.edge = slices.Clone(shape.Points), look.Edge
	block := plainBlock(look.Texture)
	block.Vertices = shape.vertices()
	return (&Item{Block: block, Shape: &shape}).sealed()
}

// plainBlock returns what an empty block element is read as, with a texture.
func plainBlock(texture string) *level.Block {
	return &level.Block{
		Layer: level.Field, Texture: texture, TextureScale: 1, Color: color.NRGBA{255, 255, 255, 255},
		EdgeAngle: 270, Grip: 20, Mass: 30, Friction: 0.5,
	}
}

// NewEntity returns a start, finish, strawberry, wrecker or checkpoint of the usual size.
func NewEntity(kind level.Kind, pos geom.Vec) *Item {
	radius := map[level.Kind]float64{level.Start: 0.4, level.Finish: 0.8, level.Strawberry: 0.6, level.Wrecker: 0.4, level.Checkpoint: 1.5}
	return (&Item{Entity: &level.Entity{Kind: kind, Pos: pos, Radius: cmp.Or(radius[kind], 0.2), Z: -1}}).sealed()
}

// NewScenery returns a sprite, such as "Tree1", that stands behind the ground.
func NewScenery(sprite string, pos geom.Vec) *Item {
	return NewEntity(level.Decoration, pos).WithEntity(func(e *level.Entity) { e.Sprite = sprite })
}

// NewZone returns a zone of one box, for the maker's script.
func NewZone(box geom.Rect) *Item {
	return (&Item{Zone: &level.Zone{Boxes: []geom.Rect{box}}}).sealed()
}

// with returns a changed copy of i.
func (i *Item) with(change func(*Item)) *Item {
	changed := *i
	change(&changed)
	return changed.sealed()
}

// sealed works out what follows from i's fields, once they are final.
func (i *Item) sealed() *Item {
	if i.Part != nil {
		i.pieces = i.Part.pieces()
	}
	i.text, i.bounds = sync.OnceValue(i.write), i.measure()
	return i
}

// WithBlock returns i with a change to its block's settings, such as Grip or Background. Change must leave its slices alone.
func (i *Item) WithBlock(change func(*level.Block)) *Item {
	return i.with(func(i *Item) {
		i.Block = new(*i.Block)
		change(i.Block)
	})
}

// WithEntity returns i with a change to its entity.
func (i *Item) WithEntity(change func(*level.Entity)) *Item {
	return i.with(func(i *Item) {
		i.Entity = new(*i.Entity)
		change(i.Entity)
	})
}

// WithPart returns i with a change to its part.
func (i *Item) WithPart(change func(*Part)) *Item {
	return i.with(func(i *Item) {
		i.Part = new(*i.Part)
		change(i.Part)
	})
}

// WithShape returns i with a change to its shape, whose points are the caller's to change.
func (i *Item) WithShape(change func(*Shape)) *Item {
	return i.with(func(i *Item) {
		i.Block, i.Shape = new(*i.Block), new(*i.Shape)
		i.Shape.Points = slices.Clone(i.Shape.Points)
		change(i.Shape)
		i.Block.Vertices = i.Shape.vertices()
	})
}

// WithID returns i under the name by which a script knows it.
func (i *Item) WithID(id string) *Item { return i.with(func(i *Item) { i.rename(id, nil) }) }

// Look returns the look of a block or a part.
func (i *Item) Look() Look {
	switch {
	case i.Part != nil:
		return Look{Texture: i.Part.Texture}
	case i.Block == nil:
		return Look{}
	case i.Shape != nil:
		return Look{i.Block.Texture, i.Shape.edge}
	}
	for _, vertex := range i.Block.Vertices {
		if vertex.Edge != "" {
			return Look{i.Block.Texture, i.Block.Material(vertex.Edge).Edge}
		}
	}
	return Look{Texture: i.Block.Texture}
}

// WithLook returns a block or a part in another look, and any other item as it is.
func (i *Item) WithLook(look Look) *Item {
	switch {
	case i.Part != nil:
		return i.WithPart(func(p *Part) { p.Texture = look.Texture })
	case i.Block == nil:
		return i
	}
	painted := i.WithBlock(func(b *level.Block) { b.Texture = look.Texture })
	switch {
	case look.Edge == i.Look().Edge:
		return painted
	case i.Shape != nil:
		return painted.WithShape(func(s *Shape) { s.edge = look.Edge })
	}
	return painted.WithBlock(func(b *level.Block) {
		b.Vertices = slices.Clone(b.Vertices)
		setEdges(b.Vertices, look.Edge)
	})
}

// ID returns the name by which a script knows i.
func (i *Item) ID() string {
	switch {
	case i.Block != nil:
		return i.Block.ID
	case i.Entity != nil:
		return i.Entity.ID
	case i.Zone != nil:
		return i.Zone.ID
	case i.Part != nil:
		return i.Part.id
	}
	return ""
}

// rename sets the id of an item that is not yet sealed. A joint follows the blocks that have been renamed with it.
func (i *Item) rename(id string, blocks map[string]string) {
	switch {
	case i.Block != nil:
		i.Block = new(*i.Block)
		i.Block.ID = id
	case i.Entity != nil:
		i.Entity = new(*i.Entity)
		i.Entity.ID = id
		if link := &i.Entity.Link; i.Entity.Kind == level.Joint {
			link.From, link.To = cmp.Or(blocks[link.From], link.From), cmp.Or(blocks[link.To], link.To)
		}
	case i.Zone != nil:
		i.Zone = &level.Zone{ID: id, Boxes: i.Zone.Boxes}
	case i.Part != nil:
		i.Part = new(*i.Part)
		i.Part.id = id
	}
}

// stem returns what the ids of items like i start with.
func (i *Item) stem() string {
	switch {
	case i.Entity != nil:
		return strings.ToLower(i.Entity.Kind.TypeID())
	case i.Zone != nil:
		return "zone"
	case i.Part != nil:
		return string(i.Part.Kind)
	}
	return "ground"
}

// placed reports whether i is somewhere in the level, unlike its info or a comment.
func (i *Item) placed() bool {
	return i.Block != nil || i.Entity != nil || i.Zone != nil || i.Part != nil
}

func (i *Item) isStart() bool { return i.Entity != nil && i.Entity.Kind == level.Start }

func (i *Item) isFinish() bool { return i.Entity != nil && i.Entity.Kind == level.Finish }

// Pieces returns the blocks, entities and zones that a part is made of, or else i alone.
func (i *Item) Pieces() []*Item {
	if i.Part != nil {
		return i.pieces
	}
	return []*Item{i}
}

// Blocks yields i's block, or those of its part.
func (i *Item) Blocks() iter.Seq[*level.Block] {
	return func(yield func(*level.Block) bool) {
		for _, piece := range i.Pieces() {
			if piece.Block != nil && !yield(piece.Block) {
				return
			}
		}
	}
}

// Bounds returns the box around i. That of a hill leaves out the fill below its line.
func (i *Item) Bounds() geom.Rect { return i.bounds }

func (i *Item) measure() geom.Rect {
	var bounds geom.Rect
	empty := true
	include := func(r geom.Rect) {
		if empty {
			bounds, empty = geom.Between(r.Min, r.Max), false
		}
		bounds = bounds.Include(r.Min).Include(r.Max)
	}
	switch {
	case i.Block != nil && len(i.Block.Vertices) == 0:
		include(geom.Around(i.Block.Pos, 0))
	case i.Block != nil:
		vertices := i.Block.Vertices
		if i.Shape != nil && i.Shape.Kind == Hill {
			vertices = slices.DeleteFunc(slices.Clone(vertices), func(v level.Vertex) bool { return v.Pos.Y < i.Shape.floor()+1 })
		}
		for _, vertex := range vertices {
			include(geom.Around(vertex.Pos.Add(i.Block.Pos), 0))
		}
	case i.Entity != nil:
		include(geom.Around(i.Entity.Pos, max(i.Entity.Radius, 0)))
	case i.Zone != nil:
		for _, box := range i.Zone.Boxes {
			include(box)
		}
	case i.Part != nil:
		include(geom.Around(i.Part.Pos, 0))
		for _, piece := range i.pieces {
			include(piece.bounds)
		}
	}
	return bounds
}
