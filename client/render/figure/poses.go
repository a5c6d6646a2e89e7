package figure

import (
	"berm/game/bike"
	"berm/game/geom"
)

// Standing returns the pose of a bike at rest on a point, facing right.
func Standing(on geom.Vec) bike.Pose { return Tilted(on, 0) }

// Tilted is [Standing] on a slope, given in radians.
func Tilted(on geom.Vec, slope float64) bike.Pose {
	pose := bike.Pose{Frame: bike.Placement{Pos: on.Add(geom.V(0, 0.9).Rotate(geom.Rot(slope))), Angle: slope}}
	pose.Rear.Pos, pose.Front.Pos = pose.OnFrame(geom.V(-0.7, -0.55)), pose.OnFrame(geom.V(0.7, -0.55))
	pose.Hip, pose.Knee = pose.OnFrame(geom.V(-0.3, 0.38)), pose.OnFrame(geom.V(0.29, 0.19))
	pose.Shoulder, pose.Elbow = pose.OnFrame(geom.V(-0.08, 1.04)), pose.OnFrame(geom.V(-0.1, 0.58))
	pose.HoldOn()
	return pose
}

// Cheering returns the pose of a winner above a point: in a wheelie, with a fist in the air.
func Cheering(over geom.Vec) bike.Pose {
	pose := Tilted(over, 0.42)
	pose.Shift(geom.V(0, over.Y+bike.WheelRadius-pose.Rear.Pos.Y))
	pose.Elbow = pose.Shoulder.Add(geom.V(0.42, 0.1))
	pose.Hand = pose.Elbow.Add(geom.V(0.1, 0.45))
	return pose
}
