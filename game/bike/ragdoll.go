package bike

import (
	"math"

	"berm/game/geom"
	"berm/game/ground"
)

const (
	jointRadius = 0.1
	limbGrip    = 0.8
	limp        = 0.2 / dt // the softness of a dead joint at the end of its range
)

// looseRange returns how far a dead rider's joint bends freely. The wrist and
// the ankle stay as stiff as in life.
func looseRange(joint int, facing Facing) (low, high float64) {
	switch joint {
	case elbow:
		low, high = -1.5, 1
	case shoulder:
		low, high = -1.9, 0.8
	case hip:
		low, high = -1.4, -1.2
	case knee:
		low, high = 0, math.Pi/2
	}
	if facing == Left {
		return -high, -low
	}
	return low, high
}

// stop is a loose joint's angle row, which only pushes the joint back into its range.
type stop struct {
	side    float64 // 1 below the range, −1 above it, 0 within
	impulse float64
}

func (s *stop) solve(r *jointRow, before, l *limb) {
	wanted := s.impulse + r.push - float64(r.ease*s.impulse) - float64(r.gain*(l.spin-before.spin))
	if wanted*s.side <= 0 {
		wanted = 0
	}
	turn := float64((wanted - s.impulse) * limbMobility().angular)
	s.impulse = wanted
	l.spin += turn
	before.spin -= turn
}

// limbContact is a contact and the limb that it acts on.
type limbContact struct {
	contact
	limb int
}

// solveRagdoll corrects the velocities of a dead rider for its joints and the ground.
func solveRagdoll(r *figure, facing Facing, terrain *ground.Terrain) {
	var joints chain
	var stops [jointCount]stop
	joints.set(r)
	for k := elbow; k <= knee; k++ {
		angle := geom.WrapAngle(r.limbs[k+1].Angle - r.limbs[k].Angle)
		low, high := looseRange(k, facing)
		if gap := max(low, min(angle, high)) - angle; gap != 0 {
			joints[k].angle.set(1, 1, 0, gap, limp)
			stops[k].side = math.Copysign(1, gap)
		}
	}

	m, contacts := limbMobility(), make([]limbContact, 0, 2*usualContacts)
	for k := range jointCount {
		for _, touch := range terrain.Contacts(r.joint(k), jointRadius) {
			for i := max(k, 1); i <= min(k+1, limbCount-2); i++ {
				contacts = append(contacts, limbContact{newContact(&r.limbs[i].body, m, &touch, limbGrip), i})
			}
		}
	}

	for range sweeps {
		for k := range joints {
			j, before, l := &joints[k], &r.limbs[k], &r.limbs[k+1]
			j.x.pin(before, l, &before.vel.X, &l.vel.X)
			j.y.pin(before, l, &before.vel.Y, &l.vel.Y)
			if k == hand || k == foot {
				j.angle.twist(before, l)
			} else {
				stops[k].solve(&j.angle, before, l)
			}
		}
		for i := range contacts {
			c := &contacts[i]
			c.solveNormal(&r.limbs[c.limb].body, m)
			c.solveFriction(&r.limbs[c.limb].body, m)
		}
	}
}
