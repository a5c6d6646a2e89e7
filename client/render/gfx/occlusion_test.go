package gfx

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"berm/assets/art/sketch"
	"berm/client/render/triangulate"
	"berm/game/geom"
)

// meter is a target that also adds up the area of what it is given.
type meter struct {
	Memory
	pixels float64
}

func (m *meter) Draw(b *Batch) {
	m.Memory.Draw(b)
	at := func(i int) geom.Vec {
		v := &b.vertices[b.indices[i]]
		return geom.V(float64(v.DstX), float64(v.DstY))
	}
	for i := 0; i < len(b.indices); i += 3 {
		m.pixels += math.Abs(at(i+1).Sub(at(i)).Cross(at(i+2).Sub(at(i)))) / 2
	}
}

// randomScene returns a function that draws a sky, and then rocks and stars by turns, over all of a viewport and beyond.
func randomScene(random *rand.Rand, viewport geom.Rect, angle float64) func(*Painter) {
	point := func(reach float64) geom.Vec { return geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(reach) }
	sprite := NewSprite(star())
	rocks, stars := make([]Mesh, 6), make([]geom.Vec, 6)
	for i := range rocks {
		centre, radius, corners := point(14), 2+4*random.Float64(), 4+random.IntN(120)
		var outline []geom.Vec
		for k := range corners {
			turn := -2 * math.Pi * float64(k) / float64(corners)
			outline = append(outline, centre.Add(geom.Rot(turn).Scale(radius*(1+0.2*math.Sin(5*turn)))))
		}
		colour := sketch.Hex(random.Uint32())
		shade := func(p geom.Vec) Point { return Point{Pos: p, Color: colour.Mix(sketch.White(), 0.5+p.Y/40)} }
		rocks[i].FillOpaque(new(Surface), triangulate.Trapezoids(outline), shade)
		stars[i] = point(14)
	}
	to := Place(viewport.Centre(), angle).Scaled(20, -20)
	return func(p *Painter) {
		p.Gradient(viewport, sketch.Hex(0x0000ff), sketch.Hex(0xff0000))
		for i := range rocks {
			p.Mesh(&rocks[i], to)
			p.ScaledSprite(&sprite, to.Moved(stars[i]).Scaled(3, 3), sketch.White(), 20)
		}
	}
}

func TestLeavingOutWhatIsHiddenChangesNoPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var all, surveyed float64
	for i := range 30 {
		viewport := image.Rect(0, 0, 250, 170).Add(image.Pt(random.IntN(50), random.IntN(50)))
		scene := randomScene(random, Box(viewport), 0.3*float64(i/25))
		whole, trimmed := meter{Memory: Memory{image.NewRGBA(viewport)}}, meter{Memory: Memory{image.NewRGBA(viewport)}}
		var p Painter
		p.Begin(&whole)
		scene(&p)
		p.Flush()
		p.Begin(&trimmed)
		p.Survey(func() { scene(&p) })
		scene(&p)
		p.Flush()
		for k, want := range whole.Image.Pix {
			if got := trimmed.Image.Pix[k]; max(got, want)-min(got, want) > 1 {
				t.Fatalf("scene %d: pixel %d has %d, want %d", i, k/4, got, want)
			}
		}
		all, surveyed = all+whole.pixels, surveyed+trimmed.pixels
	}
	if surveyed > 0.85*all {
		t.Errorf("%.0f of %.0f pixels were still drawn", surveyed, all)
	}
}

func TestAnEnlargedTextureBlendsAsFilteringWould(t *testing.T) {
	stripes := image.NewRGBA(image.Rect(0, 0, 2, 2))
	stripes.Pix[0] = 160 // the red of the top left texel
	got := twice(bordered(stripes, sketch.Wrap{X: true}))
	for y, row := range [4][4]byte{{120, 120, 40, 40}, {90, 90, 30, 30}, {30, 30, 10, 10}, {}} {
		for x, want := range row {
			if red := got.RGBAAt(x, y).R; red != want {
				t.Errorf("texel %d, %d is %d, want %d", x, y, red, want)
			}
		}
	}
}
