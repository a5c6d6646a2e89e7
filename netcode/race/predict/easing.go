package predict

import (
	"math"
	"time"

	"berm/game/bike"
	"berm/game/geom"
)

const (
	// easeTime is how long an error takes to fall to a third.
	easeTime = 100 * time.Millisecond
	// maxEased is the distance, in metres, beyond which a bike jumps rather than slides.
	maxEased = 4
)

// easing is how far from the truth a bike is drawn, so that a correction is no jump.
type easing struct {
	shift geom.Vec
	angle float64
}

// add takes a correction from one pose to another, moves the pose of the tick
// before to match, and returns the distance.
func (e *easing) add(was, now, before *bike.Pose) float64 {
	miss := easing{was.Frame.Pos.Sub(now.Frame.Pos), geom.WrapAngle(was.Frame.Angle - now.Frame.Angle)}
	easing{miss.shift.Scale(-1), -miss.angle}.apply(before)
	*e = easing{e.shift.Add(miss.shift), geom.WrapAngle(e.angle + miss.angle)}
	if !(e.shift.Len() < maxEased) {
		*e = easing{}
	}
	return miss.shift.Len()
}

func (e *easing) fade(elapsed time.Duration) {
	left := math.Exp(-math.Max(elapsed.Seconds(), 0) / easeTime.Seconds())
	*e = easing{e.shift.Scale(left), e.angle * left}
}

func (e easing) apply(p *bike.Pose) {
	if e == (easing{}) {
		return
	}
	centre, turn := p.Frame.Pos, geom.Rot(e.angle)
	for _, point := range [...]*geom.Vec{&p.Rear.Pos, &p.Front.Pos, &p.Hand, &p.Elbow, &p.Shoulder, &p.Hip, &p.Knee, &p.Foot} {
		*point = centre.Add(point.Sub(centre).Rotate(turn))
	}
	p.Frame.Angle += e.angle
	p.Shift(e.shift)
}
