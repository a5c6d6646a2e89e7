package editor

import (
	"math"

	"berm/client/editor/tools"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/plain"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/theme"
)

// More than these in sight would only hide each other.
const (
	maxHandles = 500
	maxMarks   = 400 // rings around entities
	maxLabels  = 40
)

// overlay draws the editor's marks over the level.
type overlay struct {
	tr     *locale.Translator
	canvas *paint.Canvas
	view   *view
	sight  geom.Rect
	points []paint.Point // scratch
	marks  int
}

func (e *Editor) drawOverlay(canvas *paint.Canvas) {
	o, t := &overlay{tr: e.Window.Translator, canvas: canvas, view: &e.view, sight: e.view.shown.Bounds()}, e.tools
	o.limits(e.builds.shown.scene.Level().Limits)
	if t.Snap {
		o.grid(t.Grid())
	}
	o.zones(e.Doc().Items())
	o.trace(&e.trace)
	if preview := t.Preview(); preview != nil && e.cursor.inside {
		o.outline(preview, theme.Text.Paint())
	}
	o.selection(t)
	if box := t.Box(); box != nil {
		o.box(*box, theme.Note)
	}
	line, points := t.Line()
	o.line(6, theme.Ink.Faded(0.5), line)
	o.line(3.5, theme.Accent.Paint(), line)
	for _, point := range points {
		o.handle(point.Pos, false)
	}
	o.problems(e.builds.problems, e.cursor.at)
	if !t.CanUndo() && !t.Dragging() && e.tool == drawTool {
		o.invitation(e.builds.shown.scene.Level())
	}
	if e.cursor.steered {
		canvas.Icon(paint.IconPlus, e.cursor.at.Box(0, 0), 26, theme.Ink.Paint())
		canvas.Icon(paint.IconPlus, e.cursor.at.Box(0, 0), 20, theme.Text.Paint())
	}
}

// limits dims what lies beyond the walls.
func (o *overlay) limits(limits geom.Rect) {
	stage := o.view.stage
	inside := o.view.box(limits).Intersect(stage)
	beyond := theme.Ink.Faded(0.16)
	o.canvas.Fill(stage.CutTop(inside.Y-stage.Y, 0), beyond)
	o.canvas.Fill(stage.CutBottom(stage.Bottom()-inside.Bottom(), 0), beyond)
	o.canvas.Fill(stage.CutLeft(inside.X-stage.X, 0), beyond)
	o.canvas.Fill(stage.CutRight(stage.Right()-inside.Right(), 0), beyond)
}

func (o *overlay) grid(step float64) {
	stage, colour := o.view.stage, theme.Ink.Faded(0.16)
	for x := math.Ceil(o.sight.Min.X / step); x*step < o.sight.Max.X; x++ {
		o.canvas.Fill(paint.Rect{X: o.view.toScreen(geom.V(x*step, 0)).X - 0.5, Y: stage.Y, W: 1, H: stage.H}, colour)
	}
	for y := math.Ceil(o.sight.Min.Y / step); y*step < o.sight.Max.Y; y++ {
		o.canvas.Fill(paint.Rect{X: stage.X, Y: o.view.toScreen(geom.V(0, y*step)).Y - 0.5, W: stage.W, H: 1}, colour)
	}
}

func (o *overlay) box(r geom.Rect, colour theme.Colour) {
	box := o.view.box(r)
	o.canvas.Fill(box, colour.Faded(0.16))
	o.canvas.Border(box.Inset(-1, -1), 2, 1.5, colour.Paint())
}

// zones shows the maker's zones, which are invisible in a ride.
func (o *overlay) zones(items []*edit.Item) {
	labels := 0
	for _, item := range items {
		if item.Zone == nil {
			continue
		}
		for _, box := range item.Zone.Boxes {
			if !box.Overlaps(o.sight) {
				continue
			}
			o.box(geom.Between(box.Min, box.Max), theme.Note)
			if r := o.view.box(box).Inset(5, 2); r.W > 30 && labels < maxLabels {
				labels++
				o.label(r.CutTop(18, 0), plain.Line(item.ID()), paint.Start)
			}
		}
	}
}

func (o *overlay) label(r paint.Rect, text string, align paint.Align) {
	style := theme.Label().Sized(14).At(align)
	style.Shadow = true
	o.canvas.Text(r, text, style)
}

// line draws through points of the level. It leaves out those that are out of sight or too close to tell apart.
func (o *overlay) line(width float64, colour paint.Colour, line []geom.Vec) {
	o.path(width, colour, len(line), func(i int) geom.Vec { return line[i] })
}

func (o *overlay) path(width float64, colour paint.Colour, count int, at func(int) geom.Vec) {
	flush := func() {
		if len(o.points) > 1 {
			o.canvas.Line(width, colour, o.points...)
		}
		o.points = o.points[:0]
	}
	apart := 3 / o.view.shownZoom
	var last geom.Vec
	for i := range count {
		p := at(i)
		switch {
		case i == 0:
		case i < count-1 && math.Abs(p.X-last.X)+math.Abs(p.Y-last.Y) < apart || p == last:
			continue
		case !geom.Between(last, p).Overlaps(o.sight):
			flush()
		case len(o.points) == 0:
			o.points = append(o.points, o.view.toScreen(last), o.view.toScreen(p))
		default:
			o.points = append(o.points, o.view.toScreen(p))
		}
		last = p
	}
	flush()
}

