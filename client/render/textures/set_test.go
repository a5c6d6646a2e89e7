package textures

import (
	"bytes"
	"image"
	"image/png"
	"strconv"
	"testing"
	"testing/fstest"

	"berm/assets/art"
	"berm/assets/xmoto"
	"berm/client/render/gfx"
	"berm/game/level"
)

// cacheWith returns a cache whose theme has one texture, Rock, of a size.
func cacheWith(t *testing.T, width, height int) *Cache {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return NewCache(fstest.MapFS{"rock.png": {Data: data.Bytes()}}, &xmoto.Theme{
		Textures: map[string]xmoto.Sprite{"Rock": {Frames: []xmoto.Frame{{File: "rock.png"}}}},
	})
}

// walled returns a level that has only the blocks at its limits.
func walled() *level.Level { return &level.Level{Blocks: make([]level.Block, 4)} }

func TestANarrowTextureRepeatsMoreOften(t *testing.T) {
	for width, span := range map[int]float64{64: 1, 128: 2, 256: 4, 512: 4} {
		if g := cacheWith(t, width, width).ForLevel(walled(), false).Ground("Rock", false); g.Own || g.Surface.Span != span {
			t.Errorf("%d pixels cover %v m, want %v", width, g.Surface.Span, span)
		}
	}
}

func TestOwnArtReplacesAnOversizedImage(t *testing.T) {
	if !cacheWith(t, gfx.MaxTextureSide+1, 1).ForLevel(walled(), false).Ground("Rock", false).Own {
		t.Error("the image was used")
	}
}

func TestOwnStyleIgnoresTheTheme(t *testing.T) {
	if k := cacheWith(t, 8, 8).ForLevel(walled(), true); k.Themed || !k.Ground("Rock", false).Own {
		t.Error("the theme was used")
	}
}

func TestLevelsShareTextures(t *testing.T) {
	cache := cacheWith(t, 8, 8)
	for _, name := range []string{"Rock", "Dirt"} {
		texture := func() *gfx.Texture { return cache.ForLevel(walled(), false).Ground(name, false).Surface.At(0) }
		if first := texture(); first == nil || first != texture() {
			t.Errorf("%s was made twice", name)
		}
	}
}

func TestALevelGetsOnlySoManyPatterns(t *testing.T) {
	k, patterns := cacheWith(t, 8, 8).ForLevel(walled(), true), 0
	for i := range 10 * maxOwnGrounds {
		patterns += len(k.Ground("Dirt"+strconv.Itoa(i), false).Surface.Frames)
	}
	if patterns != maxOwnGrounds {
		t.Errorf("%d patterns", patterns)
	}
}

func TestTheSkyPicksTheLand(t *testing.T) {
	for sky, want := range map[string]art.Land{"sky1": art.Meadow, "sky2": art.Canyon, "NightSky": art.Night, "Snow": art.Alpine} {
		if got := landOf(&level.Level{Sky: level.Sky{Texture: sky}}, true); got != want {
			t.Errorf("%s: land %d, want %d", sky, got, want)
		}
	}
}
