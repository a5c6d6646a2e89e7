// Package figure draws a bike and its rider from a pose.
package figure

import (
	"math"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/game/bike"
	"berm/game/geom"
)

// reach is how far from the frame's centre any part can be, short of a lost wheel.
const reach = 2.2

// Sprites is the sprites of one livery, indexed by [art.Part].
type Sprites []gfx.Sprite

// NewSprites returns the sprites of a livery.
func NewSprites(l art.Livery) Sprites { return gfx.NewSprites(l.Pictures()) }

// drawing is one rider being drawn.
type drawing struct {
	painter *gfx.Painter
	sprites Sprites
	screen  gfx.Affine // from the world
	scale   float64
	tint    sketch.Color

	frame geom.Transform
	turn  float64 // scales the pose along the frame: −1 as a turn begins, 1 once it is over
	width float64 // scales parts along their own x: signed by the way they appear to face
}

// Draw draws a pose. turning runs from 1, as the bike turns round, down to 0.
func (s Sprites) Draw(p *gfx.Painter, screen gfx.Affine, pose *bike.Pose, turning float64, tint sketch.Color) {
	scale := screen.X.Len()
	if !pose.WheelLost && !p.Shows(geom.Around(screen.Apply(pose.Frame.Pos), reach*scale)) {
		return
	}
	d := drawing{
		painter: p, sprites: s, screen: screen, scale: scale, tint: tint,
		frame: geom.Transform{Origin: pose.Frame.Pos, Rot: geom.Rot(pose.Frame.Angle)},
		turn:  math.Cos(math.Pi * min(max(turning, 0), 1)),
	}
	// Seen end on, a bike still has some width.
	d.width = math.Copysign(max(math.Abs(d.turn), 0.3), d.turn) * pose.Facing.Sign()
	d.bike(pose)
	d.rider(pose)
}

// place returns where a point of the pose appears, part of the way through a turn.
func (d *drawing) place(p geom.Vec) geom.Vec {
	local := d.frame.Undo(p)
	local.X *= d.turn
	return d.frame.Apply(local)
}

func (d *drawing) part(part art.Part, to gfx.Affine) {
	d.painter.ScaledSprite(&d.sprites[part], d.screen.Of(to), d.tint, d.scale)
}

// bone stretches a part between two joints.
func (d *drawing) bone(part art.Part, from, to geom.Vec) {
	rest, along := art.Bone(part), to.Sub(from)
	across := along.Unit().Perp().Scale(math.Copysign(1, d.width))
	length := rest.Len()
	rest, along = rest.Unit(), along.Scale(1/length)
	d.part(part, gfx.Affine{
		X:      along.Scale(rest.X).Sub(across.Scale(rest.Y)),
		Y:      along.Scale(rest.Y).Add(across.Scale(rest.X)),
		Origin: from,
	})
}

func (d *drawing) bike(pose *bike.Pose) {
	driven, free := pose.Rear, pose.Front
	if pose.Facing == bike.Left {
		driven, free = free, driven
	}
	body := gfx.Rigid(d.frame).Scaled(d.width, 1)
	back, front := d.place(driven.Pos), d.place(free.Pos)
	for _, wheel := range [2]bike.Placement{{Pos: back, Angle: driven.Angle}, {Pos: front, Angle: free.Angle}} {
		upright := gfx.Rigid(geom.Transform{Origin: wheel.Pos, Rot: d.frame.Rot}).Scaled(math.Abs(d.width), 1)
		d.part(art.Wheel, upright.Of(gfx.Place(geom.Vec{}, wheel.Angle-pose.Frame.Angle)))
	}

	pivot, crown := body.Apply(geom.V(-0.11, -0.3)), body.Apply(geom.V(0.4, 0.4))
	d.bone(art.Shock, body.Apply(geom.V(-0.19, 0.03)), pivot.Lerp(back, 0.27))
	d.bone(art.SwingArm, pivot, back)
	// The fork's two tubes keep their length, and slide into each other.
	down := front.Sub(crown).Unit()
	if pose.WheelLost {
		down = body.Apply(geom.V(0.7, -0.55)).Sub(crown).Unit()
	} else {
		d.bone(art.ForkLower, front, front.Sub(down))
	}
	d.bone(art.ForkUpper, crown, crown.Add(down))
	d.part(art.Body, body)
	d.part(art.Number, body.Moved(art.NumberAt()).Scaled(math.Copysign(1, d.width), 1))
}

func (d *drawing) rider(pose *bike.Pose) {
	hip, knee, shoulder, elbow := d.place(pose.Hip), d.place(pose.Knee), d.place(pose.Shoulder), d.place(pose.Elbow)
	d.bone(art.Shin, knee, d.place(pose.Foot))
	d.bone(art.Torso, hip, shoulder)
	d.bone(art.Thigh, hip, knee)

	// A rider looks along the track however the back leans, so the head turns only part of the way.
	up := shoulder.Sub(hip).Unit().Add(d.frame.Rot.Perp().Scale(0.7)).Unit()
	width := math.Copysign(max(math.Abs(d.width), 0.75), d.width)
	d.part(art.Head, gfx.Affine{X: up.Perp().Scale(-width), Y: up, Origin: d.place(pose.Head())})
	d.bone(art.UpperArm, shoulder.Lerp(hip, 0.1), elbow)
	d.bone(art.Forearm, elbow, d.place(pose.Hand))
}
