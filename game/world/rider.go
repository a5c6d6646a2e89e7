package world

import (
	"errors"
	"slices"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/fields"
	"berm/game/geom"
)

// MaxForces is how many of a script's forces may wait for, or act on, one rider.
const MaxForces = 1000

// Rider is one bike in a world, and how it has fared.
type Rider struct {
	Bike         bike.Bike
	Finished     bool
	Time         int // the clock at which it finished or died
	Strawberries int // how many it has taken

	touching []int32 // entities, in ascending order
	zones    []int32 // likewise
	forces   []force
	steady   geom.Vec // the sum of the forces that have begun and never end
}

// force pushes a bike between two clock times, both included. It never ends if to is 0.
type force struct {
	vec      geom.Vec
	from, to int
}

// Pose returns what it takes to draw r.
func (r *Rider) Pose() bike.Pose { return r.Bike.Pose() }

// Dead reports whether r has been killed.
func (r *Rider) Dead() bool { return r.Bike.Dead() }

// Riding reports whether r has neither died nor finished.
func (r *Rider) Riding() bool { return !r.Finished && !r.Dead() }

// Zones returns how many zones r is in.
func (r *Rider) Zones() int { return len(r.zones) }

// CopyTo makes dst equal to r, reusing its memory and sharing none.
func (r *Rider) CopyTo(dst *Rider) {
	touching, zones, forces := dst.touching, dst.zones, dst.forces
	*dst = *r
	dst.touching = append(touching[:0], r.touching...)
	dst.zones = append(zones[:0], r.zones...)
	dst.forces = append(forces[:0], r.forces...)
}

func (r *Rider) addForce(e *event.Event, clock int) {
	f := force{vec: e.Vec, from: clock + min(e.Start, MaxClock/2)}
	if e.End != 0 {
		f.to = max(clock+min(e.End, MaxClock/2), 1)
	}
	if len(r.forces) < MaxForces {
		r.forces = append(r.forces, f)
	}
}

// push returns the sum of the forces at a clock time, and forgets those that are over.
func (r *Rider) push(clock int) geom.Vec {
	var sum geom.Vec
	r.forces = slices.DeleteFunc(r.forces, func(f force) bool {
		switch {
		case clock < f.from:
			return false
		case f.to == 0:
			r.steady = r.steady.Add(f.vec)
		case clock <= f.to:
			sum = sum.Add(f.vec)
		}
		return clock >= f.to
	})
	return sum.Add(r.steady)
}

// AppendBinary appends the whole state of r to dst, about 1.1 KB. It never fails.
func (r *Rider) AppendBinary(dst []byte) ([]byte, error) {
	c := fields.Codec{Data: dst}
	r.code(&c)
	return c.Data, nil
}

// UnmarshalBinary restores what [Rider.AppendBinary] wrote, after which r rides
// on to the same bits as the original. Any data is safe; on an error r is unusable.
func (r *Rider) UnmarshalBinary(data []byte) error {
	c := fields.Reader(data)
	r.code(&c)
	if len(c.Data) > 0 {
		return errors.New("a rider's state is followed by more data")
	}
	return c.Err
}

func (r *Rider) code(c *fields.Codec) {
	r.Bike.Code(c)
	c.Bool(&r.Finished)
	c.Int(&r.Time)
	c.Int(&r.Strawberries)
	c.Vec64(&r.steady)
	for _, list := range [...]*[]int32{&r.touching, &r.zones} {
		for i := range fields.List(c, list, 4) {
			index := uint32((*list)[i])
			c.Uint32(&index)
			if c.Reading {
				(*list)[i] = int32(index)
			}
		}
	}
	for i := range fields.List(c, &r.forces, 24) {
		f := &r.forces[i]
		c.Vec64(&f.vec)
		c.Int(&f.from)
		c.Int(&f.to)
	}
}
