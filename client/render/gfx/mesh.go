package gfx

import (
	"berm/assets/art/sketch"
	"berm/client/render/triangulate"
	"berm/game/geom"
)

// Triangles are culled a patch at a time, and patches a group at a time.
const (
	trianglesPerPatch = 24
	patchesPerGroup   = 16
)

// minOpaqueArea is the least, in square metres, for which the quicker shader makes up for the change of batch.
const minOpaqueArea = 6

// Surface is what covers triangles. The zero Surface is plain colour.
type Surface struct {
	Frames []Frame // more than one make an animation
	Span   float64 // the metres that one repeat of the texture covers
}

// Frame is one image of a surface.
type Frame struct {
	Texture *Texture
	Seconds float64
}

// FrameAt returns which of count frames shows at a time, for an animation that loops.
func FrameAt(time float64, count int, seconds func(int) float64) int {
	total := 0.0
	for i := range count {
		total += seconds(i)
	}
	if count == 1 || total <= 0 {
		return 0
	}
	time -= total * float64(int(time/total))
	for i := range count {
		time -= seconds(i)
		if time < 0 {
			return i
		}
	}
	return 0
}

// At returns the texture that shows at a time, or nil for plain colour.
func (s *Surface) At(time float64) *Texture {
	switch len(s.Frames) {
	case 0:
		return nil
	case 1:
		return s.Frames[0].Texture
	}
	return s.Frames[FrameAt(time, len(s.Frames), func(i int) float64 { return s.Frames[i].Seconds })].Texture
}

// Point is a corner of a triangle.
type Point struct {
	Pos   geom.Vec
	UV    geom.Vec
	Color sketch.Color
	// Nudge moves the corner by a number of pixels, whatever the zoom. A strip that
	// it widens while the colour fades out is an anti-aliased edge.
	Nudge geom.Vec
}

// vertex is a Point in half the memory.
type vertex struct {
	x, y, u, v, nudgeX, nudgeY float32
	color                      sketch.Color
}

// kind is what a patch holds.
type kind uint8

const (
	triangles kind = iota
	smoothing      // triangles that anti-alias an edge
	cores          // opaque trapezoids, each as four vertices and no indices
)

// material is what the figures of a patch have in common.
type material struct {
	surface *Surface
	kind    kind
	opaque  bool // it is drawn without blending
}

// patch is a run of nearby figures of one material.
type patch struct {
	material
	bounds   geom.Rect
	vertices [2]int32 // the range in section.vertices
	indices  [2]int32
}

// group sums up a run of patches.
type group struct {
	bounds   geom.Rect
	hasCores bool
}

// Mesh is triangles that are built once, in the order of drawing. The zero Mesh is empty.
type Mesh struct{ sections []section }

// section is a run of a mesh's patches. Only the first is grown by copying,
// so that building a huge mesh takes little more memory than keeping it.
type section struct {
	groups   []group
	patches  []patch
	vertices []vertex
	indices  []uint8 // from the start of their patch
}

// sectionSize is the most vertices in a section, and in a batch.
const sectionSize = 1 << 15

// Quad adds the four-sided figure whose corners are given in turn.
func (m *Mesh) Quad(s *Surface, a, b, c, d Point) {
	m.reserve(material{surface: s}, a.Pos).add(a, b, c, a, c, d)
}

// Fill adds the triangles of pieces. shade gives each corner its texture and colour.
func (m *Mesh) Fill(s *Surface, pieces []triangulate.Trapezoid, shade func(geom.Vec) Point) {
	m.fill(material{surface: s}, pieces, shade)
}

func (m *Mesh) fill(of material, pieces []triangulate.Trapezoid, shade func(geom.Vec) Point) {
	triangulate.Triangles(pieces, func(a, b, c geom.Vec) { m.reserve(of, a).add(shade(a), shade(b), shade(c)) })
}

// FillOpaque is Fill for pieces that let nothing through. They cost less to draw, and so does what lies behind them.
func (m *Mesh) FillOpaque(s *Surface, pieces []triangulate.Trapezoid, shade func(geom.Vec) Point) {
	large, rest := triangulate.Cores(pieces)
	area := 0.0
	for i := range large {
		area += large[i].Area()
	}
	of := material{s, cores, area >= minOpaqueArea}
	for _, t := range large {
		section := m.reserve(of, geom.V(t.X[0], t.Top[0]))
		corner := func(x, y, outX, outY float64) {
			p := shade(geom.V(x, y))
			p.Nudge = geom.V(outX, outY).Scale(coreOverlap)
			section.addVertex(&p)
		}
		corner(t.X[0], t.Top[0], -1, 1)
		corner(t.X[1], t.Top[1], 1, 1)
		corner(t.X[1], t.Bottom[1], 1, -1)
		corner(t.X[0], t.Bottom[0], -1, -1)
	}
	of.kind = triangles
	m.fill(of, rest, shade)
}

