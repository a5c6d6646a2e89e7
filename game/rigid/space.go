package rigid

import (
	"fmt"
	"math"
	"sync"

	"github.com/jakecoffman/cp/v2"

	"berm/game/bike"
	"berm/game/geom"
)

const (
	stepSeconds = 0.01
	iterations  = 8
	// gravityFactor makes blocks fall as fast as the bike, whose time runs at 0.6.
	gravityFactor = 0.6 * 0.6
	// errorLeft is what remains of a joint's error after a second: 0.9 to the 100th.
	errorLeft = 2.6561398887587544e-05

	standInMass       = 20
	standInFriction   = 1
	standInElasticity = 0.1
	followRate        = 0.2 // of its distance to the real wheel, each tick
)

// creating guards a counter in package cp that every new body increments.
var creating sync.Mutex

// Space is the rigid bodies during one run. It belongs to one goroutine.
type Space struct {
	plan   *Plan
	space  *cp.Space
	bodies []*cp.Body
	pieces []piece
	wheels [][2]standIn
	added  []bool // by side
	found  []int32
	pairs  int // that have touched in this step
}

// standIn is a disc on a rod of no length, whose other end chases a real wheel.
type standIn struct {
	disc *cp.Body
	rod  *cp.PinJoint
}

// Start returns the bodies at rest where the level has them.
func (p *Plan) Start() *Space {
	creating.Lock()
	defer creating.Unlock()
	s := &Space{plan: p, space: cp.NewSpace(), added: make([]bool, len(p.sides))}
	s.space.Iterations = iterations
	s.space.NewCollisionHandler(0, 0).PreSolveFunc = func(*cp.Arbiter, *cp.Space, any) bool {
		s.pairs++
		if s.pairs > MaxContacts {
			panic(ErrHeaped) // the only way out of a step
		}
		return true
	}
	for _, plan := range p.bodies {
		body := s.addBody(plan.mass, plan.moment, plan.centre)
		s.bodies = append(s.bodies, body)
		if plan.Radius != 0 {
			s.addShape(cp.NewCircle(body, math.Abs(plan.Radius)*unitsPerMetre, cp.Vector{}), plan.Friction, plan.Elasticity, plan.group)
		}
		for _, outline := range plan.pieces {
			s.addShape(cp.NewPolyShapeRaw(body, len(outline), outline, 0), plan.Friction, plan.Elasticity, plan.group)
		}
	}
	for _, joint := range p.joints {
		if from, to := s.bodies[joint.from], s.bodies[joint.to]; joint.hinge {
			s.addJoint(cp.NewPivotJoint(from, to, joint.at))
		} else {
			s.addJoint(cp.NewPinJoint(from, to, cp.Vector{}, cp.Vector{}))
		}
	}
	return s
}

func (s *Space) addBody(mass, moment float64, at cp.Vector) *cp.Body {
	body := s.space.AddBody(cp.NewBody(mass, moment))
	body.SetPosition(at)
	return body
}

func (s *Space) addShape(shape *cp.Shape, friction, elasticity float64, group uint) {
	shape.SetFriction(max(friction, 0))
	shape.SetElasticity(max(elasticity, 0))
	shape.Filter.Group = group
	s.space.AddShape(shape)
	if shape.Body() != s.space.StaticBody {
		s.pieces = append(s.pieces, piece{Shape: shape})
	}
}

func (s *Space) addJoint(joint *cp.Constraint) {
	joint.SetErrorBias(errorLeft)
	s.space.AddConstraint(joint)
}

// AddBike gives the next bike, counted from 0, its stand-ins.
func (s *Space) AddBike(wheels [2]geom.Vec) {
	creating.Lock()
	defer creating.Unlock()
	const radius = bike.WheelRadius * unitsPerMetre
	var pair [2]standIn
	for i, wheel := range wheels {
		disc := s.addBody(standInMass, cp.MomentForCircle(standInMass, 0, radius, cp.Vector{}), toUnits(wheel))
		s.addShape(cp.NewCircle(disc, radius, cp.Vector{}), standInFriction, standInElasticity, ghostGroup)
		rod := cp.NewPinJoint(s.space.StaticBody, disc, toUnits(wheel), cp.Vector{})
		s.addJoint(rod)
		pair[i] = standIn{disc, rod.Class.(*cp.PinJoint)}
	}
	s.wheels = append(s.wheels, pair)
}

// Follow draws a bike's stand-ins after its wheels.
func (s *Space) Follow(bike int, wheels [2]geom.Vec) {
	for i, w := range s.wheels[bike] {
		w.rod.AnchorA = w.rod.AnchorA.Lerp(toUnits(wheels[i]), followRate)
	}
}

// MoveBike puts a teleported bike's stand-ins on its wheels. Dragged there, they
// would plough through the blocks on the way, or stay stuck behind a wall.
func (s *Space) MoveBike(bike int, wheels [2]geom.Vec) {
	for i, w := range s.wheels[bike] {
		w.rod.AnchorA = toUnits(wheels[i])
		teleport(w.disc, w.rod.AnchorA)
		w.disc.SetVelocity(0, 0)
	}
}

// Move puts the centre of a block somewhere else, if it is a rigid body. It keeps its velocity.
func (s *Space) Move(block int, to geom.Vec) {
	if i, ok := s.plan.byItem[block]; ok {
		teleport(s.bodies[i], toUnits(to))
	}
}

// teleport moves a body with its shapes' bounds, which Chipmunk would leave behind until the next step.
func teleport(body *cp.Body, to cp.Vector) {
	body.SetPosition(to)
	body.EachShape(func(shape *cp.Shape) { shape.CacheBB() })
}

// Shove adds a force and a torque, in Chipmunk's units, to a block's next step.
func (s *Space) Shove(block int, force geom.Vec, torque float64) {
	if i, ok := s.plan.byItem[block]; ok {
		body := s.bodies[i]
		body.SetForce(body.Force().Add(cp.Vector(force)))
		body.SetTorque(body.Torque() + torque)
	}
}

// Step advances the bodies by a tick and reports where each block is. After an
// error the space is of no further use.
func (s *Space) Step(gravity geom.Vec, place func(block int, centre geom.Vec, angle float64)) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // ours, or Chipmunk's on absurd numbers
			err = fmt.Errorf("the level's physics blocks failed: %v", cause)
		}
	}()
	s.pairs = 0
	s.setGravity(toUnits(gravity.Scale(gravityFactor)))
	s.wakeStandIns()
	s.addNearbyGround()
	s.space.Step(stepSeconds)
	for i, body := range s.bodies {
		place(s.plan.bodies[i].item, toMetres(body.Position()), body.Angle())
	}
	return nil
}
