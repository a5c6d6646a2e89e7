// Package level is X-Moto's level format: a level as plain data, and the reading
// of a .lvl file.
//
// Lengths are metres, y points up and angles turn counter-clockwise. Every number
// is finite and was rounded to a 32-bit float, as X-Moto holds it.
package level

import (
	"image/color"

	"berm/game/geom"
)

// Limits on a level.
const (
	MaxBytes    = 16 << 20
	MaxVertices = 250_000
	MaxBlocks   = 50_000
	MaxEntities = 50_000
	MaxBoxes    = 10_000 // of all zones together; an empty zone counts as one
	MaxLayers   = 1_000
	MaxIDBytes  = 255 // what a replay's header holds
)

// Info is what a list of levels shows.
type Info struct {
	ID, Name                  string
	Author, Description, Date string
	Pack, PackOrder           string // PackOrder sorts, as text, within Pack
	Scripted, Physics         bool
}

// Level is a whole level. Nothing changes it once it is in use.
type Level struct {
	Info
	Sky    Sky
	Border string // the texture of the walls at the limits
	Music  string // a theme's music; empty if the level names none
	Limits geom.Rect
	Layers []Layer
	// Sprites and Sounds map a theme's name to the one that replaces it. An
	// empty sound is silence.
	Sprites, Sounds map[string]string
	Script          Script
	// OwnArt is set if the maker chose one of Berm's worlds, and not X-Moto's textures.
	OwnArt   bool
	MakerRun MakerRun

	// Blocks ends with the four walls at the limits; see [Level.OwnBlocks].
	Blocks   []Block
	Entities []Entity
	Zones    []Zone
}

// MakerRun is the maker's finish as the file has it, for any version of the level. Package maker reads it.
type MakerRun struct {
	Player string
	Time   int    // in ticks
	Text   string // of a run; empty if the file has none
}

// Sky is the backdrop, with the presets of old files already applied.
type Sky struct {
	Texture string
	Zoom    float64 // the screen shows 1/Zoom of the texture
	Offset  float64 // texture widths scrolled per metre of camera travel
	Color   color.NRGBA
	// A drifted sky scrolls with time, and has a second pass added to it.
	Drifted      bool
	DriftTexture string
	DriftZoom    float64
	DriftColor   color.NRGBA
}

// Layer is a plane of scenery.
type Layer struct {
	Parallax geom.Vec // 1 moves with the level, 0 stays fixed on the screen
	Front    bool     // drawn over the game
}

// Zone is an invisible area that triggers scripts.
type Zone struct {
	ID    string
	Boxes []geom.Rect
}

// OwnBlocks returns the blocks of the file, without the walls at the limits.
func (l *Level) OwnBlocks() []Block { return l.Blocks[:len(l.Blocks)-wallCount] }

// Start returns the point that bikes start on.
func (l *Level) Start() geom.Vec {
	for i := range l.Entities {
		if l.Entities[i].Kind == Start {
			return l.Entities[i].Pos
		}
	}
	return geom.Vec{}
}

// Count returns the number of entities of a kind.
func (l *Level) Count(kind Kind) int {
	n := 0
	for i := range l.Entities {
		if l.Entities[i].Kind == kind {
			n++
		}
	}
	return n
}

// Goals returns the indexes of the entities that a rider heads for: the strawberries and the flowers.
func (l *Level) Goals() (goals []int) {
	for i := range l.Entities {
		if kind := l.Entities[i].Kind; kind == Strawberry || kind == Finish {
			goals = append(goals, i)
		}
	}
	return goals
}

// Vertices returns the number of vertices of the level's own blocks.
func (l *Level) Vertices() int {
	n := 0
	for _, block := range l.OwnBlocks() {
		n += len(block.Vertices)
	}
	return n
}
