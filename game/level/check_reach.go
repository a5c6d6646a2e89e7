package level

import (
	"fmt"
	"iter"

	"berm/game/geom"
)

// maxSidesTested bounds the search for buried entities, far above what a drawn level needs.
const maxSidesTested = 100_000_000

// cutOff says where a circle is, if no bike can ride there. A script can move riders and
// entities anywhere, so in a scripted level nothing is cut off.
func (c *checker) cutOff(centre geom.Vec, radius float64) string {
	if c.Scripted {
		return ""
	}
	if where := c.enclosure(centre, radius); where != "" && !c.hasFloor(centre) {
		return where
	}
	return ""
}

// enclosure says where a circle is, if it is wholly outside the limits or in a fixed block.
func (c *checker) enclosure(centre geom.Vec, radius float64) string {
	if !geom.Between(c.Limits.Min, c.Limits.Max).Overlaps(geom.Around(centre, radius)) {
		return "outside the limits"
	}
	for b := range c.solidBlocks() {
		if !b.Dynamic && b.Holds(centre.Sub(b.Pos), radius) {
			return fmt.Sprintf("inside the block %.40q", b.ID)
		}
	}
	return ""
}

// hasFloor reports whether there is ground a short way below a point. Some levels
// are ridden inside a block, or outside the limits, on other blocks.
func (c *checker) hasFloor(p geom.Vec) bool {
	const drop = 4 // metres
	for b := range c.solidBlocks() {
		local := p.Sub(b.Pos)
		for from, to := range b.Sides() {
			if from.X <= local.X && local.X < to.X {
				if height := local.Y - from.Lerp(to, (local.X-from.X)/(to.X-from.X)).Y; height >= 0 && height < drop {
					return true
				}
			}
		}
	}
	return c.sidesLeft < 0 // there is no telling
}

// solidBlocks yields the level's own solid blocks, until maxSidesTested have been looked at.
func (c *checker) solidBlocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for i := range c.OwnBlocks() {
			b := &c.Blocks[i]
			c.sidesLeft -= 1 + len(b.Vertices)
			if c.sidesLeft < 0 || b.Solid() && !yield(b) {
				return
			}
		}
	}
}

// Holds reports whether a circle, relative to Pos, lies wholly where b winds clockwise.
func (b *Block) Holds(centre geom.Vec, radius float64) bool {
	winding := 0
	for from, to := range b.Sides() {
		above := to.Sub(from).Cross(centre.Sub(from)) < 0 // the side is, if it runs to the right
		switch {
		case from.X <= centre.X && centre.X < to.X && above:
			winding++
		case to.X <= centre.X && centre.X < from.X && !above:
			winding--
		}
	}
	if winding <= 0 {
		return false
	}
	for from, to := range b.Sides() {
		side := to.Sub(from)
		nearest := from.Lerp(to, min(max(side.Dot(centre.Sub(from))/side.Dot(side), 0), 1))
		if nearest.Sub(centre).Len() < radius {
			return false
		}
	}
	return true
}
