package solve

import (
	"math"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/ground"
)

// slopeNear returns the normal of the ground that a wheel at a place is on, or all but on.
func slopeNear(terrain *ground.Terrain, wheel geom.Vec) (normal geom.Vec, found bool) {
	const reach = 0.5
	nearest := math.Inf(1)
	for _, contact := range terrain.Contacts(wheel, reach) {
		if distance := contact.Point.Sub(wheel).Len(); distance < nearest {
			normal, nearest, found = contact.Normal, distance, true
		}
	}
	return normal, found
}

// open reports whether the ground a few metres into l is in line with a bike's wheels.
func (l *leg) open(terrain *ground.Terrain, b *bike.Bike) bool {
	const ahead = 3.5
	wheel, x := b.Wheel(bike.Front), l.from.X+math.Copysign(ahead, l.along.X)
	normal, found := slopeNear(terrain, geom.V(x, wheel.Y+(x-wheel.X)*math.Tan(b.Frame().Angle)))
	return found && normal.Y > 0.9
}
