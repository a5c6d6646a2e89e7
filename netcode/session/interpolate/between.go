package interpolate

import (
	"math"
	"sort"

	"berm/game/bike"
	"berm/game/geom"
)

// teleport is the distance between two frames, in metres, beyond which the bike
// was placed rather than ridden.
const teleport = 8

// poseAt returns the pose at a time by the rider's clock.
func (g *Buffer) poseAt(time float64) bike.Pose {
	next := sort.Search(len(g.samples), func(i int) bool { return g.samples[i].time > time })
	if next == 0 {
		return g.samples[0].pose
	}
	from := &g.samples[next-1]
	if next == len(g.samples) {
		// Coast to a halt: the frames may have stopped because the rider did.
		pose := from.pose
		pose.Shift(g.velocity(next - 1).Scale(maxGuess * math.Tanh((time-from.time)/maxGuess)))
		return pose
	}
	to := &g.samples[next]
	if !ridden(from, to) {
		return from.pose
	}
	span := to.time - from.time
	t := (time - from.time) / span
	pose := from.pose.Lerp(&to.pose, t)

	// Bend the straight line into a Hermite curve, so that a jump is an arc.
	chord := to.pose.Frame.Pos.Sub(from.pose.Frame.Pos)
	leaving, arriving := g.velocity(next-1).Scale(span).Sub(chord), g.velocity(next).Scale(span).Sub(chord)
	pose.Shift(leaving.Scale(1 - t).Sub(arriving.Scale(t)).Scale(t * (1 - t)))

	sin, cos := math.Sincos(pose.Frame.Angle)
	rolled := -chord.Dot(geom.V(cos, sin)) / bike.WheelRadius
	pose.Rear.Angle = spin(from.pose.Rear.Angle, to.pose.Rear.Angle, rolled, t)
	pose.Front.Angle = spin(from.pose.Front.Angle, to.pose.Front.Angle, rolled, t)
	return pose
}

func ridden(from, to *sample) bool {
	return to.pose.Frame.Pos.Sub(from.pose.Frame.Pos).Len() < teleport
}

// velocity estimates the bike's velocity at a sample from its neighbours.
func (g *Buffer) velocity(i int) geom.Vec {
	from, to := &g.samples[max(i-1, 0)], &g.samples[min(i+1, len(g.samples)-1)]
	if from == to || !ridden(from, to) {
		return geom.Vec{}
	}
	return to.pose.Frame.Pos.Sub(from.pose.Frame.Pos).Scale(1 / (to.time - from.time))
}

// spin turns a wheel part of the way between two angles. It can make more than
// half a turn between frames, so the distance rolled decides how it got there.
func spin(from, to, rolled, t float64) float64 {
	return from + t*(rolled+geom.WrapAngle(to-from-rolled))
}
