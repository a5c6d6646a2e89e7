package edit_test

import (
	"math"
	"testing"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/run"
	"berm/game/world"
)

func surface(d *edit.Document, x float64) float64 {
	height, _ := d.Surface(geom.V(x, -50))
	return height
}

func TestALineDrawnOnFromTheStartIsRiddenToItsFinish(t *testing.T) {
	d := edit.Starter("test", "Test")
	look := d.World().Ground
	d.Draw(look, edit.Curve(9, 0.3, 18, 0.8, 30, 0))
	d.Draw(look, edit.Curve(60, -1, 45, -0.5, 31, 0)) // from right to left
	if items := d.Items(); len(items) != 3 || items[2].Entity.Pos.X != 55 {
		t.Fatalf("want one hill, the start and a finish near the end:\n%s", d.Bytes())
	}
	if outcome := drive(t, d, false, run.Full, func(*world.World) {}); !outcome.Finished {
		t.Error(outcome)
	}
}

func TestALineReshapesTheHillUnderItOrBecomesALedge(t *testing.T) {
	d := flat(20)
	look := d.World().Ground
	d.Draw(look, edit.Curve(10, 0, 20, -2, 30, 0))
	got, finish := surface(d, 20), d.Items()[2].Entity.Pos.Y
	if len(d.Items()) != 3 || math.Abs(got+2) > 0.01 || math.Abs(finish+1.2) > 0.01 {
		t.Errorf("the valley is at %v, and its finish at %v", got, finish)
	}
	if ledge := d.Item(d.Draw(look, edit.Curve(-20, 5, -10, 5))); ledge.Shape.Kind != edit.Ledge || surface(d, -15) != 0 {
		t.Errorf("a line high up became a %s", ledge.Shape.Kind)
	}
}

func TestAPartLevelsTheGroundAndKeepsItsEnds(t *testing.T) {
	d := edit.New("test", "Test", edit.Worlds()[0])
	key := d.Draw(d.World().Ground, edit.Curve(0, 0, 10, 2, 20, 0, 30, 2))
	loop := edit.NewPart(edit.Loop, geom.Vec{})
	at := d.Rest(loop, geom.V(15, 2))
	d.Place(loop.Transformed(edit.Transform{Move: at}))
	for x := 10.0; x <= 20; x++ {
		if math.Abs(surface(d, x)-at.Y) > 0.01 {
			t.Errorf("at %v the ground is at %v, and the loop at %v", x, surface(d, x), at.Y)
		}
	}
	if bounds := d.Item(key).Bounds(); bounds.Min.X > 0.1 || bounds.Max.X < 29.9 {
		t.Errorf("the hill has shrunk to %v", bounds)
	}
}

func TestPlacingTheOnlyFinishOrTheStartMovesIt(t *testing.T) {
	d := flat(20)
	d.Place(edit.NewEntity(level.Finish, geom.V(30, 1)))
	d.Place(edit.NewEntity(level.Start, geom.V(5, 0)))
	if l := parsed(t, d); len(l.Entities) != 2 || l.Entities[0].Pos.X != 30 || l.Start().X != 5 {
		t.Errorf("the entities are %+v", l.Entities)
	}
}

func TestFreehandLosesTheWobble(t *testing.T) {
	var stroke []geom.Vec
	for i := range 400 {
		x := float64(i) / 10
		stroke = append(stroke, geom.V(x, 2*math.Sin(x/5)+0.06*float64(i%2)))
	}
	shape := edit.Shape{Points: edit.Freehand(stroke, 0.2)}
	if len(shape.Points) > 14 {
		t.Errorf("it has %d points", len(shape.Points))
	}
	for _, p := range shape.Line() {
		if math.Abs(p.Y-2*math.Sin(p.X/5)) > 0.35 {
			t.Fatalf("it strays to %v", p)
		}
	}
}

func TestScaledSceneryKeepsItsFootWhereItWas(t *testing.T) {
	usual := func(string) geom.Rect { return geom.Rect{Min: geom.V(-1, 0), Max: geom.V(1, 6)} }
	tree := edit.NewScenery("Tree1", geom.Vec{}).Transformed(edit.Transform{Scale: 2, Sprite: usual}).Entity
	if foot := tree.Pos.Y + 3 - tree.Size.Y/2; tree.Size != geom.V(4, 12) || foot != 0 {
		t.Errorf("it is %v large, with its foot at %v", tree.Size, foot)
	}
}
