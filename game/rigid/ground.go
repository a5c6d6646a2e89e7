package rigid

import (
	"slices"

	"github.com/jakecoffman/cp/v2"

	"berm/game/geom"
)

// piece is a shape that moves.
type piece struct {
	*cp.Shape
	// grounded is an area around it, in metres, in which Chipmunk has every side of the ground already.
	grounded geom.Rect
}

// addNearbyGround gives Chipmunk the sides that something could reach in this
// step. Most of a level never is, and adding it all makes each retry slow.
func (s *Space) addNearbyGround() {
	const margin, longestReach, slack = 0.5, 10, 0.25 // metres
	for i := range s.pieces {
		p := &s.pieces[i]
		if p.Body().IsSleeping() {
			continue
		}
		bounds := p.BB()
		reach := margin + min(toMetres(p.Body().Velocity()).Len()*stepSeconds, longestReach)
		box := geom.Rect{Min: toMetres(cp.Vector{X: bounds.L, Y: bounds.B}), Max: toMetres(cp.Vector{X: bounds.R, Y: bounds.T})}.Grow(reach)
		if p.grounded.Include(box.Min).Include(box.Max) == p.grounded {
			continue
		}
		wider := box.Grow(slack)
		s.found = s.plan.index.Find(wider, s.found)
		if !slices.ContainsFunc(s.found, func(side int32) bool { return !s.added[side] }) {
			p.grounded = wider
			continue
		}
		// Only those within reach are added, since the order of adding them decides a run's bits.
		s.found = s.plan.index.Find(box, s.found)
		for _, side := range s.found {
			s.addSide(side)
		}
	}
}

func (s *Space) addSide(i int32) {
	if side := &s.plan.sides[i]; !s.added[i] {
		s.added[i] = true
		s.addShape(cp.NewSegment(s.space.StaticBody, side.from, side.to, 0), side.block.Friction, side.block.Elasticity, 0)
	}
}
