package editor

import (
	"maps"
	"slices"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/widget"
)

const zoneNote locale.Text = "A zone is invisible, and does nothing until the level's script says so. For a gravity zone, see Parts."

// stamp is something that a tool places.
type stamp struct {
	id    widget.ID
	label string
	item  *edit.Item
}

func (e *Editor) stampsOf(tool toolID) []stamp {
	thing := func(id widget.ID, label string, kind level.Kind) stamp {
		return stamp{id, label, edit.NewEntity(kind, geom.Vec{})}
	}
	switch tool {
	case thingsTool:
		return []stamp{
			thing("strawberry", e.Window.T("Strawberry"), level.Strawberry), thing("wrecker", e.Window.T("Wrecker"), level.Wrecker),
			thing("checkpoint", e.Window.T("Checkpoint"), level.Checkpoint), thing("finish", e.Window.T("of a level|Finish"), level.Finish),
			thing("start", e.Window.T("of a level|Start"), level.Start),
		}
	case partsTool:
		var stamps []stamp
		for _, kind := range edit.PartKinds() {
			stamps = append(stamps, stamp{widget.ID(kind), partName(e.Window.Translator, kind), edit.NewPart(kind, geom.Vec{})})
		}
		return stamps
	}
	var stamps []stamp
	for _, sprite := range ownSprites() {
		stamps = append(stamps, sceneryStamp(sprite.name, e.Window.T(sprite.label)))
	}
	return stamps
}

func sceneryStamp(sprite, label string) stamp {
	return stamp{widget.ID("sprite").Part(sprite), label, edit.NewScenery(sprite, geom.Vec{})}
}

func partName(tr *locale.Translator, kind edit.PartKind) string {
	return tr.T(map[edit.PartKind]locale.Text{
		edit.Ramp: "Ramp", edit.Loop: "Loop", edit.Platform: "Moving platform", edit.SeeSaw: "See-saw",
		edit.Gate: "Gate and switch", edit.GravityZone: "Gravity zone",
	}[kind])
}

func (e *Editor) stampRows() []screen.Row {
	rows := []screen.Row{screen.Heading(e.Window.T(e.tool.button().label)), screen.Tiles{Columns: 2, Tiles: e.stampTiles(e.stampsOf(e.tool))}}
	if e.tool == sceneryTool && !e.world().OwnArt && e.hasXMotoArt() {
		rows = slices.Insert(rows, 1, screen.Row(screen.Button{ID: "all-sprites", Label: e.Window.T("All of X-Moto's"), Do: e.pickSprite}))
	}
	return rows
}

func (e *Editor) stampTiles(stamps []stamp) []screen.Tile {
	tiles, world := make([]screen.Tile, len(stamps)), e.world()
	for i, s := range stamps {
		tiles[i] = screen.Tile{ID: s.id, Label: s.label, Chosen: s.id == e.stamps[e.tool].id, Picture: e.sample(world, s), Do: func() {
			e.stamps[e.tool] = s
			e.use(e.tool)
		}}
	}
	return tiles
}

func (e *Editor) pickSprite() {
	var stamps []stamp
	for _, name := range slices.Sorted(maps.Keys(e.Levels.Collection().Theme().Entities)) {
		stamps = append(stamps, sceneryStamp(name, name))
	}
	e.pick(e.Window.T("X-Moto's scenery"), e.stampTiles(stamps))
}

// pick opens a dialog of pictures, which closes when one is chosen.
func (e *Editor) pick(title string, tiles []screen.Tile) {
	w := e.Window
	dialog := w.Dialog("pictures", func() screen.Dialog {
		return screen.Dialog{Title: title, Width: 820, Rows: []screen.Row{w.CancelButton(), screen.Tiles{Columns: 6, Tiles: tiles}}}
	})
	for i, tile := range tiles {
		tiles[i].Do = w.Closing(tile.Do)
		if tile.Chosen {
			dialog.Focus.On(tile.ID)
		}
	}
}

// groundRows says what the drawing tools make.
func (e *Editor) groundRows() []screen.Row {
	t, kinds := e.tools, []edit.ShapeKind{"", edit.Hill, edit.Ledge, edit.Island}
	rows := []screen.Row{
		screen.Choice{
			ID: "kind", Label: e.Window.T("what drawing makes|Makes"),
			Options: []string{e.Window.T("What fits"), e.Window.T("A hill"), e.Window.T("A ledge"), e.Window.T("An island")},
			Chosen:  slices.Index(kinds, t.Kind), Set: func(i int) { t.Kind = kinds[i] },
		},
		screen.Toggle{ID: "behind", Label: e.Window.T("Background"), On: t.Behind, Set: func(on bool) { t.Behind = on }},
	}
	if e.tool == pointsTool {
		rows = append(rows, screen.Toggle{ID: "curves", Label: e.Window.T("Curves"), On: !t.Corners, Set: func(on bool) { t.Corners = !on }})
	}
	return rows
}
