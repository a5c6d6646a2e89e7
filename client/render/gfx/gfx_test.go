package gfx

import (
	"image"
	"image/color"
	"testing"
	"testing/synctest"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

func drawn(size int, draw func(*Painter)) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	var p Painter
	p.Begin(Memory{Image: img})
	draw(&p)
	p.Flush()
	return img
}

func star() sketch.Picture {
	return sketch.New(-1, -1, 1, 1, func(c *sketch.Canvas) { c.Fill(sketch.Star(5, 0.2, 0.9), sketch.White()) })
}

func TestTrianglesShareASideWithoutGapOrOverlap(t *testing.T) {
	half := sketch.White().Fade(0.5)
	img := drawn(16, func(p *Painter) { p.Gradient(geom.Rect{Max: geom.V(16, 16)}, half, half) })
	for i, channel := range img.Pix {
		if channel != 128 {
			t.Fatalf("pixel %d has %d", i/4, channel)
		}
	}
}

func TestASpriteLosesNothingToItsOutline(t *testing.T) {
	outlined := NewSprite(star())
	to := Place(geom.V(100, 100), 0.4).Scaled(-70, 90)
	got := drawn(200, func(p *Painter) { p.Sprite(&outlined, to, sketch.White()) })
	want := drawn(200, func(p *Painter) {
		p.use(outlined.Texture, to.Zoom()*outlined.span(), false)
		uv := outlined.UV
		p.quad(
			&[4]geom.Vec{to.Apply(geom.V(-1, 1)), to.Apply(geom.V(1, 1)), to.Apply(geom.V(1, -1)), to.Apply(geom.V(-1, -1))},
			&[4]geom.Vec{uv.Min, {X: uv.Max.X, Y: uv.Min.Y}, uv.Max, {X: uv.Min.X, Y: uv.Max.Y}}, sketch.White(), sketch.White())
	})
	if want.RGBAAt(100, 100) != (color.RGBA{255, 255, 255, 255}) {
		t.Fatal("the sprite was not drawn")
	}
	for i := range want.Pix {
		if max(got.Pix[i], want.Pix[i])-min(got.Pix[i], want.Pix[i]) > 2 {
			t.Fatalf("pixel %d is %d, want %d", i/4, got.Pix[i], want.Pix[i])
		}
	}
}

func TestATextureHasAboutOneTexelAPixel(t *testing.T) {
	texture := FromPicture(star())
	for _, pixels := range []float32{30, 100, 333, 700} {
		if width, _ := texture.at(float64(pixels)).texels(); width < pixels*0.98 || width > pixels*maxTexelsPerPixel {
			t.Errorf("%v texels for %v pixels", width, pixels)
		}
	}
}

func TestAnotherSizeStandsInUntilTheRightOneIsReady(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		texture := FromPicture(star())
		large := texture.nearest(200)
		if texture.nearest(140) != large {
			t.Error("the frame waited for a new size")
		}
		synctest.Wait()
		if small := texture.nearest(140); small == large || small != texture.at(140) {
			t.Error("the right size never came")
		}
	})
}

func TestAnimationsLoop(t *testing.T) {
	seconds := func(i int) float64 { return []float64{0.1, 0.3, 0.1}[i] }
	for time, want := range map[float64]int{0: 0, 0.15: 1, 0.45: 2, 5.05: 0, 5.39: 1} {
		if got := FrameAt(time, 3, seconds); got != want {
			t.Errorf("at %v s: frame %d, want %d", time, got, want)
		}
	}
}
