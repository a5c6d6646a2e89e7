package terrain

import (
	"math"

	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/client/render/textures"
	"berm/client/render/triangulate"
	"berm/game/geom"
	"berm/game/level"
)

const (
	rimPointGap  = 0.9     // metres between rim points on a long side
	maxRimPoints = 150_000 // put between vertices in one level; later sides go without
	bevelDepth   = 0.16    // metres
)

// rimPoint is a point on an outline.
type rimPoint struct {
	pos    geom.Vec
	out    geom.Vec // the unit normal, smoothed over small bumps
	side   int      // the side that leaves it
	length float64  // along the outline from its start
}

// rim returns rim points all round a block. The last is the first again.
func (b *builder) rim(blk *block) []rimPoint {
	if blk.rim != nil {
		return blk.rim
	}
	var rim []rimPoint
	length := 0.0
	for i, a := range blk.outline {
		side := blk.outline[(i+1)%len(blk.outline)].Sub(a)
		extra := int(min(side.Len()/rimPointGap, float64(b.rimPoints)/8))
		b.rimPoints -= extra
		for k := range extra + 1 {
			t := float64(k) / float64(extra+1)
			rim = append(rim, rimPoint{pos: a.Add(side.Scale(t)), side: i, length: length + t*side.Len()})
		}
		length += side.Len()
	}
	// along returns the direction to the first rim point that is a little way off.
	along := func(i, step int) geom.Vec {
		const reach, most = 0.25, 6
		var d geom.Vec
		for k := 1; k <= most && k < len(rim) && d.Len() < reach; k++ {
			d = rim[(i+k*step+len(rim))%len(rim)].pos.Sub(rim[i].pos)
		}
		return d.Unit()
	}
	for i := range rim {
		rim[i].out = along(i, 1).Sub(along(i, -1)).Unit().Perp()
	}
	last := rim[0]
	last.length = length
	blk.rim = append(rim, last)
	return blk.rim
}

// thickness returns how far the mass reaches in from s, up to limit.
func (s *rimPoint) thickness(mass *triangulate.Area, limit float64) float64 {
	depth := 0.0
	for step := 0.06; depth < limit; step = min(2*step, 0.45) {
		next := min(depth+step, limit)
		if !mass.Contains(s.pos.Sub(s.out.Scale(next))) {
			break
		}
		depth = next
	}
	return depth
}

// exposed reports whether the stretch between two rim points is in the open air.
func (b *builder) exposed(from, to *rimPoint) bool {
	return !b.meshes.Solid.Contains(from.pos.Lerp(to.pos, 0.5).Add(to.pos.Sub(from.pos).Unit().Perp().Scale(0.04)))
}

// bevel lights a block's bare sides where they face up and darkens them where not,
// which sets what a bike can touch apart from the scenery.
func (b *builder) bevel(m *gfx.Mesh, blk *block, mass *triangulate.Area) {
	rim := b.rim(blk)
	across := func(s *rimPoint) (outer, inner gfx.Point) {
		sun := min(max(s.out.Dot(geom.V(-0.45, 1.3))+0.15, 0), 1)
		colour := sketch.Hex(0x150d2b).Fade(0.45).Mix(b.textures.Light.Fade(0.3), sun)
		return gfx.Point{Pos: s.pos, Color: colour, Nudge: s.out.Scale(0.4)},
			gfx.Point{Pos: s.pos.Sub(s.out.Scale(s.thickness(mass, bevelDepth)))}
	}
	for i := 1; i < len(rim); i++ {
		if from, to := &rim[i-1], &rim[i]; blk.Vertices[from.side].Edge == "" && (blk.Dynamic || b.exposed(from, to)) {
			a, d := across(from)
			outer, inner := across(to)
			m.Quad(&b.plain, a, outer, inner, d)
		}
	}
}

// edges adds a block's edge strips: those that face down first, so that grass hangs over them.
func (b *builder) edges(m *gfx.Mesh, blk *block, mass func() *triangulate.Area, solid bool) {
	for _, upward := range []bool{false, true} {
		first := 0 // the side's first rim point
		for i, v := range blk.Vertices {
			if v.Edge == "" {
				continue
			}
			from, to := blk.outline[i], blk.outline[(i+1)%len(blk.outline)]
			if to.X > from.X != upward {
				continue
			}
			material := blk.Material(v.Edge)
			edge := b.textures.Edge(material.Edge, blk.behind)
			if edge == nil {
				continue
			}
			if !edge.Own {
				blk.addThemedEdge(m, from, to, edge, material)
				continue
			}
			rim := b.rim(blk)
			for rim[first].side < i {
				first++
			}
			tint := b.textures.Light.Times(sketch.From(material.Color))
			for k := first; k+1 < len(rim) && rim[k].side == i; k++ {
				addOwnEdge(m, &rim[k], &rim[k+1], edge, tint, mass())
				if solid && edge.Fertile && rim[k].out.Y > 0.9 && b.exposed(&rim[k], &rim[k+1]) {
					b.meshes.Plots = append(b.meshes.Plots, rim[k].pos.Lerp(rim[k+1].pos, 0.5))
				}
			}
		}
	}
}

// addOwnEdge lays one of Berm's edges between two rim points, cut short where the block is thin.
func addOwnEdge(m *gfx.Mesh, from, to *rimPoint, edge *textures.Edge, tint sketch.Color, mass *triangulate.Area) {
	point := func(s *rimPoint, height float64) gfx.Point {
		v := min(max((edge.Height-height)/(edge.Height+edge.Depth), 0.001), 0.999)
		return gfx.Point{Pos: s.pos.Add(s.out.Scale(height)), UV: geom.V(s.length/edge.Surface.Span, v), Color: tint}
	}
	depth := func(s *rimPoint) float64 { return -max(s.thickness(mass, edge.Depth), 0.05) }
	m.Quad(&edge.Surface, point(from, edge.Height), point(to, edge.Height), point(to, depth(to)), point(from, depth(from)))
}

// addThemedEdge lays a theme's edge along a side, reaching out in the block's one direction.
func (blk *block) addThemedEdge(m *gfx.Mesh, from, to geom.Vec, edge *textures.Edge, material level.Material) {
	scale, depth := 1/edge.Surface.Span, edge.Depth
	if material.Scale != -1 {
		scale = material.Scale
	}
	if material.Depth != -1 {
		depth = material.Depth
	}
	direction, lip, tint := geom.Rot(blk.EdgeAngle*math.Pi/180), -0.01, sketch.From(material.Color)
	if depth <= 0 {
		lip = -lip
	}
	point := func(p geom.Vec, reach, v float64) gfx.Point {
		p = p.Add(direction.Scale(reach))
		return gfx.Point{Pos: p, UV: geom.V(scale*p.Cross(direction), v), Color: tint}
	}
	a, b := point(from, lip, 0.01), point(to, lip, 0.01)
	m.Quad(&edge.Surface, a, b, point(to, depth, 0.99), point(from, depth, 0.99))

	// The strip covers the block's own smoothing, so it needs some of its own.
	out := to.Sub(from).Unit().Perp()
	if out.Dot(direction)*depth > 0 {
		out = out.Scale(-1)
	}
	m.Quad(&edge.Surface, a, b, gfx.Point{Pos: b.Pos, UV: b.UV, Nudge: out}, gfx.Point{Pos: a.Pos, UV: a.UV, Nudge: out})
}
