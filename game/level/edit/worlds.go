package edit

import (
	"slices"

	"github.com/beevik/etree"
)

// Look is the texture of a block, and the edge on its sides that face up. Both are names in X-Moto's theme,
// for which Berm has art of its own too.
type Look struct{ Texture, Edge string }

// World is the look of a whole level.
type World struct {
	Name   string
	Sky    string
	Ground Look
	// OwnArt has Berm draw the level in its own art, also for players who have X-Moto's.
	OwnArt bool
}

// Worlds returns Berm's worlds: Meadow, Autumn, Canyon, Glacier, Night, Volcano and Moon.
func Worlds() []World {
	return []World{
		{"Meadow", "sky1", Look{"Dirt", "Grass"}, true},
		{"Autumn", "Sky3", Look{"Dirt", "Grass"}, true},
		{"Canyon", "sky2", Look{"Rock", "GrassAlt2"}, true},
		{"Glacier", "snow", Look{"FrostGround", "Ice1"}, true},
		{"Night", "KRWNightSky", Look{"DarkDirt", "GrassAlt"}, true},
		{"Volcano", "fuego", Look{"Rock", "dirt_fx"}, true},
		{"Moon", "Space", Look{"Moon", "stone_fx"}, true},
	}
}

// World returns the level's look. Its ground is the commonest among the solid blocks,
// and it has a name only if it is one of Berm's worlds.
func (d *Document) World() World {
	info := d.element("info").Copy()
	world := World{Sky: child(info, "sky").Text(), OwnArt: d.element("berm_editor").SelectAttrValue("art", "") == "berm"}
	world.Ground = Worlds()[0].Ground
	if i := slices.IndexFunc(Worlds(), func(w World) bool { return w.Sky == world.Sky }); i >= 0 && world.OwnArt {
		world = Worlds()[i]
	}
	counts, most := map[Look]int{}, 0
	for _, item := range d.items {
		if item.Block != nil && item.Block.Solid() {
			look := item.Look()
			counts[look] += len(item.Block.Vertices)
			if counts[look] > most {
				world.Ground, most = look, counts[look]
			}
		}
	}
	return world
}

// SetWorld changes the sky and the walls, and repaints the blocks that have the old world's ground.
func (d *Document) SetWorld(world World) {
	old := d.World()
	for i, item := range d.items {
		if item.Block != nil && item.Block.Texture == old.Ground.Texture && old.Ground != world.Ground {
			look := world.Ground
			if item.Look().Edge == "" && old.Ground.Edge != "" {
				look.Edge = ""
			}
			d.items[i] = item.WithLook(look)
		}
	}
	d.change("info", func(e *etree.Element) {
		if sky := child(e, "sky"); sky.Text() != world.Sky {
			sky.Attr = nil // they tint and scale the old picture
			setText(sky, world.Sky)
		}
		child(e, "border").CreateAttr("texture", world.Ground.Texture)
	})
	d.change("berm_editor", func(e *etree.Element) {
		e.RemoveAttr("art")
		if world.OwnArt {
			e.CreateAttr("art", "berm")
		}
	})
}
