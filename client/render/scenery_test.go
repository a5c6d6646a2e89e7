package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"

	"berm/assets/campaign"
	"berm/assets/levels"
	"berm/assets/xmoto"
	"berm/client/render/camera"
	"berm/client/render/figure"
	"berm/client/render/gfx"
	"berm/e2e/testkit"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/world"
)

func ownAssets() *Assets { return NewAssets(fstest.MapFS{}, new(xmoto.Theme)) }

func rgb(hex uint32) color.RGBA { return color.RGBA{byte(hex >> 16), byte(hex >> 8), byte(hex), 255} }

const blue, red, green, yellow, white = 0x0000ff, 0xff0000, 0x00ff00, 0xffff00, 0xffffff

// themedAssets has a theme of flat colours. Flag is red over green, and Broken cannot be read.
func themedAssets() *Assets {
	file := func(upper, lower uint32) *fstest.MapFile {
		img := image.NewRGBA(image.Rect(0, 0, 256, 256))
		for i := range 256 * 256 {
			img.SetRGBA(i%256, i/256, rgb([]uint32{upper, lower}[i/256/128]))
		}
		var data bytes.Buffer
		_ = png.Encode(&data, img) // into memory
		return &fstest.MapFile{Data: data.Bytes()}
	}
	return NewAssets(fstest.MapFS{
		"Textures/Textures/blue.png": file(blue, blue), "Textures/Textures/white.png": file(white, white),
		"Textures/Textures/flag.png": file(red, green), "Textures/Textures/broken.png": {Data: []byte("junk")},
		"Textures/Effects/edge.png":  file(yellow, yellow),
		"Textures/Anims/blink00.png": file(red, red), "Textures/Anims/blink01.png": file(green, green),
		"Textures/Anims/coin.png": file(yellow, yellow),
	}, testkit.Must(xmoto.ParseTheme([]byte(`<xmoto_theme name="Test">
		<sprite type="Texture" name="sky1" file="blue.png"/><sprite type="Texture" name="White" file="white.png"/>
		<sprite type="Texture" name="Flag" file="flag.png"/><sprite type="Texture" name="Broken" file="broken.png"/>
		<sprite type="EdgeEffect" name="Lip" file="edge.png" scale="1" depth="1"/>
		<sprite type="Entity" name="Coin" file="coin.png"/><sprite type="Entity" name="BigTree" file="coin.png"/>
		<sprite type="Entity" name="Blink" fileBase="blink" fileExtension="png" delay="1"><frame/><frame/></sprite>
	</xmoto_theme>`))))
}

// square returns a block from (−2, −2) to (2, 2) whose top has an edge.
func square(position, texture, edge string) string {
	return fmt.Sprintf(`<block id="b"><position %s/><usetexture %s/><vertex x="-2" y="-2"/><vertex x="-2" y="2" edge=%q/>
		<vertex x="2" y="2"/><vertex x="2" y="-2"/></block>`, position, texture, edge)
}

func entity(kind, sprite string, z int) string {
	return fmt.Sprintf(`<entity id="e" typeid=%q><position x="0" y="0"/>`+
		`<param name="name" value=%q/><param name="z" value="%d"/></entity>`, kind, sprite, z)
}

// newShot returns the scenery of a level's elements, and a shot of the ten metres around the origin.
func newShot(assets *Assets, elements string) (*Scenery, *Shot) {
	lvl := testkit.Must(level.Parse([]byte(`<level id="test">` + elements + `</level>`)))
	still := world.NewScene(testkit.Must(world.NewTrack(lvl)))
	return assets.NewScenery(lvl, Themed), &Shot{View: camera.At(image.Rect(0, 0, 125, 100), geom.Vec{}, 0.2), Scene: &still}
}

func colourAt(scenery *Scenery, shot *Shot, p geom.Vec) color.RGBA {
	at := shot.View.ToScreen(p)
	return scenery.Picture(shot).RGBAAt(int(at.X), int(at.Y))
}

