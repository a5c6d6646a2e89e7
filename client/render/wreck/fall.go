package wreck

import (
	"math"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/ground"
)

const (
	tornOff    = 1     // metres from its place at which a wheel is taken to be lost
	bodyGrip   = 0.7   // of the frame on the ground
	rolling    = 0.12  // the same for a wheel on the bike
	wheelDrag  = 0.9   // how fast a wheel runs down, for each physical second
	springBack = 0.025 // physical seconds that the suspension takes to relax
)

// The discs of the bike's shape that are its wheels. The one that can come off is the last.
const (
	drivenWheel = 9 + iota
	freeWheel
)

// outline returns the shape of a bike that faces right. It lies a little within the art, so that a wreck beds in.
func outline() [freeWheel + 1]disc {
	return [...]disc{
		{geom.V(-0.9, 0.22), 0.12, bodyGrip}, {geom.V(-0.62, 0.08), 0.19, bodyGrip}, // the tail
		{geom.V(-0.3, 0), 0.25, bodyGrip}, {geom.V(0.1, 0.05), 0.26, bodyGrip}, // the seat and the tank
		{geom.V(0.1, -0.28), 0.24, bodyGrip}, {geom.V(0.4, 0.33), 0.16, bodyGrip}, // the engine and the handlebar
		{geom.V(0.55, -0.05), 0.14, bodyGrip}, {geom.V(0.75, 0.02), 0.12, bodyGrip}, // the fork and the mudguard
		{geom.V(0.95, 0.03), 0.1, bodyGrip},
		drivenWheel: {geom.V(-0.7, -0.55), bike.WheelRadius, rolling},
		freeWheel:   {geom.V(0.7, -0.55), bike.WheelRadius, rolling},
	}
}

// fall is a bike without its rider.
type fall struct {
	frame  body
	loose  *body // the free wheel, once it is lost
	wheels [2]wheel
}

// wheel is one that is still on the bike, by its disc less drivenWheel.
type wheel struct {
	angle, spin float64
	sag         geom.Vec // from its place
}

// wheelsOf returns a pose's driven and free wheels.
func wheelsOf(pose *bike.Pose) [2]*bike.Placement {
	if pose.Facing == bike.Left {
		return [...]*bike.Placement{&pose.Front, &pose.Rear}
	}
	return [...]*bike.Placement{&pose.Rear, &pose.Front}
}

// wheelLost also tells from a pose that came without its flag.
func wheelLost(pose *bike.Pose) bool {
	return pose.WheelLost || wheelsOf(pose)[1].Pos.Sub(pose.OnFrame(outline()[freeWheel].at)).Len() > tornOff
}

// newFall takes over a bike from its last move.
func newFall(m *move, terrain *ground.Terrain) *fall {
	pose, last := &m.to, &m.from
	shape := outline()
	for i := range shape {
		shape[i].at.X *= pose.Facing.Sign()
	}
	f := &fall{frame: body{Placement: pose.Frame, inertia: 0.39, shape: shape[:]}}
	rate := m.rate()
	f.frame.velocity = pose.Frame.Pos.Sub(last.Frame.Pos).Scale(rate)
	f.frame.spin = geom.WrapAngle(pose.Frame.Angle-last.Frame.Angle) * rate
	for i, now := range wheelsOf(pose) {
		f.wheels[i] = wheel{angle: now.Angle, spin: geom.WrapAngle(now.Angle-wheelsOf(last)[i].Angle) * rate}
		if sag := f.frame.transform().Undo(now.Pos).Sub(shape[drivenWheel+i].at); sag.Len() < tornOff {
			f.wheels[i].sag = sag
		}
	}
	hub := f.frame.transform().Apply(shape[drivenWheel].at.Add(f.wheels[0].sag)) // which the simulation keeps in the open
	f.frame.leaveGround(terrain, hub)
	return f
}

func (f *fall) loseWheel() {
	hub, wheel := f.frame.transform().Apply(f.frame.shape[freeWheel].at), f.wheels[1]
	f.loose = &body{
		Placement: bike.Placement{Pos: hub, Angle: wheel.angle}, velocity: f.frame.velocityAt(hub.Sub(f.frame.Pos)), spin: wheel.spin,
		inertia: 0.05, shape: []disc{{radius: bike.WheelRadius, grip: 1}},
	}
	f.frame.shape, f.frame.contacts = f.frame.shape[:freeWheel], f.frame.contacts[:0]
}

func (f *fall) advance(terrain *ground.Terrain, gravity geom.Vec, seconds float64) {
	f.topple(gravity, seconds)
	f.frame.advance(terrain, gravity, seconds)
	f.turnWheels(seconds)
	if f.loose != nil {
		f.loose.spin *= math.Exp(-2 * wheelDrag * seconds)
		f.loose.advance(terrain, gravity, seconds)
	}
}

// topple tips a bike that stands on end onto its back. In two dimensions it would balance there for good.
func (f *fall) topple(gravity geom.Vec, seconds float64) {
	const steep, slow, lever = 0.85, 1.5, 0.6 // a sine; metres and radians a second; metres
	b := &f.frame
	along := geom.Rot(b.Angle)
	if len(b.contacts) > 0 && max(b.velocity.Len(), math.Abs(b.spin)) < slow && math.Abs(along.Dot(gravity.Unit())) > steep {
		b.spin += along.Perp().Cross(gravity) * lever / b.inertia * min(seconds, 5*longStep)
	}
}

// turnWheels rolls the wheels that are on the ground, and lets the others run down.
func (f *fall) turnWheels(dt float64) {
	for _, c := range f.frame.contacts {
		if c.disc >= drivenWheel {
			f.wheels[c.disc-drivenWheel].spin = f.frame.velocityAt(c.arm).Dot(c.normal.Perp()) / bike.WheelRadius
		}
	}
	for i := range f.wheels {
		w := &f.wheels[i]
		w.angle += w.spin * dt
		w.spin *= math.Exp(-wheelDrag * dt)
		w.sag = w.sag.Scale(math.Exp(-dt / springBack))
	}
}

func (f *fall) place(pose *bike.Pose) {
	pose.Frame, pose.WheelLost, pose.RPM = f.frame.Placement, f.loose != nil, bike.MinRPM
	wheels := wheelsOf(pose)
	for i, d := range f.frame.shape[drivenWheel:] {
		*wheels[i] = bike.Placement{Pos: f.frame.transform().Apply(d.at.Add(f.wheels[i].sag)), Angle: f.wheels[i].angle}
	}
	if f.loose != nil {
		*wheels[1] = f.loose.Placement
	}
}