// Smooth adds the strip that anti-aliases side i of a clockwise outline.
func (m *Mesh) Smooth(s *Surface, outline []geom.Vec, i int, shade func(geom.Vec) Point) {
	const overlap, width = 0.15, 1.15 // pixels inside and outside the outline
	corner := func(i int) (inner, outer Point) {
		n := len(outline)
		out := sketch.Mitre(outline[(i+n-1)%n], outline[i%n], outline[(i+1)%n])
		inner = shade(outline[i%n])
		outer = inner
		inner.Nudge, outer.Nudge, outer.Color = out.Scale(-overlap), out.Scale(width), sketch.Color{}
		return inner, outer
	}
	a, d := corner(i)
	b, c := corner(i + 1)
	m.reserve(material{surface: s, kind: smoothing}, a.Pos).add(a, b, c, a, c, d)
}

// Prepare makes the sizes of the textures that suit a number of pixels a metre.
func (m *Mesh) Prepare(scale float64) {
	var last *Surface
	for _, section := range m.sections {
		for i := range section.patches {
			if s := section.patches[i].surface; s != last {
				for _, frame := range s.Frames {
					frame.Texture.Prepare(scale * s.Span)
				}
				last = s
			}
		}
	}
}

// reserve returns a section whose last patch suits a figure near p.
func (m *Mesh) reserve(of material, p geom.Vec) *section {
	const largestFigure = 4
	switch n := len(m.sections); {
	case n == 0:
		m.sections = []section{{}}
	case len(m.sections[n-1].vertices) > sectionSize-largestFigure:
		m.sections = append(m.sections, section{vertices: make([]vertex, 0, sectionSize)})
	}
	last := &m.sections[len(m.sections)-1]
	last.reserve(of, p)
	return last
}

// reserve starts a new patch unless the last one suits a figure near p.
func (m *section) reserve(of material, p geom.Vec) {
	const near = 8 // metres
	n := len(m.patches)
	if n > 0 {
		last := &m.patches[n-1]
		roomy := max(last.indices[1]-last.indices[0], last.vertices[1]-last.vertices[0]) < 3*trianglesPerPatch
		if roomy && last.material == of && last.bounds.Overlaps(geom.Around(p, near)) {
			return
		}
	}
	if n%patchesPerGroup == 0 {
		m.groups = append(m.groups, group{bounds: geom.Around(p, 0)})
	}
	if of.kind == cores {
		m.groups[len(m.groups)-1].hasCores = true
	}
	v, i := int32(len(m.vertices)), int32(len(m.indices))
	m.patches = append(m.patches, patch{of, geom.Around(p, 0), [2]int32{v, v}, [2]int32{i, i}})
}

// add adds triangles to the last patch.
func (m *section) add(corners ...Point) {
	const recent = 5 // how far back a shared corner is looked for
	last := &m.patches[len(m.patches)-1]
	for i := range corners {
		v := corners[i].vertex()
		own := m.vertices[last.vertices[0]:]
		index := max(len(own)-recent, 0)
		for index < len(own) && own[index] != v {
			index++
		}
		if index == len(own) {
			m.addVertex(&corners[i])
		}
		m.indices = append(m.indices, uint8(index))
	}
	last.indices[1] = int32(len(m.indices))
}

func (m *section) addVertex(p *Point) {
	m.vertices = append(m.vertices, p.vertex())
	patch, group := &m.patches[len(m.patches)-1], &m.groups[len(m.groups)-1]
	patch.vertices[1], patch.bounds, group.bounds = int32(len(m.vertices)), patch.bounds.Include(p.Pos), group.bounds.Include(p.Pos)
}

func (p *Point) vertex() vertex {
	return vertex{float32(p.Pos.X), float32(p.Pos.Y), float32(p.UV.X), float32(p.UV.Y), float32(p.Nudge.X), float32(p.Nudge.Y), p.Color}
}
