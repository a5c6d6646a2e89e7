package wreck

import (
	"berm/game/bike"
	"berm/game/geom"
	"berm/game/ground"
)

// dummy is a crashed rider whose poses have ended, as a replay's do. It falls in one piece, rather than hang in the air.
type dummy struct{ body body }

func jointsOf(pose *bike.Pose) [6]*geom.Vec {
	return [...]*geom.Vec{&pose.Hand, &pose.Elbow, &pose.Shoulder, &pose.Hip, &pose.Knee, &pose.Foot}
}

func newDummy(pose *bike.Pose, m *move, terrain *ground.Terrain) *dummy {
	const jointRadius = 0.1
	d := &dummy{body{inertia: 0.2, velocity: m.to.Hip.Sub(m.from.Hip).Scale(m.rate())}}
	d.body.Pos = pose.Hip.Lerp(pose.Shoulder, 0.3)
	for _, joint := range jointsOf(pose) {
		d.body.shape = append(d.body.shape, disc{joint.Sub(d.body.Pos), jointRadius, 1})
	}
	d.body.shape = append(d.body.shape, disc{pose.Head().Sub(d.body.Pos), bike.HeadRadius, 1})
	d.body.leaveGround(terrain, pose.Hip)
	return d
}

func (d *dummy) place(pose *bike.Pose) {
	for i, joint := range jointsOf(pose) {
		*joint = d.body.transform().Apply(d.body.shape[i].at)
	}
}
