package bike

import (
	"math"

	"berm/game/geom"
	"berm/game/ground"
)

// The wheels. Their names never swap, whichever way the bike faces.
const (
	Rear = iota
	Front
)

const (
	rideHeight = 0.9 // from the ground to the frame's centre, unloaded
	// maxVelocity is where X-Moto takes a bike to have jumped rather than moved.
	maxVelocity = 500
)

func frameMobility() mobility { return mobility{1.0 / 90, 1 / 35.1} }
func wheelMobility() mobility { return mobility{1.0 / 10, 1 / 0.49} }

// seat returns the point of the frame that a wheel's spring pulls it to.
func seat(wheel int) geom.Vec {
	if wheel == Rear {
		return geom.V(-0.7, -0.55)
	}
	return geom.V(0.7, -0.55)
}

// Bike is the whole state of a bike and its rider. It holds no pointers, so
// assignment copies it and == compares it.
type Bike struct {
	frame  body
	wheels [2]wheel
	riders [2]figure // by Facing: both ride all the time, and the facing picks the one that counts
	facing Facing

	lean     lean
	flips    flipCounter
	held     heldControls
	dice     dice
	rpm      float64
	travel   float64  // how far the sum of the wheels' centres went in the last tick
	lastHead geom.Vec // at the start of the last tick
	calm     int      // ticks in a row at rest

	asleep, onMover, dead, wheelLost bool
}

type wheel struct {
	body
	suspension spring
	grounded   bool
}

// New returns a bike at rest, with the lowest points of its tyres level with at.
func New(at geom.Vec, facing Facing) Bike {
	b := Bike{facing: facing}
	b.frame.Pos = at.Add(geom.V(0, rideHeight))
	for i := range b.wheels {
		b.wheels[i].Pos = b.frame.Pos.Add(seat(i))
	}
	b.riders = [...]figure{Right: newRider(b.frame.Pos, Right), Left: newRider(b.frame.Pos, Left)}
	b.lastHead = b.Head()
	return b
}

// Teleport places b afresh, alive. A control that is being held does nothing until it changes.
func (b *Bike) Teleport(at geom.Vec, facing Facing) {
	old := *b
	*b = New(at, facing)
	b.flips, b.dice, b.rpm, b.held = old.flips, old.dice, old.rpm, old.held
	b.held.driveMuted, b.held.pullMuted = true, true
	for i := range b.wheels {
		b.wheels[i].grounded = old.wheels[i].grounded
	}
}

// Kill makes the rider let go and fall.
func (b *Bike) Kill() { b.dead, b.calm = true, 0 }

// Wake ends the sleep of a parked bike.
func (b *Bike) Wake() { b.calm = 0 }

// Dead reports whether the rider has been killed.
func (b *Bike) Dead() bool { return b.dead }

// Asleep reports whether the bike was at rest for long enough to be left unmoved in the last tick.
func (b *Bike) Asleep() bool { return b.asleep }

// Facing returns the way the bike points.
func (b *Bike) Facing() Facing { return b.facing }

// Frame returns the frame's centre and its angle, which is not wrapped.
func (b *Bike) Frame() Placement { return b.frame.Placement }

// Velocity returns how far the frame moves in a tick.
func (b *Bike) Velocity() geom.Vec { return b.frame.vel.Scale(dt) }

// Spin returns how far the frame turns in a tick.
func (b *Bike) Spin() float64 { return b.frame.spin * dt }

// Wheel returns the centre of the Rear or Front wheel.
func (b *Bike) Wheel(i int) geom.Vec { return b.wheels[i].Pos }

// Grounded reports whether a wheel touched the ground in the last tick.
func (b *Bike) Grounded(wheel int) bool { return b.wheels[wheel].grounded }

// Driven returns the wheel that trails, which the engine turns.
func (b *Bike) Driven() int {
	if b.facing == Left {
		return Front
	}
	return Rear
}

// Head returns the centre of the rider's head.
func (b *Bike) Head() geom.Vec { return b.riders[b.facing].head() }

// Somersaults returns how many full turns the frame has made.
func (b *Bike) Somersaults() int { return b.flips.count }

// Speed returns the bike's speed in km/h by the game clock.
func (b *Bike) Speed() float64 {
	if doubled := 360 * b.travel; doubled <= maxVelocity {
		return doubled / 2
	}
	return 0
}

// WheelSpeed returns the speed of the driven tyre's tread, in km/h of physical time.
func (b *Bike) WheelSpeed() float64 { return 3.6 * WheelRadius * math.Abs(b.wheels[b.Driven()].spin) }

// Pose returns what it takes to draw b.
func (b *Bike) Pose() Pose {
	p := Pose{
		Facing: b.facing, Frame: b.frame.Placement, Rear: b.wheels[Rear].Placement, Front: b.wheels[Front].Placement,
		RPM: b.rpm, WheelLost: b.wheelLost,
	}
	for k, joint := range p.joints() {
		*joint = b.riders[b.facing].joint(k)
	}
	return p
}

// Bounds returns a box around all that [Bike.Touches] tests.
func (b *Bike) Bounds() geom.Rect {
	box := geom.Between(b.Wheel(Rear), b.Wheel(Front))
	for k := range jointCount {
		box = box.Include(b.riders[b.facing].joint(k))
	}
	return box.Grow(max(WheelRadius, neckLength+HeadRadius))
}

// Touches reports whether a circle overlaps the head or a wheel, or its outline crosses a limb.
func (b *Bike) Touches(centre geom.Vec, radius float64) bool {
	overlaps := func(p geom.Vec, r float64) bool { return p.Sub(centre).Len() < r+radius }
	if overlaps(b.Head(), HeadRadius) || overlaps(b.Wheel(Rear), WheelRadius) || overlaps(b.Wheel(Front), WheelRadius) {
		return true
	}
	r := &b.riders[b.facing]
	for k := range jointCount - 1 {
		if limb := ground.NewEdge(r.joint(k), r.joint(k+1), 0); limb.Cuts(centre, radius) {
			return true
		}
	}
	return false
}

// ZoneProbes returns the squares by which zones notice the bike. As in X-Moto,
// the head is that of the rider who faces right, whichever way the bike does.
func (b *Bike) ZoneProbes() [3]geom.Rect {
	return [...]geom.Rect{
		geom.Around(b.Wheel(Rear), WheelRadius),
		geom.Around(b.Wheel(Front), WheelRadius),
		geom.Around(b.riders[Right].head(), HeadRadius),
	}
}
