package terrain

import (
	"image"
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
