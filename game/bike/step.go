package bike

import (
	"math"

	"berm/game/geom"
	"berm/game/ground"
)

const (
	suspensionStiffness = 21_000
	suspensionDamping   = 205_000
	engineTorque        = 560
	brakeDrag           = 80
	topSpin             = 60 // radians a second; the engine stops pulling there
	overspeedDrag       = 20 // replaces a rolling drag of 1 above topSpin
	calmSpeed           = 0.02
	calmTicks           = 20 // one more and the bike sleeps
	wheelLossSpeed      = 20 // km/h at which a crashed bike loses a wheel
)

// Surroundings is all that acts on a bike during a tick, apart from its rider.
type Surroundings struct {
	Terrain *ground.Terrain
	Clock   int // in ticks; 1 in the first
	Gravity geom.Vec
	Push    geom.Vec // a force on the frame
}

// Outcome is what a tick did to a living rider.
type Outcome struct {
	HeadHit    bool // the caller decides when to Kill
	Somersault bool
	Clockwise  bool // of the somersault
}

// Step advances b by one tick.
func (b *Bike) Step(controls Controls, around *Surroundings) Outcome {
	controls = b.held.filter(controls)
	if b.dead {
		controls = Controls{}
	}
	var outcome Outcome
	frame := geom.Transform{Origin: b.frame.Pos, Rot: geom.Rot(b.frame.Angle)}
	loads := b.forces(controls, frame, around)
	if b.dead {
		b.stepRagdoll(around)
	} else {
		head := b.Head()
		outcome.HeadHit = around.Terrain.Hits(b.lastHead, head, HeadRadius)
		b.lastHead = head
		b.stepRiders(frame, around.Gravity)
	}
	b.stepMachine(&loads, around)
	if b.dead {
		grounded := b.wheels[Rear].grounded || b.wheels[Front].grounded
		b.wheelLost = b.wheelLost || grounded && b.Speed() > wheelLossSpeed
		return outcome
	}
	if controls.Turn {
		b.facing = b.facing.Opposite()
	}
	outcome.Somersault, outcome.Clockwise = b.flips.follow(b.frame.Angle)
	return outcome
}

// load is the force and torque on a body.
type load struct {
	force  geom.Vec
	torque float64
}

type loads struct {
	frame  load
	wheels [2]load
}

// forces works out the loads on the frame and wheels, and whether the bike sleeps.
// In the tick that wakes it, suspension, drag and brake do not act yet.
func (b *Bike) forces(controls Controls, frame geom.Transform, around *Surroundings) loads {
	b.calm = min(b.calm+1, calmTicks+1)
	if !b.atRest() || around.Push != (geom.Vec{}) {
		b.calm = 0
	}
	b.asleep = b.calm > calmTicks && !b.onMover

	drive := float64(controls.Drive)
	l := loads{frame: load{around.Push, b.lean.torqueAt(around.Clock, controls.Pull)}}
	wakes := l.frame.torque != 0
	if !b.asleep {
		b.suspend(&l, frame)
		for i := range b.wheels {
			spin, drag := b.wheels[i].spin, 1.0
			if math.Abs(spin) >= topSpin {
				drag = overspeedDrag
			}
			l.wheels[i].torque = -float64((drag + float64(brakeDrag*max(-drive, 0))) * spin)
		}
	}

	forward := -b.facing.Sign()
	spin := forward * b.wheels[b.Driven()].spin
	if drive > 0 && spin < topSpin {
		l.wheels[b.Driven()].torque += float64(forward * engineTorque * drive)
		wakes = true
	}
	if !b.dead {
		b.rpm = max(MinRPM, min(MinRPM+(MaxRPM-MinRPM)*drive*max(spin, 0)/topSpin, MaxRPM))
	}
	if wakes {
		b.calm, b.asleep = 0, false
	}
	return l
}

func (b *Bike) atRest() bool {
	still := func(v geom.Vec) bool { return math.Abs(v.X) < calmSpeed && math.Abs(v.Y) < calmSpeed }
	return still(b.frame.vel) && still(b.wheels[Rear].vel) && still(b.wheels[Front].vel)
}

// suspend adds the springs that are all that holds the wheels to the frame.
func (b *Bike) suspend(l *loads, frame geom.Transform) {
	for i := range b.wheels {
		if b.wheelLost && i != b.Driven() {
			continue
		}
		w, arm := &b.wheels[i], seat(i).Rotate(frame.Rot)
		force := w.suspension.pull(frame.Origin.Add(arm).Sub(w.Pos), suspensionStiffness, suspensionDamping)
		l.wheels[i].force = force
		l.frame.force = l.frame.force.Sub(force)
		l.frame.torque -= arm.Cross(force)
	}
}

func (b *Bike) stepRiders(frame geom.Transform, gravity geom.Vec) {
	for facing := range b.riders {
		b.riders[facing].tow(frame, Facing(facing))
		b.riders[facing].fall(gravity)
	}
	solveRiders(&b.riders, &b.dice)
	for facing := range b.riders {
		b.riders[facing].move(Facing(facing))
	}
}

func (b *Bike) stepRagdoll(around *Surroundings) {
	r := &b.riders[b.facing]
	r.fall(around.Gravity)
	solveRagdoll(r, b.facing, around.Terrain)
	r.move(b.facing)
}

// stepMachine moves the frame and the wheels, unless they sleep.
func (b *Bike) stepMachine(l *loads, around *Surroundings) {
	b.onMover, b.travel = false, 0
	if b.asleep {
		for i := range b.wheels {
			b.touchGround(i, around.Terrain)
		}
		if !b.onMover {
			return
		}
		b.asleep = false
	}
	b.frame.accelerate(frameMobility(), l.frame.force, l.frame.torque, around.Gravity)
	b.frame.move()
	for i := range b.wheels {
		w := &b.wheels[i]
		w.accelerate(wheelMobility(), l.wheels[i].force, l.wheels[i].torque, around.Gravity)
		solveWheel(&w.body, b.touchGround(i, around.Terrain), &b.dice)
		w.move()
	}
	b.travel = b.wheels[Rear].vel.Add(b.wheels[Front].vel).Scale(dt).Len()
}

func (b *Bike) touchGround(wheel int, terrain *ground.Terrain) []ground.Contact {
	contacts := terrain.Contacts(b.wheels[wheel].Pos, WheelRadius)
	b.wheels[wheel].grounded = len(contacts) > 0
	b.onMover = b.onMover || len(contacts) > 0 && contacts[0].Moving // those of movers come first
	return contacts
}
