package geom

import "math"

// WrapAngle returns the same direction as angle, between −π and π.
func WrapAngle(angle float64) float64 { return math.Remainder(angle, 2*math.Pi) }

// LerpAngle turns a fraction t of the shorter way from a to b.
func LerpAngle(a, b, t float64) float64 { return a + float64(WrapAngle(b-a)*t) }

// Rot returns the cosine and sine of angle, for [Vec.Rotate]. Those of package
// math differ in their last bit between processors; these do not.
func Rot(angle float64) Vec {
	// A quarter turn in two parts, the first so short that its multiples are exact.
	const (
		quarterHigh = 13176795.0 / (1 << 23)
		quarterLow  = math.Pi/2 - quarterHigh
		exactUpTo   = 1 << 28
	)
	if !(math.Abs(angle) < exactUpTo) {
		angle = WrapAngle(angle)
		if math.IsNaN(angle) {
			return Vec{1, 0}
		}
	}
	quarters := math.Floor(float64(angle*(2/math.Pi)) + 0.5)
	x := angle - float64(quarters*quarterHigh) - float64(quarters*quarterLow)

	// Taylor series, which reach full precision within an eighth of a turn.
	z := float64(x * x)
	sin, cos := -1.0/1307674368000, 1.0/20922789888000
	sin, cos = float64(sin*z)+1.0/6227020800, float64(cos*z)-1.0/87178291200
	sin, cos = float64(sin*z)-1.0/39916800, float64(cos*z)+1.0/479001600
	sin, cos = float64(sin*z)+1.0/362880, float64(cos*z)-1.0/3628800
	sin, cos = float64(sin*z)-1.0/5040, float64(cos*z)+1.0/40320
	sin, cos = float64(sin*z)+1.0/120, float64(cos*z)-1.0/720
	sin, cos = float64(sin*z)-1.0/6, float64(cos*z)+1.0/24
	sin, cos = float64(float64(sin*z)*x)+x, float64((float64(cos*z)-0.5)*z)+1

	switch int(quarters) & 3 {
	case 1:
		return Vec{-sin, cos}
	case 2:
		return Vec{-cos, -sin}
	case 3:
		return Vec{sin, -cos}
	}
	return Vec{cos, sin}
}
