// Package tools is what the editor's pointer and commands do to a level: drawing, placing, selecting and dragging, with undo.
// It works in the level's metres, and draws nothing.
package tools

import (
	"math"

	"berm/game/geom"
	"berm/game/level/edit"
)

// Tool is what a press of the pointer does.
type Tool int

// The tools.
const (
	Select   Tool = iota
	Freehand      // draws ground along the pointer's way
	Points        // draws ground through one point after another
	Place         // puts down the Stamp
	Zone          // drags out a zone
)

// Pointer is the pointer in one frame.
type Pointer struct {
	Pos geom.Vec
	// Reach is how near, in metres, it must be to something small to be on it. So it grows as the view zooms out.
	Reach         float64
	Pressed, Held bool // Pressed is set in the frame in which its button goes down
	Shift         bool
	Free          bool // nothing snaps, or drops to the ground
}

// State is a level being edited, and all that the tools remember.
type State struct {
	// Snap keeps points to the grid and to each other, and angles and sizes to round steps.
	Snap bool
	// Kind is what the drawing tools make, or "" for whatever the line suggests. Behind makes it scenery, which is not solid.
	Kind   edit.ShapeKind
	Behind bool
	// Corners joins the Points tool's points with straight lines. Shift does the opposite.
	Corners bool
	Stamp   *edit.Item // what Place puts down
	// Sprite is as in [edit.Transform].
	Sprite func(name string) geom.Rect

	doc        *edit.Document
	tool       Tool
	selection  []*edit.Item
	handles    []geom.Vec // of the one selected item
	point      int        // the chosen one among them, or noPoint
	undo, redo []*edit.Document
	clipboard  []*edit.Item

	pointer Pointer
	drag    *drag
	line    []edit.Point // that is being drawn
	box     *geom.Rect   // that is being dragged out
}

const noPoint = -1

// drag is a press of the pointer that has not been let go.
type drag struct {
	before *edit.Document
	from   geom.Vec
	moved  bool // far enough to be more than a click
	// move is called in each frame in which the pointer moves, once it has moved, and end when it is let go. Either may be nil.
	move, end func(Pointer)
}

// New starts on a level, with nothing to undo.
func New(doc *edit.Document) *State { return &State{doc: doc, point: noPoint} }

// Doc returns the level as it is now. Each edit makes a new one, so this one never changes.
func (s *State) Doc() *edit.Document { return s.doc }

// Tool returns the tool in use.
func (s *State) Tool() Tool { return s.tool }

// Use changes the tool, after finishing what the last one began.
func (s *State) Use(tool Tool) {
	s.Finish()
	s.tool = tool
	if tool != Select {
		s.Choose()
	}
}

// Dragging reports whether the pointer's button is down.
func (s *State) Dragging() bool { return s.drag != nil }

// Box returns the box that is being dragged out, or nil.
func (s *State) Box() *geom.Rect { return s.box }

// Point follows the pointer. Call it in every frame.
func (s *State) Point(p Pointer) {
	last := s.pointer
	s.pointer = p
	if p.Pressed && s.drag == nil {
		s.drag = &drag{before: s.doc, from: p.Pos}
		s.press(p)
	}
	d := s.drag
	if d == nil {
		return
	}
	d.moved = d.moved || p.Pos.Sub(d.from).Len() > p.Reach/2
	if d.moved && d.move != nil && p.Pos != last.Pos {
		d.move(p)
	}
	if !p.Held {
		if d.end != nil {
			d.end(p)
		}
		s.drag, s.box = nil, nil
		s.remember(d.before)
	}
}

func (s *State) press(p Pointer) {
	switch s.tool {
	case Select:
		s.pressSelect(p)
	case Freehand:
		s.pressFreehand(p)
	case Points:
		s.pressPoints(p)
	case Place:
		s.drag.end = func(Pointer) { s.dragTo(func(d *edit.Document) { d.Place(s.Preview()) }) }
	case Zone:
		s.pressZone(p)
	}
}

// Cancel gives up a drag, finishes a line of points, or else drops the selection. It reports false if there was none of these.
func (s *State) Cancel() bool {
	switch {
	case s.drag != nil:
		s.show(s.drag.before)
		s.drag, s.box, s.line = nil, nil, nil
	case len(s.line) > 0:
		s.Finish()
	case len(s.selection) > 0:
		s.Choose()
	default:
		return false
	}
	return true
}

// Preview returns what Place would put down where the pointer is, or nil with another tool.
func (s *State) Preview() *edit.Item {
	if s.tool != Place {
		return nil
	}
	return s.Stamp.Transformed(edit.Transform{Move: s.rest(s.doc, s.Stamp, s.pointer.Pos).Sub(s.Stamp.Anchor())})
}

// rest returns where an item's anchor goes if it is held at a point.
func (s *State) rest(doc *edit.Document, item *edit.Item, pos geom.Vec) geom.Vec {
	if s.pointer.Free {
		return pos
	}
	return doc.Rest(item, s.onGrid(pos))
}

// Grid returns the metres between the lines of the grid, which is coarser from further off.
func (s *State) Grid() float64 { return math.Exp2(math.Ceil(math.Log2(max(1.5*s.pointer.Reach, 0.1)))) }

// step rounds a value to a multiple of size, while snapping.
func (s *State) step(value, size float64) float64 {
	if !s.Snap || s.pointer.Free {
		return value
	}
	return math.Round(value/size) * size
}

func (s *State) onGrid(pos geom.Vec) geom.Vec {
	return geom.V(s.step(pos.X, s.Grid()), s.step(pos.Y, s.Grid()))
}

// snapped returns a point on the grid, or on a point of a block nearby. The blocks that are selected do not count.
func (s *State) snapped(pos geom.Vec) geom.Vec {
	if !s.Snap || s.pointer.Free {
		return pos
	}
	around := geom.Around(pos, s.pointer.Reach)
	for _, item := range s.doc.Items() {
		if item.Block == nil || !item.Bounds().Overlaps(around) || s.isSelected(item.Key) {
			continue
		}
		handles := item.Handles()
		if n := nearest(handles, pos, s.pointer.Reach); n != noPoint {
			return handles[n]
		}
	}
	return s.onGrid(pos)
}

// nearest returns the index of the point that is nearest to pos, or noPoint if none is within reach.
func nearest(points []geom.Vec, pos geom.Vec, reach float64) int {
	found := noPoint
	for n, point := range points {
		if distance := point.Sub(pos).Len(); distance < reach {
			found, reach = n, distance
		}
	}
	return found
}
