package terrain

import (
	"image"
	"math/rand/v2"
	"testing"

	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/client/render/triangulate"
	"berm/game/geom"
)

func piecesOf(outlines ...[]geom.Vec) (pieces []triangulate.Trapezoid) {
	for _, outline := range outlines {
		pieces = append(pieces, triangulate.Trapezoids(outline)...)
	}
	return pieces
}

func box(x0, y0, x1, y1 float64) geom.Rect {
	return geom.Rect{Min: geom.V(x0, y0), Max: geom.V(x1, y1)}
}

func TestCoverTrimsTheViewToTheLowestGap(t *testing.T) {
	floor := sketch.Poly(-50, -50, -50, 0, 10.4, 0, 10.45, -3, 10.5, 0, 50, 0, 50, -50) // with a narrow crack
	roof := sketch.Box(-50, 4, 0, 50)
	cover := newCover(piecesOf(floor, roof), [][]geom.Vec{floor, roof}, box(-50, -50, 50, 50))
	for name, test := range map[string]struct{ view, open geom.Rect }{
		"tunnel":  {box(-20, -6, -5, 6), box(-20, 0, -5, 4)},
		"crack":   {box(5, -6, 15, 6), box(5, -3, 15, 6)},
		"sky":     {box(5, 10, 15, 20), box(5, 10, 15, 20)},
		"outside": {box(45, -6, 60, 6), box(45, -6, 60, 6)},
	} {
		if got := cover.Open(test.view); got != test.open {
			t.Errorf("%s: got %v, want %v", name, got, test.open)
		}
	}
	if buried := cover.Open(box(-20, -30, -5, -20)); buried.Size().Y != 0 {
		t.Errorf("underground, %v is open", buried)
	}
}

func TestCoverNeverHidesAir(t *testing.T) {
	random, trimmed := rand.New(rand.NewPCG(5, 6)), 0
	point := func(reach float64) geom.Vec { return geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(reach) }
	for range 300 {
		outlines := make([][]geom.Vec, 3)
		for i := range 15 {
			outlines[i%3] = append(outlines[i%3], point(60))
		}
		pieces, view := piecesOf(outlines...), geom.Around(point(30), 3)
		cover, ground := newCover(pieces, outlines, box(-30, -30, 30, 30)), triangulate.NewArea(pieces)
		open := cover.Open(view)
		if open != view {
			trimmed++
		}
		for range 200 {
			if p := view.Centre().Add(point(6)); !ground.Contains(p) && (p.Y < open.Min.Y || p.Y > open.Max.Y) {
				t.Fatalf("%v is air among %v, but outside %v", p, outlines, open)
			}
		}
	}
	if trimmed == 0 {
		t.Error("no view was trimmed")
	}
}

// shadeOf draws the shade of some ground at ten pixels a metre, with y pointing down.
func shadeOf(outlines ...[]geom.Vec) *image.RGBA {
	var mesh gfx.Mesh
	addShade(&mesh, piecesOf(outlines...), box(-10, -10, 30, 30))
	img := image.NewRGBA(image.Rect(0, 0, 200, 200))
	var p gfx.Painter
	p.Begin(gfx.Memory{Image: img})
	p.Mesh(&mesh, gfx.Place(geom.Vec{}, 0).Scaled(10, 10))
	p.Flush()
	return img
}

func TestShadeDeepensWithoutSeamsAndStaysInTheGround(t *testing.T) {
	whole := shadeOf(sketch.Box(2, 2, 18, 18))
	air, surface, deep := whole.RGBAAt(100, 185).A, whole.RGBAAt(100, 178).A, whole.RGBAAt(100, 100).A
	if air > 0 || surface > 10 || deep < 120 {
		t.Errorf("the shade is %d in the air, %d at the surface and %d deep down", air, surface, deep)
	}
	parts := shadeOf(sketch.Box(2, 2, 9, 18), sketch.Box(9, 2, 18, 11), sketch.Box(8, 11, 18, 18))
	if string(parts.Pix) != string(whole.Pix) {
		t.Error("three blocks are shaded unlike one of the same shape")
	}
}
