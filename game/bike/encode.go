package bike

import "berm/game/fields"

// Code writes or reads the whole state of b, to the bit.
func (b *Bike) Code(c *fields.Codec) {
	b.frame.code(c)
	for i := range b.wheels {
		w := &b.wheels[i]
		w.code(c)
		c.Vec64(&w.suspension.stretch)
		c.Bool(&w.grounded)
	}
	for facing := range b.riders {
		r := &b.riders[facing]
		for i := range r.limbs {
			r.limbs[i].code(c)
		}
		c.Vec64(&r.handTow.stretch)
		c.Vec64(&r.footTow.stretch)
		if c.Reading {
			r.orient(Facing(facing))
		}
	}
	for _, number := range [...]*float64{
		&b.lean.torque, &b.lean.deadline, &b.lean.pull, &b.flips.reference, &b.flips.sum, &b.flips.low, &b.flips.high,
		&b.held.drive, &b.held.pull, &b.rpm, &b.travel, &b.lastHead.X, &b.lastHead.Y,
	} {
		c.Float64(number)
	}
	for _, flag := range [...]*bool{
		&b.flips.started, &b.held.driveMuted, &b.held.pullMuted, &b.asleep, &b.onMover, &b.dead, &b.wheelLost,
	} {
		c.Bool(flag)
	}
	c.Int(&b.flips.count)
	c.Int(&b.calm)
	c.Uint32((*uint32)(&b.dice))
	c.Byte((*uint8)(&b.facing))
	if b.facing > Left {
		b.facing = Right
		c.Fail(fields.ErrRange)
	}
}

func (b *body) code(c *fields.Codec) {
	c.Vec64(&b.Pos)
	c.Float64(&b.Angle)
	c.Vec64(&b.vel)
	c.Float64(&b.spin)
}
