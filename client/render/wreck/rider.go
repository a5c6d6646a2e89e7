package wreck

import (
	"math"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/ground"
)

// Lengths of the rider's limbs, in metres.
const (
	forearm = 0.427
	shin    = 0.644
	torso   = 0.707
	neck    = 0.22
)

// How far, in metres, a rider can be out of reach of the bike.
const (
	seated = 0.05 // at rest
	thrown = 0.17 // the hardest landing takes 0.12
)

// outOfReach returns how far a rider is from holding the handlebar and standing on the peg. It goes by
// the elbow and the knee, because a pose from the network or a replay has neither hand nor foot.
func outOfReach(pose bike.Pose) float64 {
	pose.HoldOn()
	return max(math.Abs(pose.Hand.Sub(pose.Elbow).Len()-forearm), math.Abs(pose.Foot.Sub(pose.Knee).Len()-shin))
}

func isThrown(pose *bike.Pose) bool { return outOfReach(*pose) > thrown }

func isSeated(pose *bike.Pose) bool {
	return outOfReach(*pose) < seated && pose.Hip.Sub(pose.Frame.Pos).Len() < torso && !wheelLost(pose)
}

// layRider keeps a thrown rider out of the ground. The simulation does that for the joints, but not for the head.
func layRider(pose *bike.Pose, terrain *ground.Terrain) {
	const rounding = 0.01
	onBike := *pose
	onBike.HoldOn()
	if onBike.Hand.Sub(pose.Hand).Len() < rounding && onBike.Foot.Sub(pose.Foot).Len() < rounding { // they were not sent
		pose.Hand = pose.Elbow.Add(clearWay(terrain, pose.Elbow, pose.Elbow.Sub(pose.Shoulder), forearm, 0).Scale(forearm))
		pose.Foot = pose.Knee.Add(clearWay(terrain, pose.Knee, pose.Knee.Sub(pose.Hip), shin, 0).Scale(shin))
	}
	pose.Shoulder = pose.Hip.Add(clearWay(terrain, pose.Hip, pose.Shoulder.Sub(pose.Hip), torso+neck, 0.8*bike.HeadRadius).Scale(torso))
}

// clearWay returns the direction nearest to a wanted one in which a limb with a round end stays out of the ground.
func clearWay(terrain *ground.Terrain, joint, wanted geom.Vec, length, radius float64) geom.Vec {
	const step = 0.04 // radians
	for bend := 0.0; bend < math.Pi/2; bend += step {
		for _, angle := range [...]float64{bend, -bend} {
			if way := wanted.Unit().Rotate(geom.Rot(angle)); !terrain.Hits(joint, joint.Add(way.Scale(length)), radius) {
				return way
			}
		}
	}
	return wanted.Unit()
}
