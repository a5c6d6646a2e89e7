package render

import (
	"fmt"
	"testing"

	"berm/e2e/testkit"
	"berm/game/geom"
	"berm/game/level"
)

func TestAPreviewShowsWhereSomethingHappens(t *testing.T) {
	for _, hill := range []float64{60, 210} {
		ground := ""
		for x := 0.0; x <= 300; x += 5 {
			height := 0.0
			if x == hill {
				height = 4
			}
			ground += fmt.Sprintf(`<vertex x="%v" y="%v"/>`, x, height)
		}
		lvl := testkit.Must(level.Parse([]byte(`<level id="test"><limits left="0" right="300" bottom="-10" top="30"/>
			<block id="ground"><position x="0" y="0"/><usetexture id="Dirt"/>` + ground + `<vertex x="300" y="-9"/><vertex x="0" y="-9"/></block>
			<entity id="start" typeid="PlayerStart"><position x="3" y="0"/></entity>
			<entity id="end" typeid="EndOfLevel"><position x="295" y="0.5"/></entity></level>`)))
		half := geom.V(17, 7)
		spot := ownAssets().NewScenery(lvl, Own).tellingSpot(half)
		if centre := spot.viewCentre(half, lvl.Limits); centre.X < hill-half.X || centre.X > hill+half.X {
			t.Errorf("the only hill is at %v, and the preview is of %v", hill, centre)
		}
	}
}
