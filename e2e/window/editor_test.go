//go:build e2e && linux

package window_test

import (
	"path/filepath"
	"strconv"
	"testing"

	"berm/e2e/harness"
)

// drag draws with the mouse, through pairs of fractions of the window's width and height.
func (g *game) drag(points ...float64) {
	g.t.Helper()
	for i := 0; i < len(points); i += 2 {
		move := []string{"mousemove", strconv.Itoa(int(points[i] * float64(g.width))), strconv.Itoa(int(points[i+1] * float64(g.height)))}
		if i == 0 {
			g.send(append(move, "mousedown", "1")...)
		} else {
			g.send(append(move, "key", idleKey)...)
		}
	}
	g.send("mouseup", "1", "key", idleKey)
}

func TestALevelIsDrawnRiddenAndSavedAndXMotoRidesIt(t *testing.T) {
	t.Parallel()
	g := start(t, harness.Isolated(t), "")
	g.choose("editor").on("editor").expect(`msg=checked problems=1`) // it has no finish
	g.shot("editor-new").drag(0.33, 0.585, 0.4, 0.58, 0.47, 0.57, 0.54, 0.575, 0.62, 0.59, 0.7, 0.59)
	g.expect(`msg=checked problems=0`)
	g.press("4").click(0.36, 0.58).shot("editor-drawn") // a strawberry

	g.press("F5").on("test-ride")
	g.hold("Up")
	g.expect(`msg=try finished=true`)
	g.release("Up")
	g.shot("editor-finish").press("Escape").on("editor").shot("editor-ridden")

	g.press("ctrl+s").on("question").press("h i l l s Return").expect(`msg=saved`)
	harness.StockFinishes(t, filepath.Join(g.home, "levels", "hills.lvl"))
}