func TestDrawsThemedLevelsAsXMotoDoes(t *testing.T) {
	const plain = `id="White"`
	const layers = `<limits left="-50" right="50" bottom="-50" top="5"/>` +
		`<layeroffsets><layeroffset x="1" y="1" frontlayer="true"/><layeroffset x="0.9" y="1"/></layeroffsets>`
	assets := themedAssets()
	for name, test := range map[string]struct {
		elements string
		at       geom.Vec
		want     uint32
	}{
		"the sky":                    {"", geom.Vec{}, blue},
		"an empty block":             {`<block id="b"/>`, geom.Vec{}, blue},
		"a tint":                     {square("", plain+` color_r="0" color_b="0"`, ""), geom.Vec{}, green},
		"a texture is upside down":   {square("", `id="Flag"`, ""), geom.V(0, 1), red},
		"a texture's scale":          {square("", `id="Flag" scale="2"`, ""), geom.V(0, 1.5), green},
		"an edge hangs down":         {square("", plain, "Lip"), geom.V(0, 1.5), yellow},
		"an edge ends at its depth":  {square("", plain, "Lip"), geom.V(0, 0.7), white},
		"an unknown edge":            {square("", plain, "Grass"), geom.V(0, 1.8), white},
		"blocks go by texture name":  {square("", plain, "") + square("", `id="Flag"`, ""), geom.V(0, 1), white},
		"ground covers background":   {square(`background="true"`, plain, "") + square("", `id="Flag"`, ""), geom.V(0, 1), red},
		"a background layer block":   {square(`background="true" islayer="true"`, plain, ""), geom.Vec{}, blue},
		"a sprite behind the ground": {square("", plain, "") + entity("Sprite", "Coin", -1), geom.Vec{}, white},
		"a sprite before the ground": {square("", plain, "") + entity("Sprite", "Coin", 1), geom.Vec{}, yellow},
		"sprites go by theme order":  {entity("Sprite", "Blink", 1) + entity("Sprite", "Coin", 1), geom.Vec{}, red},
		"a front layer covers all": {
			layers + square(`islayer="true" layerid="0"`, plain, "") + entity("Sprite", "Coin", 1), geom.Vec{}, white,
		},
		"parallax shifts a layer":     {layers + square(`islayer="true" layerid="1"`, plain, ""), geom.V(4.4, 0), white},
		"a replaced strawberry":       {replaced("Strawberry", "Coin") + entity("Strawberry", "", 0), geom.Vec{}, yellow},
		"a finish replaced with none": {replaced("Flower", "_None_") + entity("EndOfLevel", "", 0), geom.Vec{}, blue},
	} {
		scenery, shot := newShot(assets, test.elements)
		if got := colourAt(scenery, shot, test.at); got != rgb(test.want) {
			t.Errorf("%s: got %v, want %v", name, got, rgb(test.want))
		}
	}
}

func replaced(usual, other string) string {
	return fmt.Sprintf(`<theme_replacements><sprite_replacement old_name=%q new_name=%q/></theme_replacements>`, usual, other)
}

func TestSpritesAnimate(t *testing.T) {
	scenery, shot := newShot(themedAssets(), entity("Sprite", "Blink", 0))
	shot.Time = 1500 * time.Millisecond
	if got := colourAt(scenery, shot, geom.Vec{}); got != rgb(green) {
		t.Errorf("the second frame is %v", got)
	}
}

func TestOwnArtStandsInForWhatAThemeLacks(t *testing.T) {
	assets := themedAssets()
	for _, elements := range []string{square("", `id="Broken"`, ""), square("", `id="Unheard"`, ""), entity("Wrecker", "", 0)} {
		scenery, shot := newShot(assets, elements)
		if got := colourAt(scenery, shot, geom.Vec{}); got == rgb(blue) || got.A != 255 {
			t.Errorf("%s: nothing was drawn, only %v", elements, got)
		}
	}
}

func TestAMovingBlockGlidesBetweenTicks(t *testing.T) {
	scenery, shot := newShot(themedAssets(), square(`dynamic="true"`, `id="White"`, ""))
	shot.Previous, shot.Blend = new(world.Scene), 0.5
	shot.Scene.CopyTo(shot.Previous)
	shot.Scene.PlaceBody(0, geom.V(1.6, 0), 0)
	inside, beyond := colourAt(scenery, shot, geom.V(2.6, 0)), colourAt(scenery, shot, geom.V(3.1, 0))
	if inside != rgb(white) || beyond != rgb(blue) {
		t.Errorf("around 2.8 m, where its side should be, lie %v and %v", inside, beyond)
	}
}

