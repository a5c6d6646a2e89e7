// Package portable has the functions of package math that differ in their last bit
// between processors, with the same bits on all of them. It uses only arithmetic and
// square roots, which are exact, and rounds each product so that none is fused with a
// sum. Sines and cosines are in [berm/game/geom.Rot].
package portable

import "math"

// The logarithm of two in two parts, the first so short that its multiples are exact.
const (
	ln2High = 2977044471.0 / (1 << 32)
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power of x.
func Exp(x float64) float64 {
	const beyondRange = 800
	if !(math.Abs(x) < beyondRange) {
		return math.Exp(x) // zero, infinity or not a number
	}
	twos := math.Round(x / math.Ln2)
	rest := x - float64(twos*ln2High) - float64(twos*ln2Low)
	return math.Ldexp(1+expMinusOne(rest), int(twos))
}

// expMinusOne sums the Taylor series, which reaches full precision for x from −1 to 1.
func expMinusOne(x float64) float64 {
	sum := 0.0
	for n := 19.0; n >= 1; n-- {
		sum = float64(x / n * (1 + sum))
	}
	return sum
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 1) {
		return math.Log(x) // infinity or not a number
	}
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = float64(fraction*2), twos-1
	}
	s := (fraction - 1) / (fraction + 1)
	rest := float64(2 * oddSeries(s, float64(s*s))) // twice the hyperbolic arctangent of s
	return float64(float64(twos)*ln2High) + (rest + float64(float64(twos)*ln2Low))
}

// oddSeries returns x(1 + z/3 + z²/5 + …), to full precision for z from −0.18 to 0.18.
func oddSeries(x, z float64) float64 {
	sum := 0.0
	for n := 43.0; n >= 3; n -= 2 {
		sum = float64(z * (1/n + sum))
	}
	return x + float64(x*sum)
}

// Log10 returns the decimal logarithm of x. It is exact for powers of ten, since scripts count digits with it.
func Log10(x float64) float64 {
	log := Log(x) / math.Ln10
	if whole := math.Round(log); math.Abs(whole) < 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return log
}

// Pow returns x to the power of y.
func Pow(x, y float64) float64 {
	whole, fraction := math.Modf(y)
	if fraction == 0 || math.Abs(y) == 0.5 || !(x > 0) || math.IsInf(x, 0) || math.IsNaN(fraction) {
		return math.Pow(x, y) // which for these only multiplies, takes a root or knows the answer
	}
	return float64(math.Pow(x, whole) * Exp(float64(fraction*Log(x))))
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if math.Abs(x) < 1 {
		return (expMinusOne(x) - expMinusOne(-x)) / 2
	}
	return (Exp(x) - Exp(-x)) / 2
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 { return (Exp(x) + Exp(-x)) / 2 }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	const saturated = 20
	if math.Abs(x) > saturated {
		return math.Copysign(1, x)
	}
	return Sinh(x) / Cosh(x)
}

// Atan returns the arctangent of x.
func Atan(x float64) float64 {
	switch {
	case x < 0:
		return -Atan(-x)
	case x > math.Sqrt2+1:
		return math.Pi/2 - Atan(1/x)
	case x > math.Sqrt2-1:
		x = (x - 1) / (x + 1)
		return math.Pi/4 + oddSeries(x, float64(-x*x))
	}
	return oddSeries(x, float64(-x*x))
}

// Atan2 returns the direction of the point x, y, from −π to π.
func Atan2(y, x float64) float64 {
	switch {
	case x == 0 || y == 0 || math.IsInf(x, 0) || math.IsInf(y, 0):
		return math.Atan2(y, x) // a multiple of an eighth of a turn
	case x < 0:
		return Atan(y/x) + math.Copysign(math.Pi, y)
	}
	return Atan(y / x)
}

// Asin returns the arcsine of x.
func Asin(x float64) float64 { return Atan2(x, otherLeg(x)) }

// Acos returns the arccosine of x.
func Acos(x float64) float64 { return Atan2(otherLeg(x), x) }

// otherLeg completes a right triangle whose hypotenuse is one.
func otherLeg(x float64) float64 { return math.Sqrt((1 - x) * (1 + x)) }
