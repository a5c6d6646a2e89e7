package screen

import (
	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// StageID is the part of the editor that shows the level.
const StageID widget.ID = "stage"

// Command is a button of the editor.
type Command struct {
	Button
	Help   string       // shown while it has the focus
	On     bool         // it is the tool in use, or a switch that is on
	Idle   bool         // it would do nothing now
	Colour theme.Colour // of its icon and label, if not the usual
}

// Editor is the level editor: a bar on top, tools on the left, a panel on the right and a line of help around the level.
type Editor struct {
	Area          paint.Rect
	Title, Status string
	Menu          Command
	Commands      []Command // at the right end of the bar
	Tools         []Command
	Panel         []Row
	Help          string
	// Stage draws what lies over the level, and acts on the pointer there.
	Stage func(focused bool)
}

// The sizes of the editor's parts.
const (
	editorBar, editorHelp    = 52, 30
	editorTools, editorPanel = 76, 256
)

// EditorStage returns the room that the editor leaves for the level.
func EditorStage(area paint.Rect) paint.Rect {
	area.CutTop(editorBar, 0)
	area.CutBottom(editorHelp, 0)
	area.CutLeft(editorTools, 0)
	area.CutRight(editorPanel, 0)
	return area
}

// Draw draws the editor.
func (e Editor) Draw(c *widget.Context) {
	stage, area := EditorStage(e.Area), e.Area
	focused := c.Focusable(StageID, stage)
	c.Canvas.Clipped(stage, func() { e.Stage(focused) })
	bar, help := area.CutTop(editorBar, 0), area.CutBottom(editorHelp, 0)
	tools, panel := area.CutLeft(editorTools, 0), area.CutRight(editorPanel, 0)
	for _, r := range []paint.Rect{tools, panel} {
		c.Canvas.Fill(r, theme.Panel.Paint())
	}
	for _, r := range []paint.Rect{bar, help} {
		c.Canvas.Fill(r, theme.Ink.Paint())
	}
	tools = tools.Inset(6, 6)
	for _, tool := range e.Tools {
		e.drawCommand(c, tools.CutTop(56, 4), tool, true)
	}
	drawRows(c, "panel", panel.Inset(14, 12), e.Panel)
	e.drawBar(c, bar.Inset(6, 6))
	c.Canvas.Text(help.Inset(12, 0), e.Help, theme.Detail().In(theme.Text.Paint()))
}

func (e *Editor) drawBar(c *widget.Context, r paint.Rect) {
	e.drawCommand(c, r.CutLeft(editorTools-12, 14), e.Menu, false)
	widths, total := make([]float64, len(e.Commands)), 0.0
	for i, command := range e.Commands {
		widths[i] = theme.Row + 2
		if command.Label != "" {
			widths[i] += c.Canvas.Width(command.Label, theme.Label()) + 16
		}
		total += widths[i] + rowGap
	}
	commands := r.CutRight(total-rowGap, theme.Gap)
	for i, command := range e.Commands {
		e.drawCommand(c, commands.CutLeft(widths[i], rowGap), command, false)
	}
	c.Canvas.Text(r.CutTop(24, 0), e.Title, theme.Heading(20))
	c.Canvas.Text(r, e.Status, theme.Detail().Sized(13))
}

// drawCommand draws a button with its label beside its icon or, if it is upright, under it.
func (e *Editor) drawCommand(c *widget.Context, r paint.Rect, command Command, upright bool) {
	focused, pressed := c.Pressable(command.ID, r)
	fill, ink := theme.Raised.Faded(0.6), theme.Text.Paint()
	switch {
	case command.On:
		fill, ink = widget.Highlight(true)
	case command.Idle:
		ink = theme.Muted.Faded(0.5)
	case command.Colour != 0:
		ink = command.Colour.Paint()
	}
	c.Canvas.Rounded(r, theme.Radius, fill)
	if focused {
		c.Canvas.Border(r, theme.Radius, 2, theme.Text.Paint())
		e.Help = command.Help
	}
	switch {
	case upright:
		r = r.Inset(2, 5)
		c.Canvas.Text(r.CutBottom(16, 0), command.Label, theme.Label().Sized(12.5).In(ink).At(paint.Centre))
		c.Canvas.Icon(command.Icon, r, 22, ink)
	case command.Label == "":
		c.Canvas.Icon(command.Icon, r, 19, ink)
	case command.Icon == paint.NoIcon:
		c.Canvas.Text(r, command.Label, theme.Label().In(ink).At(paint.Centre))
	default:
		r = r.Inset(12, 0)
		c.Canvas.Icon(command.Icon, r.CutLeft(18, 8), 18, ink)
		c.Canvas.Text(r, command.Label, theme.Label().In(ink))
	}
	if pressed && !command.Idle {
		command.Do()
	}
}

// Tile is a picture to choose.
type Tile struct {
	ID     widget.ID
	Label  string
	Chosen bool
	// Picture returns it for a size, or nil while it is not ready. It is called only while the tile is in sight.
	Picture func(size paint.Rect) *ebiten.Image
	Do      func()
}

// Tiles is a row that holds a grid of pictures.
type Tiles struct {
	Columns int
	Tiles   []Tile
}

const tileLabel = 22

func (t Tiles) tileHeight(width float64) float64 { return width/float64(t.Columns)*0.56 + tileLabel }

func (t Tiles) height(_ *widget.Context, width float64) float64 {
	return float64((len(t.Tiles)+t.Columns-1)/t.Columns)*(t.tileHeight(width)+rowGap) - rowGap
}

func (t Tiles) draw(c *widget.Context, r paint.Rect) {
	height := t.tileHeight(r.W)
	for i, tile := range t.Tiles {
		row := paint.Rect{X: r.X, Y: r.Y + float64(i/t.Columns)*(height+rowGap), W: r.W, H: height}
		box := row.Column(i%t.Columns, t.Columns, rowGap)
		focused, pressed := c.Pressable(tile.ID, box)
		if box.Intersect(c.Canvas.Bounds()).H > 0 {
			tile.draw(c, box, focused)
		}
		if pressed {
			tile.Do()
		}
	}
}

func (t Tile) draw(c *widget.Context, r paint.Rect, focused bool) {
	fill, ink := widget.Highlight(t.Chosen)
	c.Canvas.Rounded(r, theme.Radius, fill)
	if focused {
		c.Canvas.Border(r, theme.Radius, 2, theme.Text.Paint())
	}
	c.Canvas.Text(r.CutBottom(tileLabel, 0).Inset(4, 0).Move(0, -2), t.Label, theme.Label().Sized(13).In(ink).At(paint.Centre))
	r = r.Inset(4, 3).Move(0, 1)
	if picture := t.Picture(r); picture != nil {
		c.Canvas.Picture(r, picture, 1)
	} else {
		c.Canvas.Fill(r, theme.Sunken.Faded(0.6))
	}
}
