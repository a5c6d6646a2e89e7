package bike

// posture is the softness of a living rider's joints, which decides where the head goes.
const posture = 0.03 / dt

// joint holds two limbs together, with three rows: a pin in x, a pin in y, and
// a soft one that keeps their angle.
type joint struct{ x, y, angle jointRow }

const rowsPerJoint = 3

// jointRow is one equation between a limb and the one before it in the chain.
type jointRow struct {
	lever, leverBefore float64
	gain               float64 // the impulse that answers a velocity error of one
	// push is the impulse that the row would ask for with both limbs at rest. It
	// falls by ease for each unit given, which is what makes a row soft.
	push, ease float64
}

func (r *jointRow) set(lever, leverBefore, linear, gap, softness float64) {
	levers := float64(lever*lever) + float64(leverBefore*leverBefore)
	gain := overRelaxation / (linear + float64(levers*limbMobility().angular) + softness)
	*r = jointRow{lever, leverBefore, gain, gain * correction * gap, gain * softness}
}

func (j *joint) set(before, l *limb) {
	gap := before.Pos.Sub(before.half).Sub(l.Pos.Add(l.half))
	linear := 2 * limbMobility().linear
	j.x.set(-l.half.Y, before.half.Y, linear, gap.X, rigid)
	j.y.set(l.half.X, -before.half.X, linear, gap.Y, rigid)
	j.angle.set(1, 1, 0, before.Angle-l.Angle, posture)
}

// impulse returns what the row gives when its two sides part at a speed.
func (r *jointRow) impulse(speed float64) float64 {
	impulse := r.push - float64(r.gain*speed)
	r.push -= float64(r.ease * impulse)
	return impulse
}

// speed returns how fast the row's two sides part, given how fast the limbs' centres do.
func (r *jointRow) speed(centres, spinBefore, spin float64) float64 {
	return centres + (float64(r.lever*spin) - float64(r.leverBefore*spinBefore))
}

// turn returns the limbs' spins after an impulse.
func (r *jointRow) turn(impulse, spinBefore, spin float64) (float64, float64) {
	angular := limbMobility().angular
	return spinBefore - float64(r.leverBefore*angular*impulse), spin + float64(r.lever*angular*impulse)
}

// shove returns the limbs' velocities along a pin's row after an impulse.
func shove(impulse, before, vel float64) (float64, float64) {
	change := float64(impulse * limbMobility().linear)
	return before - change, vel + change
}

// solve solves the three rows in order, to the same bits as pin, pin and twist. A
// tick spends most of its time here, so it makes no calls and keeps the spins in registers.
func (j *joint) solve(before, l *limb) {
	spinBefore, spin := before.spin, l.spin

	impulse := j.x.impulse(j.x.speed(l.vel.X-before.vel.X, spinBefore, spin))
	before.vel.X, l.vel.X = shove(impulse, before.vel.X, l.vel.X)
	spinBefore, spin = j.x.turn(impulse, spinBefore, spin)

	impulse = j.y.impulse(j.y.speed(l.vel.Y-before.vel.Y, spinBefore, spin))
	before.vel.Y, l.vel.Y = shove(impulse, before.vel.Y, l.vel.Y)
	spinBefore, spin = j.y.turn(impulse, spinBefore, spin)

	turn := float64(j.angle.impulse(spin-spinBefore) * limbMobility().angular)
	before.spin, l.spin = spinBefore-turn, spin+turn
}

// pin solves a pin's row, given the two limbs' velocities along it.
func (r *jointRow) pin(before, l *limb, velBefore, vel *float64) {
	impulse := r.impulse(r.speed(*vel-*velBefore, before.spin, l.spin))
	*velBefore, *vel = shove(impulse, *velBefore, *vel)
	before.spin, l.spin = r.turn(impulse, before.spin, l.spin)
}

// twist solves an angle's row.
func (r *jointRow) twist(before, l *limb) {
	before.spin, l.spin = r.turn(r.impulse(l.spin-before.spin), before.spin, l.spin)
}

// chain is the joints of one rider during one tick.
type chain [jointCount]joint

func (c *chain) set(r *figure) {
	for k := range c {
		c[k].set(&r.limbs[k], &r.limbs[k+1])
	}
}

// solveRiders corrects the velocities of both riders for their joints. It takes
// them in turn, joint by joint, since each row must wait for the last of its own
// chain and the processor can meanwhile work on the other.
func solveRiders(riders *[2]figure, d *dice) {
	var chains [2]chain
	left, right := &riders[Left], &riders[Right]
	chains[Left].set(left)
	chains[Right].set(right)
	for range orderedSweeps {
		for k := range jointCount {
			chains[Left][k].solve(&left.limbs[k], &left.limbs[k+1])
			chains[Right][k].solve(&right.limbs[k], &right.limbs[k+1])
		}
	}
	chains[Left].solveShuffled(left, d)
	chains[Right].solveShuffled(right, d)
}

func (c *chain) solveShuffled(r *figure, d *dice) {
	places := [...]int16{
		0, 1, idle, idle, idle, 2, 3, 4, idle, idle, idle, 5, 6, 7, idle, idle, idle, 8,
		9, 10, idle, idle, idle, 11, 12, 13, idle, idle, idle, 14, 15, 16, idle, idle, idle, 17,
	}
	order := d.shuffle(places[:])
	for range sweeps - orderedSweeps {
		for _, row := range order {
			k := row / rowsPerJoint
			j, before, l := &c[k], &r.limbs[k], &r.limbs[k+1]
			switch row % rowsPerJoint {
			case 0:
				j.x.pin(before, l, &before.vel.X, &l.vel.X)
			case 1:
				j.y.pin(before, l, &before.vel.Y, &l.vel.Y)
			default:
				j.angle.twist(before, l)
			}
		}
	}
}
