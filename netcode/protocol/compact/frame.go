package compact

import (
	"math"

	"berm/game/bike"
	"berm/game/frame"
	"berm/netcode/protocol/action"
)

// A frame's record stands alone. It is small because a bike is nearly rigid:
// from its angle both sides work out where the wheels and joints would be at
// rest, and only the difference is sent.

// Steps per unit. The centre's rounding and the span's add up to 3 mm per
// axis, and the offsets are exact, so that every point is good to 5 mm.
const (
	timeSteps   = 100
	centreSteps = 256
	spanSteps   = 512
	offsetSteps = 127
	maxSteps    = 1 << 24 // larger numbers are cut to this
)

// Widths in bits, and orders of the Golomb codes.
const (
	bikeAngleBits  = 8
	wheelAngleBits = 6
	engineBits     = 5

	clientOrder = 6
	timeOrder   = 11
	xOrder      = 15
	yOrder      = 13
	spanOrder   = 4
	offsetOrder = 2
)

// atRest is where the points of [frame.Frame.Offsets] are, in steps of a span,
// on an upright bike that faces right.
var atRest = [6][2]int64{{-358, -282}, {358, -282}, {-51, 307}, {-102, 563}, {-154, 205}, {154, 102}}

// AppendFrame appends a frame's record. A frame packet holds one or more.
func AppendFrame(dst []byte, from action.Rider, f *frame.Frame) []byte {
	w := bitWriter{buf: dst}
	w.unsigned(uint64(int64(from.Client)+1), clientOrder)
	w.unsigned(uint64(from.Seat), 0)
	w.unsigned(uint64(max(0, steps(f.Time, timeSteps))), timeOrder)
	w.signed(steps(f.X, centreSteps), xOrder)
	w.signed(steps(f.Y, centreSteps), yOrder)
	w.put(uint64(f.Facing), 1)
	w.put(uint64(f.Engine>>(8-engineBits)), engineBits)
	w.put(turn(f.Angles[0], wheelAngleBits), wheelAngleBits)
	w.put(turn(f.Angles[1], wheelAngleBits), wheelAngleBits)
	angle := turn(f.Angles[2], bikeAngleBits)
	w.put(angle, bikeAngleBits)

	points, spans := expect(f.Facing, angle)
	for axis, metres := range [...]float32{f.SpanX, f.SpanY} {
		span := steps(metres, spanSteps)
		w.signed(span-spans[axis], spanOrder)
		for i := range points {
			w.signed(int64(f.Offsets[i][axis]-offset(points[i][axis], span)), offsetOrder)
		}
	}
	return w.finish()
}

// parseFrame decodes the first record of src into f.
func parseFrame(f *frame.Frame, src []byte) (from action.Rider, rest []byte, ok bool) {
	r := bitReader{buf: src}
	client, seat := int64(r.unsigned(clientOrder))-1, r.unsigned(0)
	f.Time = float32(r.unsigned(timeOrder)) / timeSteps
	f.X = float32(r.signed(xOrder)) / centreSteps
	f.Y = float32(r.signed(yOrder)) / centreSteps
	f.Facing = bike.Facing(r.get(1))
	f.Engine = uint8(r.get(engineBits) * math.MaxUint8 / (1<<engineBits - 1))
	f.Angles[0] = circle[r.get(wheelAngleBits)<<(bikeAngleBits-wheelAngleBits)].angle
	f.Angles[1] = circle[r.get(wheelAngleBits)<<(bikeAngleBits-wheelAngleBits)].angle
	angle := r.get(bikeAngleBits)
	f.Angles[2] = circle[angle].angle

	points, spans := expect(f.Facing, angle)
	for axis := range spans {
		spans[axis] += r.signed(spanOrder)
		for i := range points {
			f.Offsets[i][axis] = offset(points[i][axis], spans[axis]) + int8(r.signed(offsetOrder))
		}
	}
	f.SpanX, f.SpanY = float32(spans[0])/spanSteps, float32(spans[1])/spanSteps
	if r.failed || client > math.MaxInt32 || seat >= action.MaxSeats {
		return action.Rider{}, nil, false
	}
	return action.Rider{Client: action.ID(client), Seat: uint8(seat)}, r.rest(), true
}

func steps(v float32, perUnit float64) int64 {
	return int64(math.Round(min(max(float64(v)*perUnit, -maxSteps), maxSteps)))
}

// turn returns an angle as a fraction of a full turn, in n bits.
func turn(a frame.Angle, n int) uint64 {
	return uint64(int64(math.Round(a.Radians()/(2*math.Pi)*float64(int(1)<<n)))) & (1<<n - 1)
}

// expect returns the points and spans of a bike at rest. It uses whole
// numbers, so that every machine gets the same.
func expect(facing bike.Facing, angle uint64) (points [6][2]int64, spans [2]int64) {
	cos, sin := circle[angle].cos, circle[angle].sin
	for i, p := range atRest {
		if wheel := i < 2; facing == bike.Left && !wheel {
			p[0] = -p[0]
		}
		points[i] = [2]int64{(p[0]*cos - p[1]*sin) / circleRadius, (p[0]*sin + p[1]*cos) / circleRadius}
		for axis, v := range points[i] {
			spans[axis] = max(spans[axis], v, -v)
		}
	}
	return points, spans
}

func offset(point, span int64) int8 {
	return int8(min(max(offsetSteps*point/max(span, 1), -offsetSteps), offsetSteps))
}

const circleRadius = 1024

type direction struct {
	cos, sin int64 // times circleRadius
	angle    frame.Angle
}

// circle holds each angle that a record can give.
var circle = func() (circle [1 << bikeAngleBits]direction) {
	for i := range circle {
		radians := 2 * math.Pi * float64(i) / float64(len(circle))
		sin, cos := math.Sincos(radians)
		circle[i] = direction{int64(math.Round(circleRadius * cos)), int64(math.Round(circleRadius * sin)), frame.NewAngle(radians)}
	}
	return circle
}()
