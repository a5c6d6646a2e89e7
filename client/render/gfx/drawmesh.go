package gfx

import (
	"berm/game/geom"
)

// coreOverlap is how many pixels a core reaches beyond its sides. It shares no
// corners with its neighbours, so rounding could otherwise leave pinholes between them.
const coreOverlap = 1.0 / 32

// Mesh draws those parts of m that show when to maps it to pixels.
func (p *Painter) Mesh(m *Mesh, to Affine) {
	visible := to.source(p.area)
	for i := range m.sections {
		section := &m.sections[i]
		for k := range section.groups {
			if g := &section.groups[k]; (g.hasCores || !p.surveying) && g.bounds.Overlaps(visible) {
				p.patches(section, section.patches[k*patchesPerGroup:min((k+1)*patchesPerGroup, len(section.patches))], &to, visible)
			}
		}
	}
}

func (p *Painter) patches(m *section, patches []patch, to *Affine, visible geom.Rect) {
	zoom := to.Zoom()
	for i := range patches {
		patch := &patches[i]
		skipped := p.surveying && patch.kind != cores || p.Jagged && patch.kind == smoothing
		if skipped || !patch.bounds.Overlaps(visible) {
			continue
		}
		vertices := m.vertices[patch.vertices[0]:patch.vertices[1]]
		if patch.kind == cores {
			p.depth++
		}
		if p.surveying {
			p.cores(vertices, to, zoom)
			continue
		}
		if !p.occlusion.shows(to.box(patch.bounds).Grow(edgeMargin), p.depth) {
			continue
		}
		p.use(patch.surface.At(p.Time), zoom*patch.surface.Span, patch.opaque)
		if patch.kind == cores {
			p.cores(vertices, to, zoom)
		} else {
			p.triangles(vertices, m.indices[patch.indices[0]:patch.indices[1]], to, zoom)
		}
	}
}

func (p *Painter) triangles(vertices []vertex, indices []uint8, to *Affine, zoom float64) {
	xx, xy, yx, yy := float32(to.X.X), float32(to.X.Y), float32(to.Y.X), float32(to.Y.Y)
	ox, oy, pixel := float32(to.Origin.X), float32(to.Origin.Y), float32(1/zoom)
	outVertices, outIndices, base := p.grow(len(vertices), len(indices))
	for k := range vertices {
		v := &vertices[k]
		x, y := v.x+v.nudgeX*pixel, v.y+v.nudgeY*pixel
		p.batch.set(&outVertices[k], ox+x*xx+y*yx, oy+x*xy+y*yy, v.u, v.v, &v.color)
	}
	for k, index := range indices {
		outIndices[k] = base + uint32(index)
	}
}

// cores draws or surveys trapezoids, each of which is four corners from the top left clockwise.
// Only those that stand upright on the screen hide anything, or are cut to what can be seen.
func (p *Painter) cores(vertices []vertex, to *Affine, zoom float64) {
	standing := to.X.X > 0 && to.X.Y == 0 && to.Y.X == 0 && to.Y.Y < 0
	for ; len(vertices) > 0; vertices = vertices[4:] {
		switch {
		case standing && p.surveying:
			p.occlusion.cover(new(slabOf(vertices, to)), p.depth)
		case standing:
			p.slab(new(slabOf(vertices, to)))
		case !p.surveying:
			p.triangles(vertices[:4], []uint8{0, 1, 2, 0, 2, 3}, to, zoom)
		}
	}
}

func slabOf(corners []vertex, to *Affine) (s slab) {
	for side := range s.x {
		upper, lower := &corners[side], &corners[3-side]
		s.x[side] = to.Origin.X + to.X.X*float64(upper.x) + float64(upper.nudgeX)
		s.top[side] = to.Origin.Y + to.Y.Y*float64(upper.y) - float64(upper.nudgeY)
		s.bottom[side] = to.Origin.Y + to.Y.Y*float64(lower.y) - float64(lower.nudgeY)
		s.upper[side] = look{geom.V(float64(upper.u), float64(upper.v)), upper.color}
		s.lower[side] = look{geom.V(float64(lower.u), float64(lower.v)), lower.color}
	}
	return s
}
