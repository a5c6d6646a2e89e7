package editor

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/editor/tools"
	"berm/client/input"
	"berm/game/geom"
	"berm/ui/paint"
	"berm/ui/widget"
)

const (
	reach       = 9   // interface units from something small, within which the pointer is on it
	scrollEdge  = 14  // how near to the stage's border a drag scrolls the view
	scrollSpeed = 420 // units a second
	arrowKeys   = widget.Up | widget.Down | widget.Left | widget.Right
)

// cursor is the pointer on the stage, which a mouse, the arrow keys or a stick moves.
type cursor struct {
	at      paint.Point
	steered bool    // by keys or a stick, so that the editor must draw it
	pad     bool    // by a stick
	moving  float64 // seconds for which it has been steered without a stop
	inside  bool
	panning bool
	held    bool // a press that began on the stage has not been let go
}

// point moves the cursor and the view, and has the tools follow.
func (e *Editor) point(c *widget.Context, focused bool) {
	in, cur, held := c.Input(), &e.cursor, &e.Window.Devices.Held
	e.followMouse(in)
	pressed := false
	if focused {
		pressed = e.steer(c)
	}
	if !held[ebiten.KeySpace] && c.Clicked(e.view.stage) {
		pressed = true
	}
	cur.held = (cur.held || pressed) && (in.Held || held[ebiten.KeyEnter] || e.padTravel(input.ButtonA) > 0.5)
	if cur.held || cur.moving > 0 {
		e.scrollAtEdge()
	}
	if cur.inside && in.Wheel != 0 {
		e.view.zoomAt(cur.at, math.Pow(1.18, min(max(in.Wheel, -5), 5)))
	}
	pos := e.view.toWorld(cur.at)
	if pressed && e.tool == rideTool {
		e.ride(&pos)
		return
	}
	e.tools.Point(tools.Pointer{
		Pos: pos, Reach: reach / e.view.shownZoom, Pressed: pressed, Held: cur.held, Shift: in.Extend, Free: held[ebiten.KeyAlt],
	})
	if e.tool == zoneTool && e.tools.Tool() == tools.Select { // a new zone is selected
		e.tool = selectTool
	}
}

func (e *Editor) followMouse(in widget.Input) {
	cur := &e.cursor
	grabbing := in.Secondary || in.Held && e.Window.Devices.Held[ebiten.KeySpace] && !cur.held
	if cur.panning && grabbing {
		e.view.pan(cur.at.X-in.Pointer.X, cur.at.Y-in.Pointer.Y)
	}
	if in.Moved || in.Click || grabbing {
		cur.at, cur.steered, cur.pad = in.Pointer, false, false
		cur.inside = e.view.stage.Contains(in.Pointer)
	}
	cur.panning = grabbing && (cur.panning || cur.inside)
}

// steer moves the cursor by the arrow keys or the left stick, and reports whether its button was pressed.
func (e *Editor) steer(c *widget.Context) (pressed bool) {
	cur, held, seconds := &e.cursor, &e.Window.Devices.Held, e.frameSeconds()
	key := func(k ebiten.Key) float64 {
		if held[k] && !c.Input().Extend && e.Window.Top() == e.screen {
			return 1
		}
		return 0
	}
	stick := e.stick(input.StickLeft)
	way := stick.Add(geom.V(key(ebiten.KeyArrowRight)-key(ebiten.KeyArrowLeft), key(ebiten.KeyArrowDown)-key(ebiten.KeyArrowUp)))
	fromPad := c.Input().FromPad
	if stick != (geom.Vec{}) || !fromPad { // the D-pad is left to move the focus to the panels
		c.Take(arrowKeys)
	}
	pressed = c.Take(widget.Confirm)
	cur.moving += seconds
	if way == (geom.Vec{}) {
		cur.moving = 0
	}
	if way == (geom.Vec{}) && !pressed {
		return false
	}
	if !cur.inside {
		cur.at = e.view.stage.Middle()
	}
	step := way.Scale(seconds * min(70+500*cur.moving, 380)) // slow at first, for small corrections
	cur.at = e.view.stage.Inset(1, 1).Clamp(paint.Point{X: cur.at.X + step.X, Y: cur.at.Y + step.Y})
	cur.steered, cur.inside, cur.pad = true, true, stick != geom.Vec{} || fromPad
	return pressed
}

// scrollAtEdge lets a drag go on beyond the stage.
func (e *Editor) scrollAtEdge() {
	at := e.cursor.at
	inner := e.view.stage.Inset(scrollEdge, scrollEdge).Clamp(at)
	way := geom.V(at.X-inner.X, at.Y-inner.Y).Unit().Scale(scrollSpeed * e.frameSeconds())
	e.view.pan(way.X, way.Y)
}

// moveViewByPad pans with the right stick, and zooms with the triggers.
func (e *Editor) moveViewByPad() {
	way := e.stick(input.RightStickLeft).Scale(1.5 * scrollSpeed * e.frameSeconds())
	e.view.pan(way.X, way.Y)
	if zoom := e.padTravel(input.ButtonRT) - e.padTravel(input.ButtonLT); zoom != 0 {
		e.view.zoomAt(e.view.stage.Middle(), math.Exp(1.6*zoom*e.frameSeconds()))
	}
}

// frameSeconds returns how long the last frame took, short of a stall.
func (e *Editor) frameSeconds() float64 { return min(e.Window.Elapsed.Seconds(), 0.1) }

// stick returns which way a stick is pushed, with y pointing down. Left is the first of its four directions.
func (e *Editor) stick(left input.Button) geom.Vec {
	return geom.V(e.padTravel(left+1)-e.padTravel(left), e.padTravel(left+3)-e.padTravel(left+2))
}

// padTravel returns how far a button is pressed on any gamepad.
func (e *Editor) padTravel(button input.Button) float64 {
	pads := e.Window.Devices.Pads
	if i := slices.IndexFunc(pads, func(pad input.Pad) bool { return pad.Value(button) > 0 }); i >= 0 {
		return float64(pads[i].Value(button))
	}
	return 0
}
