package render

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"berm/assets/art"
	"berm/client/render/gfx"
	"berm/client/render/textures"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/world"
)

// addPlants puts stones and bushes on open ground, and trees too if the level has no
// decorations, or is in one of Berm's worlds and has no tree of its own.
func (s *Scenery) addPlants(names *textures.Set) {
	var kinds []*textures.Sprite
	for i, picture := range names.Land.Undergrowth() {
		kinds = append(kinds, names.Drawn(strconv.Itoa(i), picture))
	}
	isTree := func(e level.Entity) bool { return strings.HasPrefix(e.Sprite, "Tree") }
	if s.level.Count(level.Decoration) == 0 || s.level.OwnArt && !slices.ContainsFunc(s.level.Entities, isTree) {
		kinds = append(kinds, names.Sprite("Tree1"), names.Sprite("Tree2"))
	}
	random := rand.New(rand.NewPCG(uint64(len(s.terrain.Plots)), 1))
	var last geom.Vec
	gap := 0.0
	for _, plot := range s.terrain.Plots {
		if plot.Sub(last).Len() < gap {
			continue
		}
		sprite, size := kinds[random.IntN(len(kinds))], 0.75+0.25*float64(random.IntN(2))
		bounds := sprite.Frames[0].Bounds
		if s.roomFor(plot, bounds.Max.Scale(size)) {
			s.addProp(sprite, plot.Sub(geom.V(0, 0.05)), size)
			last, gap = plot, 1.5+6*random.Float64()
		}
	}
}

// roomFor reports whether a thing that reaches out to each side and up would be on the ground and under the sky.
func (s *Scenery) roomFor(plot, reach geom.Vec) bool {
	solid, foot := s.terrain.Solid, min(reach.X*0.85, 1)
	for _, x := range []float64{-foot, 0, foot} {
		if !solid.Contains(plot.Add(geom.V(x, -0.18))) || solid.Contains(plot.Add(geom.V(x, reach.Y))) {
			return false
		}
	}
	return true
}

// addProp puts a sprite that is no part of the level behind the ground.
func (s *Scenery) addProp(sprite *textures.Sprite, pos geom.Vec, size float64) {
	s.props[behind] = append(s.props[behind], prop{
		entity: world.None, sprite: sprite, pos: pos,
		shape: gfx.Place(geom.Vec{}, 0).Scaled(size, size), reach: sprite.Frames[0].Bounds.Size().Len(),
	})
}

// addFinishGates spans each finish with a banner, if it lies on open ground.
func (s *Scenery) addFinishGates(names *textures.Set) {
	const step, furthest = 0.05, 1.2 // metres down to the ground
	gate := *names.Drawn("gate", art.FinishGate())
	gate.Order = 0 // in front of the plants
	for i := range s.level.Entities {
		e := &s.level.Entities[i]
		if e.Kind != level.Finish {
			continue
		}
		for drop := 0.0; drop < furthest; drop += step {
			if foot := e.Pos.Sub(geom.V(0, drop)); s.terrain.Solid.Contains(foot) {
				if s.roomForGate(foot) {
					s.addProp(&gate, foot, 1)
				}
				break
			}
		}
	}
}

func (s *Scenery) roomForGate(foot geom.Vec) bool {
	for _, x := range []float64{-art.GateHalfWidth, 0, art.GateHalfWidth} {
		solid := func(y float64) bool { return s.terrain.Solid.Contains(foot.Add(geom.V(x, y))) }
		if !solid(-art.GateFooting) || solid(1) || solid(art.GateHeight/2) || solid(art.GateHeight) {
			return false
		}
	}
	return true
}
