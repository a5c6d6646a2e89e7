package editor

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"berm/client/render"
	"berm/game/geom"
	"berm/game/level/edit"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/widget"
)

// world returns the level's look, as of the picture that is shown.
func (e *Editor) world() edit.World { return e.builds.shown.world }

func (e *Editor) hasXMotoArt() bool { return len(e.Levels.Collection().Theme().Textures) > 0 }

// spriteBounds returns a function that gives the usual box of a sprite. It remembers them, since a drag asks in every frame.
func (e *Editor) spriteBounds() func(name string) geom.Rect {
	known := map[string]geom.Rect{}
	return func(name string) geom.Rect {
		if _, ok := known[name]; !ok {
			known[name], _ = e.Levels.Collection().Assets().SpriteBounds(name, render.Themed)
		}
		return known[name]
	}
}

func (e *Editor) setWorld(world edit.World) {
	e.tools.Change(func(d *edit.Document) { d.SetWorld(world) })
}

// xmotoWorld is the look of X-Moto's first levels.
//
// Untranslated: names in a level's file.
func xmotoWorld() edit.World {
	return edit.World{Sky: "sky1", Ground: edit.Look{Texture: "Dirt", Edge: "Grass"}}
}

// worldRows offers Berm's worlds, and X-Moto's textures if it is installed.
func (e *Editor) worldRows() []screen.Row {
	var tiles []screen.Tile
	for _, world := range edit.Worlds() {
		tiles = append(tiles, screen.Tile{
			ID: widget.ID("world").Part(world.Name), Label: e.Window.Content(locale.LevelContext, world.Name), Chosen: world.Name == e.world().Name,
			Picture: e.sample(world, stamp{}), Do: func() { e.setWorld(world) },
		})
	}
	if e.hasXMotoArt() {
		tiles = append(tiles, screen.Tile{
			ID: "world.xmoto", Label: e.Window.T("X-Moto's…"), Chosen: !e.world().OwnArt,
			Picture: e.sample(xmotoWorld(), stamp{}), Do: e.openXMotoLook,
		})
	}
	return []screen.Row{screen.Heading(e.Window.T("World")), screen.Tiles{Columns: 2, Tiles: tiles}}
}

// lookPart is one of the names that make up a look.
type lookPart struct {
	id    widget.ID
	label locale.Text
	of    func(*edit.World) *string
	names func(e *Editor, ownArt bool) []artName
}

func texturePart() lookPart {
	return lookPart{"texture", "Texture", func(w *edit.World) *string { return &w.Ground.Texture }, (*Editor).textureNames}
}

func edgePart() lookPart {
	return lookPart{"edge", "Edge", func(w *edit.World) *string { return &w.Ground.Edge }, (*Editor).edgeNames}
}

func skyPart() lookPart {
	return lookPart{"sky", "Sky", func(w *edit.World) *string { return &w.Sky }, (*Editor).textureNames}
}

// textureNames returns all of X-Moto's textures, which have no label, or else Berm's.
func (e *Editor) textureNames(ownArt bool) []artName {
	if !ownArt && e.hasXMotoArt() {
		return unlabelled(maps.Keys(e.Levels.Collection().Theme().Textures))
	}
	return ownTextures()
}

func (e *Editor) edgeNames(ownArt bool) []artName {
	if !ownArt && e.hasXMotoArt() {
		return append(ownEdges()[:1], unlabelled(maps.Keys(e.Levels.Collection().Theme().Edges))...)
	}
	return ownEdges()
}

func unlabelled(names iter.Seq[string]) (all []artName) {
	for _, name := range slices.Sorted(names) {
		all = append(all, artName{name: name})
	}
	return all
}

// lookRow shows one name of a look, and opens the pictures from which another is chosen.
func (e *Editor) lookRow(part lookPart, current edit.World, set func(edit.World)) screen.Row {
	choices, shown := part.names(e, current.OwnArt), artName{name: *part.of(&current)}
	if at := slices.IndexFunc(choices, func(art artName) bool { return art.name == shown.name }); at >= 0 {
		shown = choices[at]
	}
	label := func(art artName) string { return cmp.Or(e.Window.T(art.label), art.name) }
	return screen.Value{ID: part.id, Label: e.Window.T(part.label), Value: label(shown), Do: func() {
		var tiles []screen.Tile
		for _, art := range choices {
			world := current
			*part.of(&world) = art.name
			tiles = append(tiles, screen.Tile{
				ID: part.id.Part(art.name), Label: label(art), Chosen: world == current,
				Picture: e.sample(world, stamp{}), Do: func() { set(world) },
			})
		}
		e.pick(e.Window.T(part.label), tiles)
	}}
}

// openXMotoLook has the level drawn with X-Moto's textures, and lets its maker choose them.
func (e *Editor) openXMotoLook() {
	world := e.Doc().World()
	set := func(chosen edit.World) {
		world = chosen
		e.setWorld(chosen)
	}
	if world.OwnArt {
		set(xmotoWorld())
	}
	e.Window.Dialog("look", func() screen.Dialog {
		rows := []screen.Row{e.lookRow(texturePart(), world, set), e.lookRow(edgePart(), world, set), e.lookRow(skyPart(), world, set)}
		if !e.Prefs.Video.XMotoArt {
			rows = append(rows, screen.Note{Text: e.Window.T("X-Moto's art is switched off in your settings, so you see Berm's in its place.")})
		}
		return screen.Dialog{
			Title: e.Window.T("X-Moto's textures"), Rows: append(rows, screen.Buttons{{ID: "ok", Label: e.Window.T("OK"), Do: e.Window.Pop}}),
		}
	})
}
