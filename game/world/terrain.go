package world

import "berm/game/ground"

// PlaceTerrain gives terrain the level's ground, with the solid moving blocks where s has them.
func (s *Scene) PlaceTerrain(terrain *ground.Terrain) {
	t := s.track
	terrain.Fixed, terrain.Movers = t.fixed, terrain.Movers[:0]
	for i := range t.movers {
		if m := &t.movers[i]; m.mesh != nil {
			terrain.Movers = append(terrain.Movers, ground.Mover{Mesh: m.mesh, Place: s.Block(m.block)})
		}
	}
}
