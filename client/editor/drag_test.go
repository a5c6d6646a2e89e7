package editor

import (
	"fmt"
	"image"
	"math"
	"testing"

	"berm/client/editor/tools"
	"berm/e2e/testkit"
	"berm/game/geom"
	"berm/game/level/edit"
	"berm/ui/paint"
)

// BenchmarkDrag is the editor's work in one frame of moving or turning 20,000 vertices, all of them in sight.
func BenchmarkDrag(b *testing.B) {
	for _, blocks := range []int{1, 1000} {
		for _, how := range []string{"move", "turn"} {
			b.Run(fmt.Sprint(how, "/", blocks), func(b *testing.B) { benchmarkDrag(b, blocks, how == "turn") })
		}
	}
}

func benchmarkDrag(b *testing.B, blocks int, turn bool) {
	const vertices, length = 20_000, 500.0
	var items []*edit.Item
	for block := range blocks {
		var outline []geom.Vec
		for i := range vertices/blocks - 2 {
			x := float64(block*vertices/blocks+i) * length / vertices
			outline = append(outline, geom.V(x, math.Sin(x/5)))
		}
		outline = append(outline, geom.V(outline[len(outline)-1].X, -20), geom.V(outline[0].X, -20))
		items = append(items, edit.NewBlock(edit.Look{}, outline...))
	}
	doc := edit.New("test", "Test", edit.Worlds()[0])
	doc.Add(items...)
	t, canvas := tools.New(doc), testkit.Must(paint.NewCanvas())
	t.ChooseAll()
	v, pointer := view{centre: geom.V(length/2, 0), zoom: 1.8}, tools.Pointer{Pos: geom.V(100.2, -10), Reach: 5}
	t.Point(pointer)
	if frame, _ := t.Frame(); turn {
		pointer.Pos = frame.Turn
	}
	pointer.Pressed, pointer.Held = true, true
	t.Point(pointer)
	pointer.Pressed, pointer.Pos.X = false, pointer.Pos.X+5
	for b.Loop() {
		canvas.Begin(image.Pt(1280, 720), 1)
		v.settle(canvas, canvas.Bounds())
		pointer.Pos.X += 0.001
		t.Point(pointer)
		o := overlay{canvas: canvas, view: &v, sight: v.shown.Bounds()}
		o.zones(t.Doc().Items())
		o.selection(t)
	}
	if t.Doc() == doc {
		b.Fatal("nothing was dragged")
	}
}
