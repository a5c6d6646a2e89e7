package editor

import (
	"cmp"
	"path/filepath"
	"strconv"

	"berm/client/editor/tools"
	"berm/game/plain"
	"berm/game/world"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// toolID is one of the buttons on the left.
type toolID int

const (
	selectTool toolID = iota
	drawTool
	pointsTool
	thingsTool
	partsTool
	sceneryTool
	zoneTool
	rideTool
	toolCount
)

// toolButton is what a tool shows, and what the pointer does with it.
type toolButton struct {
	id    widget.ID
	label locale.Text
	icon  paint.Icon
	tool  tools.Tool
	help  locale.Text
}

func (t toolID) button() toolButton {
	return [toolCount]toolButton{
		{"select", "editor's tool|Select", paint.IconArrow, tools.Select,
			"Click or drag a box to select. The right button moves the view, and the wheel zooms."},
		{"draw", "editor's tool|Draw", paint.IconPencil, tools.Freehand,
			"Drag to draw the ground. Draw over it to reshape it, high above it for a ledge."},
		{"points", "editor's tool|Points", paint.IconPoints, tools.Points,
			"Click point after point. Click the last again to finish, or the first to close a shape."},
		{"things", "Things", paint.IconBerry, tools.Place,
			"Choose a thing on the right, and click where it goes."},
		{"parts", "Parts", paint.IconRamp, tools.Place,
			"Choose a part on the right, and click on the ground. M mirrors it."},
		{"scenery", "Scenery", paint.IconTree, tools.Place,
			"Choose a picture on the right, and click where it goes. Bikes ride through it."},
		{"zone", "Zone", paint.IconZone, tools.Zone,
			"Drag a box. Your script is told when a rider enters or leaves it."},
		{"ride-here", "Ride here", paint.IconDrop, tools.Select,
			"Click where a test ride is to start. F6 does that with any tool."},
	}[t]
}

func (e *Editor) use(tool toolID) {
	e.tool = tool
	e.tools.Use(tool.button().tool)
	if tool.button().tool == tools.Place {
		if e.stamps[tool].item == nil {
			e.stamps[tool] = e.stampsOf(tool)[0]
		}
		e.tools.Stamp = e.stamps[tool].item
	}
}

func (e *Editor) draw(c *widget.Context) {
	if e.Window.Top() == e.screen {
		e.takeKeys(c)
	}
	page := screen.Editor{
		Area: e.Runner.Area, Title: plain.Line(e.Doc().Info().Name), Status: e.status(),
		Commands: e.commands(), Panel: e.panel(), Help: e.help(),
		Menu: screen.Command{
			Button: screen.Button{ID: "menu", Icon: paint.IconMenu, Do: e.openMenu},
			Help:   c.T("The level's name and script, other levels, the keys, and the way out (Esc)"),
		},
		Stage: func(focused bool) {
			e.point(c, focused)
			e.drawOverlay(c.Canvas)
		},
	}
	for tool := range toolCount {
		b := tool.button()
		page.Tools = append(page.Tools, screen.Command{
			Button: screen.Button{ID: b.id, Label: c.T(b.label), Icon: b.icon, Do: func() { e.use(tool) }}, On: tool == e.tool, Help: c.T(b.help),
		})
	}
	page.Draw(c)
	if e.Online != nil {
		e.Online.DrawChat(c)
	}
}

func (e *Editor) commands() []screen.Command {
	command := func(id widget.ID, icon paint.Icon, label, help string, do func()) screen.Command {
		return screen.Command{Button: screen.Button{ID: id, Label: label, Icon: icon, Do: do}, Help: help}
	}
	undo := command("undo", paint.IconUndo, "", e.Window.T("Undo (Ctrl+Z)"), e.tools.Undo)
	redo := command("redo", paint.IconRedo, "", e.Window.T("Redo (Ctrl+Y)"), e.tools.Redo)
	snap := command("snap", paint.IconGrid, "", e.Window.T("Snap to a grid, to other points, and to round angles and sizes (G)"), e.toggleSnap)
	problems := command("problems", paint.IconCheck, "", e.Window.T("The checks have found nothing wrong"), e.openProblems)
	ride := command("ride", paint.IconPlay, e.Window.T("Ride"),
		e.Window.T("Ride from the start (F5). Your finish sets the ghost and the medals."),
		func() { e.ride(nil) })
	undo.Idle, redo.Idle, snap.On, problems.Colour, ride.On = !e.tools.CanUndo(), !e.tools.CanRedo(), e.tools.Snap, theme.Good, true
	if count := len(e.builds.problems); count > 0 {
		problems.Icon, problems.Label, problems.Colour = paint.IconWarning, strconv.Itoa(count), theme.Warn
		problems.Help = e.builds.problems[0].text
	}
	return []screen.Command{
		undo, redo, snap, command("fit", paint.IconFit, "", e.Window.T("See the selection, or the whole level (F)"), e.fit), problems,
		command("save", paint.NoIcon, e.Window.T("Save"), e.Window.T("Save the level among your own (Ctrl+S)"), func() { e.save(nil) }), ride,
	}
}

// status says whether the level is saved.
func (e *Editor) status() string {
	switch path := e.files.file.Path; {
	case path == "" || e.files.file.Sum == "":
		return e.Window.T("Not saved yet")
	case e.unsaved():
		return e.Window.T("Changed since %s was saved", plain.Line(filepath.Base(path)))
	default:
		return e.Window.T("Saved as %s", plain.Line(filepath.Base(path)))
	}
}

// help says what the pointer would do now.
func (e *Editor) help() string {
	selection := e.tools.Selection()
	switch {
	case e.cursor.pad:
		return e.Window.T("A presses, LB and RB change the tool, the D-pad reaches the panels, and Start rides.")
	case len(selection) == 1 && selection[0].Block != nil:
		return e.Window.T("Drag it, or drag its points. Drag its line to add a point; Del removes one.")
	case len(selection) == 1 && selection[0].Part != nil:
		return e.Window.T("Drag it, or drag a point to change its size or where it leads.")
	case len(selection) > 0:
		return e.Window.T("Drag to move. Shift+click selects more, and Ctrl+D makes a copy.")
	}
	return e.Window.T(e.tool.button().help)
}

// medalRows shows what the maker's finish has set.
func (e *Editor) medalRows() []screen.Row {
	finish := e.builds.shown.finish
	if finish == nil {
		return []screen.Row{screen.Note{Text: e.Window.T("Ride to the finish, and your run becomes the level's ghost and sets its medals.")}}
	}
	clock := func(ticks int) string { return theme.Clock(world.Duration(ticks)) }
	return []screen.Row{
		screen.Heading(e.Window.T("Medals")),
		screen.Fact{Name: plain.Line(cmp.Or(finish.Player, e.Window.T("Maker"))), Value: clock(finish.Time)},
		screen.Fact{Name: e.Window.T("Gold"), Value: clock(finish.Gold)}, screen.Fact{Name: e.Window.T("Silver"), Value: clock(finish.Silver)},
		screen.Fact{Name: e.Window.T("Bronze"), Value: clock(finish.Bronze)},
	}
}

func (e *Editor) panel() []screen.Row {
	switch {
	case e.tool == drawTool || e.tool == pointsTool:
		return append(e.worldRows(), e.groundRows()...)
	case e.tool.button().tool == tools.Place:
		return e.stampRows()
	case e.tool == zoneTool:
		return []screen.Row{screen.Heading(e.Window.T("Zone")), screen.Note{Text: e.Window.T(zoneNote)}, e.scriptButton()}
	case len(e.tools.Selection()) > 0:
		return e.selectionRows()
	}
	return append(e.worldRows(), e.medalRows()...)
}
