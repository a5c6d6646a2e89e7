package tools_test

import (
	"bytes"
	"math"
	"testing"

	"berm/client/editor/tools"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
)

const reach = 0.3

// drag presses at the first point, goes through the others and lets go. With one point it is a click.
func drag(s *tools.State, coordinates ...float64) {
	points := edit.Curve(coordinates...)
	for i, point := range points {
		s.Point(tools.Pointer{Pos: point.Pos, Reach: reach, Pressed: i == 0, Held: true})
	}
	s.Point(tools.Pointer{Pos: points[len(points)-1].Pos, Reach: reach})
}

// square returns a state whose level is one block from (0, 0) to (4, 4), which is selected.
func square() *tools.State {
	d := edit.New("test", "Test", edit.Worlds()[0])
	d.Add(edit.NewBlock(edit.Look{Texture: "Dirt"}, geom.V(0, 0), geom.V(4, 0), geom.V(4, 4), geom.V(0, 4)))
	s := tools.New(d)
	drag(s, 2, 2)
	return s
}

func expectBounds(t *testing.T, s *tools.State, left, bottom, right, top float64) {
	t.Helper()
	got := tools.Bounds(s.Selection())
	if got.Min.Sub(geom.V(left, bottom)).Len() > 0.01 || got.Max.Sub(geom.V(right, top)).Len() > 0.01 {
		t.Errorf("the selection covers %v, want (%v, %v) to (%v, %v)", got, left, bottom, right, top)
	}
}

func TestDraggingMovesTurnsAndScales(t *testing.T) {
	s := square()
	if s.CanUndo() {
		t.Error("a click is an edit")
	}
	drag(s, 2, 2, 5, 5, 12, 2)
	expectBounds(t, s, 10, 0, 14, 4)
	frame, _ := s.Frame()
	to := frame.Box.Centre().Lerp(frame.Scale, 2)
	drag(s, frame.Scale.X, frame.Scale.Y, to.X, to.Y)
	expectBounds(t, s, 8, -2, 16, 6)
	s.Snap = true
	frame, _ = s.Frame()
	drag(s, frame.Turn.X, frame.Turn.Y, 12+5, 2+5.3) // nearly an eighth of a turn
	half := 4 * math.Sqrt2
	expectBounds(t, s, 12-half, 2-half, 12+half, 2+half)
}

func TestPointsAreAddedMovedSnappedAndRemoved(t *testing.T) {
	s := square()
	s.Snap = true
	drag(s, 2, 4, 2.1, 6.9)
	if handles, chosen := s.Handles(); len(handles) != 5 || handles[chosen] != geom.V(2, 7) {
		t.Fatalf("the points are %v, with number %d chosen", handles, chosen)
	}
	s.Delete()
	expectBounds(t, s, 0, 0, 4, 4)
	s.Delete()
	if len(s.Doc().Items()) != 0 {
		t.Error("with no point chosen, the block is to go")
	}
}

func TestEveryEditIsUndoneAndRedone(t *testing.T) {
	s := square()
	files := [][]byte{s.Doc().Bytes()}
	for range 300 {
		s.Duplicate()
		files = append(files, s.Doc().Bytes())
	}
	for i := len(files) - 2; i >= 0; i-- {
		s.Undo()
		if !bytes.Equal(s.Doc().Bytes(), files[i]) {
			t.Fatalf("step %d did not come back", i)
		}
	}
	for s.CanRedo() {
		s.Redo()
	}
	if !bytes.Equal(s.Doc().Bytes(), files[300]) {
		t.Error("redoing did not reach the end")
	}
}

func TestACancelledDragLeavesNoTrace(t *testing.T) {
	s := square()
	before := s.Doc()
	s.Point(tools.Pointer{Pos: geom.V(2, 2), Reach: reach, Pressed: true, Held: true})
	s.Point(tools.Pointer{Pos: geom.V(9, 2), Reach: reach, Held: true})
	s.Cancel()
	s.Point(tools.Pointer{Pos: geom.V(9, 2), Reach: reach})
	if s.Doc() != before || s.CanUndo() {
		t.Error("the level has changed")
	}
}

func TestABoxSelectsAndACopyGoesToThePointer(t *testing.T) {
	s := square()
	s.Use(tools.Place)
	s.Stamp = edit.NewEntity(level.Checkpoint, geom.Vec{})
	drag(s, 2, 5) // it drops to the block
	s.Use(tools.Select)
	drag(s, -3, -3, 9, 9)
	s.Copy()
	s.Point(tools.Pointer{Pos: geom.V(22, 3.5), Reach: reach})
	s.Paste()
	expectBounds(t, s, 20, 0, 24, 7)
	if items := s.Doc().Items(); len(items) != 4 || items[2].ID() == items[0].ID() {
		t.Errorf("the level is\n%s", s.Doc().Bytes())
	}
}

func TestLinesThatComeBackAreIslands(t *testing.T) {
	s := tools.New(edit.New("test", "Test", edit.Worlds()[0]))
	s.Use(tools.Points)
	for _, point := range edit.Curve(0, 0, 8, 0, 9, 9, 4, 4, 0, 0) {
		drag(s, point.Pos.X, point.Pos.Y)
		if point.Pos.X == 9 {
			s.Undo()
		}
	}
	s.Use(tools.Freehand)
	drag(s, 20, 0, 24, 3, 28, 0, 24, -3, 20.5, -0.2)
	s.Use(tools.Zone)
	drag(s, 40, 5, 45, 0)
	items := s.Doc().Items()
	if len(items) != 3 || len(items[0].Shape.Points) != 3 || items[0].Shape.Kind != edit.Island || items[1].Shape.Kind != edit.Island {
		t.Fatalf("the level is\n%s", s.Doc().Bytes())
	}
	expectBounds(t, s, 40, 0, 45, 5)
}
