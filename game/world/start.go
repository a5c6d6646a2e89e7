package world

import (
	"slices"

	"berm/game/geom"
	"berm/game/level"
)

// StartingAt returns a track on which bikes start somewhere else, for trying out part of a level.
// It shares all else with t, so it takes no time. It has no version, since no ride on it counts.
func (t *Track) StartingAt(pos geom.Vec) *Track {
	moved, l := *t, *t.Level
	l.Entities = slices.Clone(l.Entities)
	if i := slices.IndexFunc(l.Entities, func(e level.Entity) bool { return e.Kind == level.Start }); i >= 0 {
		l.Entities[i].Pos = pos
	} else {
		l.Entities = append(l.Entities, level.Entity{Kind: level.Start, Pos: pos})
	}
	moved.Level, moved.Ref.Version = &l, level.Version{}
	return &moved
}
