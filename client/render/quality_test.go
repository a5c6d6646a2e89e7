package render

import (
	"image"
	"testing"
	"testing/fstest"

	"berm/client/render/gfx"
)

// The memory target filters alike at both qualities, so away from glows any difference is one of scenery.
func TestLowQualityShowsTheSameScenery(t *testing.T) {
	for name, elements := range map[string]string{
		"a tree behind the ground": entity("Sprite", "BigTree", -1),
		"a tree in front":          entity("Sprite", "BigTree", 1),
		"a block before a tree":    entity("Sprite", "BigTree", -1) + square(`x="1"`, `id="Flag"`, "Lip"),
		"a sky with a picture":     `<info><sky zoom="1">Flag</sky></info>`,
	} {
		scenery, shot := newShot(themedAssets(), elements)
		high, low := scenery.Picture(shot), image.NewRGBA(shot.View.Viewport)
		scenery.draw(new(gfx.Painter), gfx.Memory{Image: low}, shot, Low)
		differing, colours := 0, map[[4]byte]bool{}
		for i := 0; i < len(high.Pix); i += 4 {
			colours[[4]byte(high.Pix[i:])] = true
			if [4]byte(high.Pix[i:]) != [4]byte(low.Pix[i:]) {
				differing++
			}
		}
		if differing > 0 || len(colours) < 2 {
			t.Errorf("%s: %d pixels differ, in a picture of %d colours", name, differing, len(colours))
		}
	}
}

func TestASoftwareDriverIsKnownByItsThreads(t *testing.T) {
	proc := fstest.MapFS{"self/task/7/comm": {Data: []byte("berm\n")}, "self/task/8/comm": {Data: []byte("berm:gdrv0\n")}}
	if SoftwareDriver(proc) || SoftwareDriver(fstest.MapFS{}) {
		t.Error("a graphics card, or a system without /proc, is taken for software")
	}
	proc["self/task/9/comm"] = &fstest.MapFile{Data: []byte("llvmpipe-0\n")}
	if !SoftwareDriver(proc) {
		t.Error("llvmpipe is taken for a graphics card")
	}
}
