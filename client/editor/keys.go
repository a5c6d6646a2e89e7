package editor

import (
	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/editor/tools"
	"berm/client/input"
	"berm/game/geom"
	"berm/game/level/edit"
	"berm/ui/screen"
	"berm/ui/widget"
)

// The keys that start a test ride. Either ends it, too.
const (
	rideKey     = ebiten.KeyF5
	rideHereKey = ebiten.KeyF6
)

// takeKeys acts on the shortcuts of the keyboard and the gamepads.
func (e *Editor) takeKeys(c *widget.Context) {
	t := e.tools
	switch {
	case c.Take(widget.Back):
		if !t.Cancel() {
			e.openMenu()
		}
	case c.Take(widget.Delete | widget.Backspace):
		t.Delete()
	case c.Take(widget.SelectAll):
		e.use(selectTool)
		t.ChooseAll()
	case c.Take(widget.Copy):
		t.Copy()
	case c.Take(widget.Cut):
		t.Cut()
	case c.Take(widget.Paste):
		e.use(selectTool)
		t.Paste()
	case c.Take(widget.Home):
		e.fit()
	case c.Input().Extend && c.Input().Keys&arrowKeys != 0:
		way := geom.V(float64(c.TakeStep(widget.Left, widget.Right)), float64(c.TakeStep(widget.Down, widget.Up)))
		t.Transform(edit.Transform{Move: way.Scale(t.Grid() / 4)})
	}
	if step := c.TakeStep(widget.PageUp, widget.PageDown); step != 0 {
		e.use((e.tool + toolID(step) + toolCount) % toolCount)
		e.screen.Focus.On(screen.StageID)
	}
	if do := e.shortcut(c.Input().Extend); do != nil {
		do()
	}
	e.takePadButtons()
}

// shortcut returns what the key that was pressed in this frame does, or nil.
func (e *Editor) shortcut(shift bool) func() {
	pressed, ok := e.Window.Devices.AnyShortcut()
	switch key := pressed.Key; {
	case !ok:
		return nil
	case key >= ebiten.KeyDigit1 && key < ebiten.KeyDigit1+ebiten.Key(toolCount):
		return func() { e.use(toolID(key - ebiten.KeyDigit1)) }
	case key == rideKey:
		return func() { e.ride(nil) }
	case key == rideHereKey:
		return e.rideFromCursor
	}
	t, way := e.tools, 1.0
	undo, letter := t.Undo, e.Window.Labels.Letter(pressed.Key)
	if shift {
		way, undo = -1, t.Redo
	}
	if pressed.Ctrl {
		return map[string]func(){"Z": undo, "Y": t.Redo, "S": func() { e.save(nil) }, "D": t.Duplicate}[letter]
	}
	transform := func(by edit.Transform) func() { return func() { t.Transform(by) } }
	zoom := func(factor float64) func() { return func() { e.view.zoomAt(e.view.stage.Middle(), factor) } }
	return map[string]func(){
		"R": transform(edit.Transform{Angle: way * tools.TurnStep}), "M": transform(edit.Transform{Mirror: true}),
		"G": e.toggleSnap, "F": e.fit,
		"+": zoom(1.4), "=": zoom(1.4), "NumpadAdd": zoom(1.4), "-": zoom(1 / 1.4), "NumpadSubtract": zoom(1 / 1.4),
	}[letter]
}

func (e *Editor) takePadButtons() {
	e.moveViewByPad()
	switch hit := e.Window.Devices.AnyPadHit; {
	case hit(input.ButtonStart):
		e.ride(nil)
	case hit(input.ButtonBack):
		e.rideFromCursor()
	case hit(input.ButtonX):
		e.tools.Undo()
	case hit(input.ButtonY):
		e.tools.Delete()
	}
}

func (e *Editor) rideFromCursor() {
	from := e.view.centre
	if e.cursor.inside {
		from = e.view.toWorld(e.cursor.at)
	}
	e.ride(&from)
}

func (e *Editor) toggleSnap() { e.tools.Snap = !e.tools.Snap }

// fit brings the selection into sight, or else the whole level.
func (e *Editor) fit() {
	if selection := e.tools.Selection(); len(selection) > 0 {
		e.view.fit(tools.Bounds(selection))
		return
	}
	e.view.fit(e.Doc().Limits())
}

func (e *Editor) openKeys() {
	rows := []screen.Row{
		screen.Fact{Name: e.Window.T("Ride from the start, or from the pointer"), Value: "F5, F6"},
		screen.Fact{Name: e.Window.T("Move the view"), Value: e.Window.T("Right button, or Space and drag")},
		screen.Fact{Name: e.Window.T("Zoom, or see it all"), Value: e.Window.T("Wheel, + and −, F")},
		screen.Fact{Name: e.Window.T("Tools"), Value: e.Window.T("1 to 8")},
		screen.Fact{Name: e.Window.T("Undo, redo, save"), Value: e.Window.T("Ctrl+Z, Ctrl+Y, Ctrl+S")},
		screen.Fact{Name: e.Window.T("Copy, cut, paste, duplicate"), Value: e.Window.T("Ctrl+C, Ctrl+X, Ctrl+V, Ctrl+D")},
		screen.Fact{Name: e.Window.T("Turn, mirror, nudge, remove"), Value: e.Window.T("R, M, Shift+arrows, Del")},
		screen.Fact{Name: e.Window.T("Snap, or place freely"), Value: e.Window.T("G, hold Alt")},
		screen.Fact{Name: e.Window.T("Point without a mouse"), Value: e.Window.T("Arrows, Enter")},
		screen.Heading(e.Window.T("Gamepad")),
		screen.Fact{Name: e.Window.T("Point, press, reach the panels"), Value: e.Window.T("Left stick, A, D-pad")},
		screen.Fact{Name: e.Window.T("Move the view, zoom, change tools"), Value: e.Window.T("Right stick, LT RT, LB RB")},
		screen.Fact{Name: e.Window.T("Undo, remove"), Value: "X, Y"},
		screen.Fact{Name: e.Window.T("Ride from the start, or from the pointer"), Value: e.Window.T("Start, Back")},
		screen.Buttons{{ID: "ok", Label: e.Window.T("OK"), Do: e.Window.Pop}},
	}
	e.Window.Dialog("keys", func() screen.Dialog { return screen.Dialog{Title: e.Window.T("Keys"), Width: 680, Rows: rows} })
}
