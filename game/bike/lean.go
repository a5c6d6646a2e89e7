package bike

import (
	"math"

	"berm/game/geom"
)

const (
	kickTorque  = 10_000
	kickDecay   = 0.75
	kickFloor   = 100
	kickSeconds = 0.6
)

// lean is the rider's pull on the frame: a kick that dies away, and that
// cannot be repeated until its deadline.
type lean struct {
	torque   float64
	deadline float64 // seconds
	pull     float64 // of the last kick
}

func (l *lean) torqueAt(clock int, pull float32) float64 {
	now, p := float64(clock)/100, float64(pull)
	if p != 0 && (now > l.deadline || p*l.pull < 0) {
		// The deadline of a full kick falls on a tick, and these two roundings
		// decide, as in X-Moto, whether that tick is past it.
		wait := float32(kickSeconds * float32(math.Abs(p)))
		*l = lean{kickTorque * p, float64(float32(now + float64(wait))), p}
	}
	torque := l.torque
	l.torque *= kickDecay
	if math.Abs(l.torque) < kickFloor {
		l.torque = 0
	}
	return torque
}

const (
	flipStep = 0.05
	flipTurn = 2 * 3.14159
)

// flipCounter notices when the frame's angle has ranged over a full turn.
type flipCounter struct {
	count          int
	started        bool
	reference      float64
	sum, low, high float64
}

func (f *flipCounter) follow(angle float64) (flipped, clockwise bool) {
	if !f.started {
		f.started, f.reference = true, angle
	}
	if math.Abs(angle-f.reference) < flipStep {
		return false, false
	}
	turn := geom.WrapAngle(angle - f.reference) // a teleport unwinds the angle
	f.reference = angle
	f.sum += turn
	f.low, f.high = min(f.low, f.sum), max(f.high, f.sum)
	if f.high-f.low < flipTurn {
		return false, false
	}
	f.count++
	f.sum, f.low, f.high = 0, 0, 0
	return true, turn < 0
}
