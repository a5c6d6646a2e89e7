package level

import (
	"cmp"
	"image/color"
	"iter"

	"berm/game/geom"
	"berm/game/xmldoc"
)

// Field is the Layer of a block on the playing field.
const Field = -1

// WallDepth is the thickness of the walls at a level's limits, in metres.
const WallDepth = 20

// InfiniteMass is what a mass of INFINITY is read as.
const InfiniteMass = 5e15

const wallCount = 4

// Block is one closed polygon. Its outline is solid from outside if it runs
// clockwise; it may also be empty or cross itself.
type Block struct {
	ID       string
	Pos      geom.Vec
	Vertices []Vertex // relative to Pos

	Layer      int  // an index of Level.Layers, or Field
	IsLayer    bool // on the field: drawn over the other blocks; in a layer: drawn at all
	Background bool // behind the game, and not solid
	Dynamic    bool // may move; true of every physics block
	Physics    bool // a rigid body

	Texture      string
	TextureScale float64
	Color        color.NRGBA
	EdgeAngle    float64 // degrees; the direction in which edge strips extend
	Materials    []Material

	Grip                       float64 // friction with the bike's wheels
	Mass, Friction, Elasticity float64 // among rigid bodies
	Radius                     float64 // if not 0, the rigid body is a disc
}

// Vertex is a corner of a block.
type Vertex struct {
	Pos  geom.Vec
	Edge string // the strip along the side to the next vertex; see [Block.Material]
}

// Material is a theme's edge with a block's own settings.
type Material struct {
	Name, Edge   string
	Color        color.NRGBA
	Scale, Depth float64 // exactly −1 keeps the theme's value
}

// Solid reports whether the bike collides with b.
func (b *Block) Solid() bool { return !b.Background && b.Layer == Field }

// Sides yields the two ends of each side of b, relative to Pos.
func (b *Block) Sides() iter.Seq2[geom.Vec, geom.Vec] {
	return func(yield func(from, to geom.Vec) bool) {
		for i, vertex := range b.Vertices {
			if !yield(vertex.Pos, b.Vertices[(i+1)%len(b.Vertices)].Pos) {
				return
			}
		}
	}
}

// Centre returns the point, relative to Pos, that a physics block turns about
// and that its texture is measured from. It is zero for other blocks.
func (b *Block) Centre() geom.Vec {
	var sum geom.Vec
	if !b.Physics || len(b.Vertices) == 0 {
		return sum
	}
	for _, vertex := range b.Vertices {
		sum = sum.Add(vertex.Pos)
	}
	return sum.Scale(1 / float64(len(b.Vertices)))
}

// Material resolves the Edge of one of b's vertices.
func (b *Block) Material(edge string) Material {
	for _, material := range b.Materials {
		if material.Name == edge {
			return material
		}
	}
	return Material{Name: edge, Edge: edge, Color: white(), Scale: -1, Depth: -1}
}

// parseBlock reads a block element. For nil it returns the defaults.
func parseBlock(e *xmldoc.Element) Block {
	position, texture, physics := e.Child("position"), e.Child("usetexture"), e.Child("physics")
	b := Block{
		ID:           e.Attr("id"),
		Pos:          point(position),
		Layer:        position.Int("layerid", Field),
		IsLayer:      position.Bool("islayer"),
		Background:   position.Bool("background"),
		Dynamic:      position.Bool("dynamic") || position.Bool("physics"),
		Physics:      position.Bool("physics"),
		Texture:      cmp.Or(texture.Attr("id"), defaultTexture),
		TextureScale: texture.Float("scale", 1),
		Color:        tint(texture, "color", 255),
		EdgeAngle:    e.Child("edges").Float("angle", 270),
		Grip:         physics.Float("grip", 20),
		Mass:         physics.Float("mass", 30),
		Friction:     physics.Float("friction", 0.5),
		Elasticity:   physics.Float("elasticity", 0),
	}
	if physics.Attr("mass") == "INFINITY" {
		b.Mass = InfiniteMass
	}
	if collision := e.Child("collision"); b.Physics && collision.Attr("type") == "Circle" {
		b.Radius = collision.Float("radius", 0)
	}
	for m := range e.Child("edges").Children("material") {
		if name, named := m.Lookup("name"); named && name != "not_used" && m.Attr("edge") != "" {
			b.Materials = append(b.Materials, Material{
				Name: name, Edge: m.Attr("edge"), Color: tint(m, "color", 255),
				Scale: m.Float("scale", -1), Depth: m.Float("depth", -1),
			})
		}
	}
	for v := range e.Children("vertex") {
		if pos := point(v); len(b.Vertices) == 0 || pos != b.Vertices[len(b.Vertices)-1].Pos {
			b.Vertices = append(b.Vertices, Vertex{pos, v.Attr("edge")})
		}
	}
	return b
}

// addWalls appends the blocks that frame the limits.
func (l *Level) addWalls() {
	corners := func(r geom.Rect) [4]geom.Vec { // clockwise from the top left
		return [...]geom.Vec{geom.V(r.Min.X, r.Max.Y), r.Max, geom.V(r.Max.X, r.Min.Y), r.Min}
	}
	in, out := corners(l.Limits), corners(l.Limits.Grow(WallDepth))
	add := func(id string, outline ...geom.Vec) {
		wall := parseBlock(nil)
		wall.ID, wall.Texture, wall.IsLayer = id, l.Border, true
		for _, pos := range outline {
			wall.Vertices = append(wall.Vertices, Vertex{Pos: pos})
		}
		l.Blocks = append(l.Blocks, wall)
	}
	add("LEVEL_TOP", out[0], out[1], in[1], in[0])
	add("LEVEL_BOTTOM", in[2], out[2], out[3], in[3])
	add("LEVEL_LEFT", in[0], in[3], out[3], out[0])
	add("LEVEL_RIGHT", in[1], out[1], out[2], in[2])
}
