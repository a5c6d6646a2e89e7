package editor

import (
	"cmp"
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
	names func(e *Editor, ownArt bool) []string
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

// textureNames returns all of X-Moto's textures or, for Berm's art, one name for each of its materials.
//
// Untranslated: names in a level's file.
func (e *Editor) textureNames(ownArt bool) []string {
	if !ownArt && e.hasXMotoArt() {
		return slices.Sorted(maps.Keys(e.Levels.Collection().Theme().Textures))
	}
	return []string{
		"Dirt", "DarkDirt", "Grass1", "Sand", "Rock", "FrostGround", "snow", "ice2", "Moon", "MoltenRock", "Lava", "Water1",
		"wood", "Bricks", "Metal", "Rust", "Asphalt1", "Marble", "TilesYellow", "TilesRed", "TilesBlue", "TilesGreen", "glass1", "Black",
	}
}

// Untranslated: names in a level's file.
func (e *Editor) edgeNames(ownArt bool) []string {
	if !ownArt && e.hasXMotoArt() {
		return append([]string{""}, slices.Sorted(maps.Keys(e.Levels.Collection().Theme().Edges))...)
	}
	return []string{
		"", "Grass", "GrassAlt", "GrassAlt2", "Ice1", "dirt_fx", "stone_fx", "EdgeCSite1", "street", "RedBricks", "GrayBricks", "Glow",
	}
}

// lookRow shows one name of a look, and opens the pictures from which another is chosen.
func (e *Editor) lookRow(part lookPart, current edit.World, set func(edit.World)) screen.Row {
	return screen.Value{ID: part.id, Label: e.Window.T(part.label), Value: cmp.Or(*part.of(&current), e.Window.T("texture|None")), Do: func() {
		var tiles []screen.Tile
		for _, name := range part.names(e, current.OwnArt) {
			world := current
			*part.of(&world) = name
			tiles = append(tiles, screen.Tile{
				ID: part.id.Part(name), Label: cmp.Or(name, e.Window.T("texture|None")), Chosen: world == current,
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
