package bike

import "berm/game/geom"

// The rider's joints. Joint k links limb k to limb k+1; the first and the last
// limb are the hand and the foot themselves.
const (
	hand = iota
	elbow
	shoulder
	hip
	knee
	foot
	jointCount
	limbCount = jointCount + 1
)

const (
	towStiffness = 100_000
	towDamping   = 300_000
)

func limbMobility() mobility { return mobility{1.0 / 5, 1 / 0.32} }

// jointOnFrame returns where a joint of a rider at rest is on a frame that faces right.
func jointOnFrame(joint int) geom.Vec {
	switch joint {
	case hand:
		return geom.V(0.3, 0.45)
	case elbow:
		return geom.V(-0.1, 0.6)
	case shoulder:
		return geom.V(-0.2, 1.1)
	case hip:
		return geom.V(-0.3, 0.4)
	case knee:
		return geom.V(0.3, 0.2)
	}
	return geom.V(0, -0.37)
}

func (f Facing) mirror(v geom.Vec) geom.Vec { return geom.V(float64(v.X*f.Sign()), v.Y) }

// figure is a chain of limbs that the frame tows by its hand and foot. It puts
// no force on the bike.
type figure struct {
	limbs            [limbCount]limb
	handTow, footTow spring
}

type limb struct {
	body
	// half runs from the centre to the joint on the hand's side, and so from the
	// other joint to the centre. It follows from the angle.
	half geom.Vec
}

func newRider(frame geom.Vec, facing Facing) figure {
	var r figure
	for i := range r.limbs {
		middle := jointOnFrame(max(i-1, hand)).Lerp(jointOnFrame(min(i, foot)), 0.5)
		r.limbs[i].Pos = frame.Add(facing.mirror(middle))
	}
	r.orient(facing)
	return r
}

// orient works out each limb's half from its angle.
func (r *figure) orient(facing Facing) {
	for i := 1; i < limbCount-1; i++ {
		half := facing.mirror(jointOnFrame(i - 1).Sub(jointOnFrame(i)).Scale(0.5))
		r.limbs[i].half = half.Rotate(geom.Rot(r.limbs[i].Angle))
	}
}

func (r *figure) joint(k int) geom.Vec { return r.limbs[k+1].Pos.Add(r.limbs[k+1].half) }

func (r *figure) head() geom.Vec { return headAbove(r.joint(shoulder), r.joint(hip)) }

// tow pulls the hand to the handlebar and the foot to its peg.
func (r *figure) tow(frame geom.Transform, facing Facing) {
	pull := func(s *spring, joint int, l *limb) {
		stretch := frame.Apply(facing.mirror(jointOnFrame(joint))).Sub(r.joint(joint))
		l.accelerate(limbMobility(), s.pull(stretch, towStiffness, towDamping), 0, geom.Vec{})
	}
	pull(&r.handTow, hand, &r.limbs[0])
	pull(&r.footTow, foot, &r.limbs[limbCount-1])
}

func (r *figure) fall(gravity geom.Vec) {
	for i := range r.limbs {
		r.limbs[i].vel = r.limbs[i].vel.Add(gravity.Scale(dt))
	}
}

func (r *figure) move(facing Facing) {
	for i := range r.limbs {
		r.limbs[i].move()
	}
	r.orient(facing)
}
