package wreck

import (
	"math"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/ground"
)

const (
	longStep   = 0.01 // physical seconds
	longTravel = 0.05 // metres in a step, which is less than any disc's radius
	maxSteps   = 64   // in a frame; a body that needs more slows down
	sweeps     = 6
	bounce     = 0.25 // of the speed of an impact
	softImpact = 1    // metres a second below which nothing bounces
	pushOut    = 30   // metres a second for each metre of overlap
	maxPushOut = 3    // metres a second
)

// disc is part of a body's shape.
type disc struct {
	at           geom.Vec // from the body's centre
	radius, grip float64
}

// body is a rigid body of mass one, made of discs.
type body struct {
	bike.Placement
	velocity      geom.Vec
	spin, inertia float64
	shape         []disc
	contacts      []contact // of the last step
}

type contact struct {
	disc           int
	arm, normal    geom.Vec
	speed          float64 // at which to leave the ground
	push, friction float64 // impulses so far
}

func (b *body) transform() geom.Transform {
	return geom.Transform{Origin: b.Pos, Rot: geom.Rot(b.Angle)}
}

func (b *body) velocityAt(arm geom.Vec) geom.Vec { return b.velocity.Add(arm.Perp().Scale(b.spin)) }

func (b *body) advance(terrain *ground.Terrain, gravity geom.Vec, seconds float64) {
	for steps := 0; seconds > 0 && steps < maxSteps; steps++ {
		dt := min(seconds, longStep, longTravel/(b.velocity.Len()+math.Abs(b.spin)))
		b.step(terrain, gravity, dt)
		seconds -= dt
	}
}

func (b *body) step(terrain *ground.Terrain, gravity geom.Vec, dt float64) {
	b.velocity = b.velocity.Add(gravity.Scale(dt))
	b.touch(terrain)
	for range sweeps {
		for i := range b.contacts {
			c := &b.contacts[i]
			b.applyImpulse(c.arm, c.normal, c.speed, &c.push, 0, math.Inf(1))
			limit := b.shape[c.disc].grip * c.push
			b.applyImpulse(c.arm, c.normal.Perp(), 0, &c.friction, -limit, limit)
		}
	}
	b.Pos, b.Angle = b.Pos.Add(b.velocity.Scale(dt)), b.Angle+b.spin*dt
}

func (b *body) touch(terrain *ground.Terrain) {
	place := b.transform()
	b.contacts = b.contacts[:0]
	for i, d := range b.shape {
		centre := place.Apply(d.at)
		for _, touch := range terrain.Contacts(centre, d.radius) {
			arm := centre.Sub(touch.Normal.Scale(d.radius)).Sub(b.Pos)
			impact := -b.velocityAt(arm).Dot(touch.Normal)
			speed := max(bounce*(impact-softImpact), min(pushOut*touch.Depth, maxPushOut))
			b.contacts = append(b.contacts, contact{disc: i, arm: arm, normal: touch.Normal, speed: speed})
		}
	}
}

// applyImpulse gives the point at arm a speed in a direction, as far as keeps the total impulse between low and high.
func (b *body) applyImpulse(arm, direction geom.Vec, speed float64, total *float64, low, high float64) {
	lever := arm.Cross(direction)
	wanted := *total + (speed-b.velocityAt(arm).Dot(direction))/(1+lever*lever/b.inertia)
	impulse := min(max(wanted, low), high) - *total
	*total += impulse
	b.velocity = b.velocity.Add(direction.Scale(impulse))
	b.spin += lever * impulse / b.inertia
}

// leaveGround moves a body that is in the ground to the nearest place that is clear, and that a point
// in the open can see. Sides are solid from outside only, so contacts alone would never free it.
func (b *body) leaveGround(terrain *ground.Terrain, open geom.Vec) {
	const ringGap, rings, bearings = 0.1, 25, 12
	from := b.Pos
	for ring := range rings {
		for bearing := range min(1+ring*bearings, bearings) {
			b.Pos = from.Add(geom.V(0, ringGap*float64(ring)).Rotate(geom.Rot(2 * math.Pi * float64(bearing) / bearings)))
			if !terrain.Hits(open, b.Pos, 0) && b.clear(terrain) {
				return
			}
		}
	}
	b.Pos = open
}

// clear reports whether every disc is on the same side of the ground as the body's centre, and little of it in the ground.
func (b *body) clear(terrain *ground.Terrain) bool {
	place := b.transform()
	for _, d := range b.shape {
		if terrain.Hits(b.Pos, place.Apply(d.at), d.radius/2) {
			return false
		}
	}
	return true
}