func (o *overlay) outline(item *edit.Item, colour paint.Colour) {
	for _, piece := range item.Pieces() {
		switch b := piece.Block; {
		case b != nil && len(b.Vertices) > 0:
			o.path(2, colour, len(b.Vertices)+1, func(i int) geom.Vec { return b.Vertices[i%len(b.Vertices)].Pos.Add(b.Pos) })
		case piece.Entity != nil && piece.Bounds().Overlaps(o.sight) && o.marks < maxMarks:
			o.marks++
			o.canvas.Arc(o.view.toScreen(piece.Entity.Pos), min(max(piece.Entity.Radius*o.view.shownZoom, 7), 2000), 2, 0, 1, colour)
		case piece.Zone != nil && item.Part == nil:
			for _, box := range piece.Zone.Boxes {
				o.canvas.Border(o.view.box(box).Inset(-2, -2), 2, 2, colour)
			}
		}
	}
}

func (o *overlay) selection(t *tools.State) {
	for _, item := range t.Selection() {
		o.outline(item, theme.Accent.Paint())
	}
	if frame, ok := t.Frame(); ok && !t.Dragging() {
		o.canvas.Border(o.view.box(frame.Box), 3, 1, theme.Text.Faded(0.7))
		o.knob(frame.Turn, paint.IconRedo)
		o.knob(frame.Scale, paint.IconResize)
	}
	handles, chosen := t.Handles()
	var inSight []int
	for n := 0; n < len(handles) && len(inSight) <= maxHandles; n++ {
		if o.sight.Overlaps(geom.Around(handles[n], 0)) {
			inSight = append(inSight, n)
		}
	}
	for _, n := range inSight {
		if len(inSight) <= maxHandles {
			o.handle(handles[n], n == chosen)
		}
	}
}

func (o *overlay) knob(pos geom.Vec, icon paint.Icon) {
	at := o.view.toScreen(pos)
	o.canvas.Disc(at, 11, theme.Panel.Paint())
	o.canvas.Icon(icon, at.Box(0, 0), 13, theme.Text.Paint())
}

func (o *overlay) handle(pos geom.Vec, chosen bool) {
	at, fill := o.view.toScreen(pos), theme.Text
	if chosen {
		fill = theme.Accent
	}
	o.canvas.Disc(at, 6, theme.Ink.Paint())
	o.canvas.Disc(at, 4.5, fill.Paint())
}

// trace draws the way that the last ride took, and how it ended.
func (o *overlay) trace(t *trace) {
	for _, stretch := range t.stretches {
		o.line(4.5, theme.Ink.Faded(0.45), stretch)
		o.line(2.2, theme.Gold.Paint(), stretch)
	}
	for _, pos := range t.crashes {
		at := o.view.toScreen(pos)
		o.canvas.Disc(at, 10, theme.Bad.Paint())
		o.canvas.Icon(paint.IconCross, at.Box(0, 0), 11, theme.Ink.Paint())
	}
}

// problems marks where something is wrong, and says what under the pointer.
func (o *overlay) problems(problems []problem, pointer paint.Point) {
	const width = 300
	told := ""
	for _, p := range problems {
		if p.pos == nil || !o.sight.Overlaps(geom.Around(*p.pos, 0)) {
			continue
		}
		mark := o.view.toScreen(*p.pos).Box(26, 26).Move(0, -22)
		o.canvas.Icon(paint.IconWarning, mark, 24, theme.Warn.Paint())
		if mark.Inset(-4, -16).Contains(pointer) {
			told = p.text
		}
	}
	if told != "" {
		style := theme.Detail().In(theme.Text.Paint())
		height := o.canvas.Height(told, width, style)
		box := o.view.stage.Inset(width/2+14, height/2+14).Clamp(paint.Point{X: pointer.X, Y: pointer.Y + 40 + height/2}).Box(width, height)
		o.canvas.Rounded(box.Inset(-10, -8), theme.Radius, theme.Panel.Paint())
		o.canvas.Paragraph(box, told, style)
	}
}

// invitation shows a newcomer what to do first: a dotted line on from the end of the ground.
func (o *overlay) invitation(l *level.Level) {
	if l.Count(level.Finish) > 0 {
		return
	}
	const dots, length = 22, 20.0
	from := geom.V(l.Limits.Max.X, l.Start().Y)
	for i := range dots {
		t := float64(i+1) / dots
		o.canvas.Disc(o.view.toScreen(from.Add(geom.V(t*length, 0.9-0.9*math.Cos(2.6*math.Pi*t)))), 3.2, theme.Text.Faded(1.2-t))
	}
	text := o.tr.T("Drag from here to draw the ground")
	at := o.view.toScreen(from.Add(geom.V(length/2, 4.5)))
	box := at.Box(o.canvas.Width(text, theme.Label())+28, 36)
	o.canvas.Rounded(box, theme.Radius, theme.Panel.Paint())
	o.canvas.Text(box, text, theme.Label().At(paint.Centre))
}
