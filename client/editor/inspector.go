package editor

import (
	"math"
	"regexp"
	"slices"

	"berm/client/editor/tools"
	"berm/client/window"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/plain"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

var (
	luaName      = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	errNoLuaName = locale.Errorf("a name has only the letters A to Z, digits and underscores, and does not start with a digit")
	errNameTaken = locale.Errorf("something else in the level has that name")
)

// selectionRows shows what can be done to the selection.
func (e *Editor) selectionRows() []screen.Row {
	t, selection := e.tools, e.tools.Selection()
	title := e.Window.N("%d thing", "%d things", len(selection))
	if len(selection) == 1 {
		title = itemName(e.Window.Translator, selection[0])
	}
	rows := []screen.Row{screen.Heading(title), screen.Buttons{
		{ID: "duplicate", Label: e.Window.T("make a copy|Copy"), Icon: paint.IconCopy, Do: t.Duplicate},
		{ID: "remove", Label: e.Window.T("Remove"), Icon: paint.IconBin, Do: t.Delete},
	}}
	if _, ok := t.Frame(); ok {
		button := func(id widget.ID, icon paint.Icon, by edit.Transform) screen.Button {
			return screen.Button{ID: id, Icon: icon, Do: func() { t.Transform(by) }}
		}
		rows = append(rows, screen.Buttons{
			button("turn-left", paint.IconUndo, edit.Transform{Angle: tools.TurnStep}),
			button("turn-right", paint.IconRedo, edit.Transform{Angle: -tools.TurnStep}),
			button("mirror", paint.IconMirror, edit.Transform{Mirror: true}),
			button("smaller", paint.IconMinus, edit.Transform{Scale: 1 / tools.ScaleStep}),
			button("larger", paint.IconPlus, edit.Transform{Scale: tools.ScaleStep}),
		}, screen.Note{})
	}
	if i := slices.IndexFunc(selection, func(item *edit.Item) bool { return item.Block != nil }); i >= 0 {
		rows = append(rows, e.blockRows(selection[i])...)
	}
	if len(selection) == 1 {
		rows = append(rows, e.itemRows(selection[0])...)
	}
	return rows
}

func itemName(tr *locale.Translator, item *edit.Item) string {
	switch {
	case item.Block != nil:
		return tr.T("Ground")
	case item.Part != nil:
		return partName(tr, item.Part.Kind)
	case item.Zone != nil:
		return tr.T("Zone")
	}
	return tr.T(map[level.Kind]locale.Text{
		level.Decoration: "Scenery", level.Start: "of a level|Start", level.Finish: "of a level|Finish",
		level.Wrecker: "Wrecker", level.Strawberry: "Strawberry",
		level.Particles: "Particles", level.Joint: "Joint", level.Checkpoint: "Checkpoint",
	}[item.Entity.Kind])
}

// option is one value of a row that steps through several.
type option[T any] struct {
	label string
	value T
}

// choice returns a row that shows the option that is least far from the present value.
func choice[T any](id widget.ID, label string, distance func(T) float64, set func(T), options ...option[T]) screen.Row {
	row := screen.Choice{ID: id, Label: label, Set: func(i int) { set(options[i].value) }}
	for i, o := range options {
		row.Options = append(row.Options, o.label)
		if distance(o.value) < distance(options[row.Chosen].value) {
			row.Chosen = i
		}
	}
	return row
}

func from(present float64) func(float64) float64 {
	return func(value float64) float64 { return math.Abs(value - present) }
}

// blockRows shows the settings of one block, and changes those of all that are selected.
func (e *Editor) blockRows(item *edit.Item) []screen.Row {
	each := func(change func(*level.Block)) {
		e.tools.Each(func(item *edit.Item) *edit.Item {
			if item.Block == nil {
				return item
			}
			return item.WithBlock(change)
		})
	}
	look := e.world()
	look.Ground = item.Look()
	repaint := func(w edit.World) { e.tools.Each(func(item *edit.Item) *edit.Item { return item.WithLook(w.Ground) }) }
	return []screen.Row{
		e.lookRow(texturePart(), look, repaint), e.lookRow(edgePart(), look, repaint),
		choice("grip", e.Window.T("Grip"), from(item.Block.Grip), func(grip float64) { each(func(b *level.Block) { b.Grip = grip }) },
			[]option[float64]{{e.Window.T("grip|Usual"), 20}, {e.Window.T("grip|Slippery"), 3}, {e.Window.T("grip|Ice"), 1}}...),
		screen.Toggle{ID: "behind", Label: e.Window.T("Background"), On: item.Block.Background, Set: func(on bool) {
			each(func(b *level.Block) { b.Background = on })
		}},
	}
}

// itemRows shows the settings that only one item at a time has.
func (e *Editor) itemRows(item *edit.Item) []screen.Row {
	if item.Part != nil {
		return e.partRows(item)
	}
	var rows []screen.Row
	_, point := e.tools.Handles()
	switch {
	case item.Shape != nil && point >= 0:
		rows = append(rows,
			screen.Toggle{ID: "corner", Label: e.Window.T("Sharp point"), On: item.Shape.Points[point].Corner, Set: func(on bool) {
				e.replace(item.WithShape(func(s *edit.Shape) { s.Points[point].Corner = on }))
			}})
	case item.Entity != nil && item.Entity.Kind == level.Decoration:
		rows = append(rows, screen.Toggle{ID: "in-front", Label: e.Window.T("In front"), On: item.Entity.Z > 0, Set: func(on bool) {
			e.replace(item.WithEntity(func(entity *level.Entity) { entity.Z = map[bool]float64{false: -1, true: 1}[on] }))
		}})
	}
	rows = append(rows, screen.Heading(e.Window.T("For scripts")),
		screen.Value{ID: "id", Label: e.Window.T("Name"), Value: plain.Line(item.ID()), Do: func() { e.rename(item) }})
	if item.Block != nil && !item.Block.Physics {
		rows = append(rows, screen.Toggle{ID: "dynamic", Label: e.Window.T("Can move"), On: item.Block.Dynamic, Set: func(on bool) {
			e.replace(item.WithBlock(func(b *level.Block) { b.Dynamic = on }))
		}})
	}
	if item.Zone != nil {
		rows = append(rows, screen.Note{Text: e.Window.T(zoneNote)}, e.scriptButton())
	}
	return rows
}

func (e *Editor) replace(item *edit.Item) { e.tools.Change(func(d *edit.Document) { d.Replace(item) }) }

func (e *Editor) partRows(item *edit.Item) []screen.Row {
	part, look := item.Part, e.world()
	look.Ground = item.Look()
	rows := []screen.Row{e.lookRow(texturePart(), look, func(w edit.World) { e.replace(item.WithLook(w.Ground)) })}
	setSeconds := func(seconds float64) { e.replace(item.WithPart(func(p *edit.Part) { p.Seconds = seconds })) }
	var times []option[float64]
	for _, seconds := range []int{3, 5, 8, 12, 20} {
		times = append(times, option[float64]{e.Window.T("%d s", seconds), float64(seconds)})
	}
	switch part.Kind {
	case edit.Platform:
		return append(rows, choice("seconds", e.Window.T("time of a moving platform|Round trip"), from(part.Seconds), setSeconds, times...))
	case edit.Gate:
		return append(rows, choice("seconds", e.Window.T("Open for"), from(part.Seconds), setSeconds,
			append(times, option[float64]{e.Window.T("how long a gate stays open|ever"), 0})...))
	case edit.GravityZone:
		const g = 9.81
		return append(rows, choice("gravity", e.Window.T("gravity|Pulls"), func(pull geom.Vec) float64 { return pull.Sub(part.Gravity).Len() },
			func(pull geom.Vec) { e.replace(item.WithPart(func(p *edit.Part) { p.Gravity = pull })) },
			[]option[geom.Vec]{
				{e.Window.T("how gravity pulls|Lightly"), geom.V(0, -4)}, {e.Window.T("how gravity pulls|Not at all"), geom.Vec{}},
				{e.Window.T("how gravity pulls|Hard"), geom.V(0, -2*g)},
				{e.Window.T("how gravity pulls|Up"), geom.V(0, g)}, {e.Window.T("how gravity pulls|Left"), geom.V(-g, 0)},
				{e.Window.T("how gravity pulls|Right"), geom.V(g, 0)},
			}...))
	}
	return rows
}

func (e *Editor) rename(item *edit.Item) {
	check := func(id string) error {
		if !luaName.MatchString(id) {
			return errNoLuaName
		}
		if slices.ContainsFunc(e.Doc().Items(), func(other *edit.Item) bool { return other.ID() == id && other.Key != item.Key }) {
			return errNameTaken
		}
		return nil
	}
	question := window.Question{
		Title: e.Window.T("Name"), Help: e.Window.T("What the level's script calls this."), Answer: item.ID(), Limit: 60, Check: check,
	}
	e.Window.Ask(question, func(id string) { e.replace(item.WithID(id)) })
}
