// Package rigid is the second simulation of a level with physics blocks: rigid
// bodies and their joints, on Chipmunk. Bikes push the bodies through stand-in
// discs, and feel them only as ground that moves.
package rigid

import (
	"fmt"
	"math"

	"github.com/jakecoffman/cp/v2"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/spatial"
)

// Limits on a level's physics blocks.
const (
	MaxVertices = 30_000  // of all of them together
	MaxPairs    = 100_000 // of pieces that start with overlapping bounds
	// MaxContacts is how many pairs may touch at once. A tick with so many takes several ticks' time.
	MaxContacts = 20_000
)

// Errors for passing MaxPairs and MaxContacts.
var (
	ErrCrowded = fmt.Errorf("more than %d pairs of physics blocks' pieces overlap", MaxPairs)
	ErrHeaped  = fmt.Errorf("more than %d pairs of their pieces touch", MaxContacts)
)

const (
	unitsPerMetre = 10
	leastMass     = 0.01
)

// Shapes that share a group other than 0 do not collide.
const (
	ghostGroup      = 1 // the wheels' stand-ins and background blocks
	firstJointGroup = 2
	jointGroups     = 30
)

// Plan is a level's rigid bodies as they start. It never changes.
type Plan struct {
	bodies []bodyPlan
	byItem map[int]int // from a block of the level to its body
	joints []jointPlan
	sides  []side
	index  spatial.Tree // of sides, in metres
}

type bodyPlan struct {
	*level.Block
	item         int // its index in the level
	centre       cp.Vector
	pieces       [][]cp.Vector // none for a disc
	mass, moment float64
	group        uint
}

type jointPlan struct {
	from, to int // bodies
	hinge    bool
	at       cp.Vector
}

// side is a segment of the fixed ground.
type side struct {
	from, to cp.Vector
	block    *level.Block
}

func toUnits(v geom.Vec) cp.Vector  { return cp.Vector(v.Scale(unitsPerMetre)) }
func toMetres(v cp.Vector) geom.Vec { return geom.Vec(v).Scale(1.0 / unitsPerMetre) }

// NewPlan prepares a level. blockIndex finds a block by its id.
func NewPlan(l *level.Level, blockIndex func(id string) int) (*Plan, error) {
	p := &Plan{byItem: map[int]int{}}
	var boxes []geom.Rect
	vertices := 0
	for i := range l.Blocks {
		switch b := &l.Blocks[i]; {
		case b.Physics && len(b.Vertices) > 0:
			vertices += len(b.Vertices)
			if vertices > MaxVertices {
				return nil, fmt.Errorf("the physics blocks have more than %d vertices", MaxVertices)
			}
			p.byItem[i] = len(p.bodies)
			p.bodies = append(p.bodies, planBody(b, i))
		case b.Solid() && !b.Dynamic:
			for from, to := range b.Sides() {
				from, to = b.Pos.Add(from), b.Pos.Add(to)
				if from != to {
					p.sides = append(p.sides, side{toUnits(from), toUnits(to), b})
					boxes = append(boxes, geom.Between(from, to))
				}
			}
		}
	}
	p.index = spatial.New(boxes)
	p.planJoints(l, blockIndex)
	if p.crowded() {
		return nil, ErrCrowded
	}
	return p, nil
}

func planBody(b *level.Block, item int) bodyPlan {
	centre := b.Centre()
	body := bodyPlan{Block: b, item: item, centre: toUnits(b.Pos.Add(centre)), mass: max(b.Mass, leastMass)}
	if b.Background {
		body.group = ghostGroup
	}
	if b.Radius != 0 {
		body.moment = body.mass * b.Radius * b.Radius / 2 // in metres, as X-Moto has it, so discs spin up easily
	} else {
		outline := make([]cp.Vector, len(b.Vertices))
		for i, vertex := range b.Vertices {
			outline[i] = toUnits(vertex.Pos.Sub(centre))
		}
		body.pieces = convexPieces(outline)
		body.moment = math.Abs(cp.MomentForPoly(body.mass, len(outline), outline, cp.Vector{}, 0))
	}
	if !(body.moment > 0) || math.IsInf(body.moment, 0) { // no area
		body.moment = body.mass
	}
	return body
}

func (p *Plan) planJoints(l *level.Level, blockIndex func(string) int) {
	var groups uint
	for _, e := range l.Entities {
		from, fromMoves := p.byItem[blockIndex(e.Link.From)]
		to, toMoves := p.byItem[blockIndex(e.Link.To)]
		hinge := e.Link.Type == "pivot"
		if e.Kind != level.Joint || !fromMoves || !toMoves || from == to || !hinge && e.Link.Type != "pin" {
			continue
		}
		p.joints = append(p.joints, jointPlan{from, to, hinge, toUnits(e.Pos)})
		group := p.bodies[from].group
		if group < firstJointGroup {
			group = p.bodies[to].group
		}
		if group < firstJointGroup {
			group = firstJointGroup + groups%jointGroups
			groups++
		}
		for _, i := range []int{from, to} {
			if !p.bodies[i].Background {
				p.bodies[i].group = group
			}
		}
	}
}

// crowded reports whether Chipmunk, which keeps a record of each pair of
// overlapping bounds, would start with too many.
func (p *Plan) crowded() bool {
	var boxes []geom.Rect
	for _, body := range p.bodies {
		if body.Radius != 0 {
			boxes = append(boxes, geom.Around(toMetres(body.centre), math.Abs(body.Radius)))
		}
		for _, piece := range body.pieces {
			box := geom.Around(toMetres(body.centre.Add(piece[0])), 0)
			for _, point := range piece {
				box = box.Include(toMetres(body.centre.Add(point)))
			}
			boxes = append(boxes, box)
		}
	}
	tree, pairs := spatial.New(boxes), 0
	var found []int32
	for _, box := range boxes {
		found = tree.Find(box, found)
		pairs += len(found) / 2
		found = p.index.Find(box, found)
		pairs += len(found)
		if pairs > MaxPairs {
			return true
		}
	}
	return false
}