func TestEachWorldCoversItsViewport(t *testing.T) {
	assets := ownAssets()
	for _, part := range campaign.Worlds() {
		name := part.Levels[0] + ".lvl"
		track := testkit.Must(world.NewTrack(testkit.Must(level.Parse(testkit.Must(fs.ReadFile(levels.FS(), name))))))
		if !assets.Preview(track, Own, image.Pt(96, 54)).Opaque() {
			t.Errorf("%s has holes", name)
		}
	}
}

func TestSurvivesAbsurdLevels(t *testing.T) {
	styles := []*Assets{ownAssets(), themedAssets()}
	for _, elements := range []string{
		`<limits left="5" right="-5" bottom="5" top="-5"/>`,
		`<limits left="-1e9" right="1e9" bottom="-1e9" top="1e9"/>`,
		`<limits left="0" right="1e30" bottom="0" top="0"/>`,
		`<info><sky zoom="1e-30" offset="1e30">sky1</sky></info>` + square(`x="1e30"`, `id="White" scale="0"`, "Grass"),
	} {
		if lvl, err := level.Parse([]byte(`<level id="test">` + elements + `</level>`)); err == nil {
			for _, assets := range styles {
				if track, err := world.NewTrack(lvl); err == nil && assets.Preview(track, Themed, image.Pt(32, 18)).Rect.Empty() {
					t.Errorf("%s: no picture", elements)
				}
			}
		}
	}
}

func TestMinimapShowsSolidGroundOnly(t *testing.T) {
	lvl := testkit.Must(level.Parse([]byte(`<level id="test"><limits left="-10" right="10" bottom="-5" top="5"/>` +
		square(`x="-5"`, "", "") + square(`x="5" background="true"`, "", "") + `</level>`)))
	m := NewMinimap(lvl, image.Pt(100, 100))
	alpha := func(p geom.Vec) byte { return m.Image.RGBAAt(int(m.ToMap(p).X), int(m.ToMap(p).Y)).A }
	if size := m.Image.Rect.Size(); size != image.Pt(100, 50) || alpha(geom.V(-5, 0)) != 255 || alpha(geom.V(5, 0)) != 0 {
		t.Errorf("a map of %v with %d on the ground and %d on the background", size, alpha(geom.V(-5, 0)), alpha(geom.V(5, 0)))
	}
}

func TestEffectsReportALandingOnce(t *testing.T) {
	scenery, _ := newShot(ownAssets(), square(`y="-2"`, "", ""))
	effects, landings := scenery.NewEffects(), 0
	for frame := range 100 {
		pose := figure.Standing(geom.V(0, max(3-0.05*float64(frame), 0)))
		if effects.Follow(&pose, geom.V(0, -10), 10*time.Millisecond) > 0 {
			landings++
		}
	}
	if landings != 1 {
		t.Errorf("%d landings", landings)
	}
}

// nowhere is a target that drops what it is given.
type nowhere image.Rectangle

func (n nowhere) Bounds() image.Rectangle { return image.Rectangle(n) }
func (nowhere) Draw(*gfx.Batch)           {}

func TestAFrameMakesNoGarbage(t *testing.T) {
	for _, assets := range []*Assets{ownAssets(), themedAssets()} {
		scenery, shot := newShot(assets, square(`y="-2"`, "", "Grass")+entity("Strawberry", "", 0))
		shot.Figures, shot.Effects = []Figure{{Pose: figure.Standing(geom.Vec{}), Opacity: 1}}, scenery.NewEffects()
		shot.Effects.React([]event.Event{{Kind: event.Finish}})
		var painter gfx.Painter
		var target gfx.Target = nowhere(shot.View.Viewport)
		for _, quality := range []Quality{High, Medium, Low} {
			if count := testing.AllocsPerRun(10, func() {
				shot.Effects.Follow(&shot.Figures[0].Pose, geom.V(0, -10), time.Millisecond)
				scenery.draw(&painter, target, shot, quality)
			}); count > 0 {
				t.Errorf("%v allocations a frame", count)
			}
		}
	}
}
