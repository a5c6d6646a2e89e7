package bike

import (
	"berm/game/geom"
	"berm/game/ground"
)

// usualContacts is how many contacts of one body are solved without allocating.
const usualContacts = 16

// contact keeps a body out of the ground at one point, and from sliding on it.
type contact struct {
	normal, friction contactRow
	target           float64 // the speed at which to leave the ground
	grip             float64
}

// contactRow is a direction in which the ground pushes on a body.
type contactRow struct {
	dir     geom.Vec
	lever   float64
	gain    float64 // the impulse that answers a velocity error of one
	impulse float64
}

func newContact(b *body, m mobility, c *ground.Contact, grip float64) contact {
	row := func(dir geom.Vec, softness float64) contactRow {
		lever := c.Point.Sub(b.Pos).Cross(dir)
		return contactRow{dir: dir, lever: lever, gain: overRelaxation / (m.linear + float64(lever*lever*m.angular) + softness)}
	}
	return contact{row(c.Normal, rigid), row(c.Normal.Perp(), 0), correction * c.Depth, grip}
}

func (c *contact) solveNormal(b *body, m mobility) {
	r := &c.normal
	shortfall := c.target - r.speed(b) - float64(r.impulse*rigid)
	r.apply(b, m, max(r.impulse+float64(r.gain*shortfall), 0))
}

func (c *contact) solveFriction(b *body, m mobility) {
	r, limit := &c.friction, float64(c.grip*c.normal.impulse)
	r.apply(b, m, max(-limit, min(r.impulse-float64(r.gain*r.speed(b)), limit)))
}

func (r *contactRow) speed(b *body) float64 { return r.dir.Dot(b.vel) + float64(r.lever*b.spin) }

// apply changes the row's accumulated impulse, and the body's velocity with it.
func (r *contactRow) apply(b *body, m mobility, impulse float64) {
	change := impulse - r.impulse
	r.impulse = impulse
	b.vel = b.vel.Add(r.dir.Scale(m.linear).Scale(change))
	b.spin += float64(r.lever * m.angular * change)
}

// solveWheel corrects a wheel's velocity for its contacts.
func solveWheel(wheel *body, touches []ground.Contact, d *dice) {
	if len(touches) == 0 {
		return
	}
	m := wheelMobility()
	// Row 2i is the normal of contact i, and row 2i+1 its friction.
	contacts, order := make([]contact, 0, usualContacts), make([]int16, 0, 3*usualContacts)
	for i := range touches {
		touch := &touches[len(touches)-1-i]
		contacts = append(contacts, newContact(wheel, m, touch, touch.Grip))
		order = append(order, int16(2*i))
		if touch.Grip > 0 {
			order = append(order, idle)
		}
	}
	for i := range contacts {
		if contacts[i].grip > 0 {
			order = append(order, int16(2*i+1))
		}
	}
	for sweep := range sweeps {
		if sweep == orderedSweeps {
			order = d.shuffle(order)
		}
		for _, row := range order {
			switch {
			case row == idle:
			case row&1 == 0:
				contacts[row>>1].solveNormal(wheel, m)
			default:
				contacts[row>>1].solveFriction(wheel, m)
			}
		}
	}
}
