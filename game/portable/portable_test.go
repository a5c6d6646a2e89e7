package portable

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

type function struct {
	name       string
	ours, math func(x, y float64) float64
}

func functions() []function {
	unary := func(name string, ours, theirs func(float64) float64) function {
		return function{name, func(x, _ float64) float64 { return ours(x) }, func(x, _ float64) float64 { return theirs(x) }}
	}
	return []function{
		unary("Exp", Exp, math.Exp), unary("Log", Log, math.Log),
		unary("Log10", Log10, func(x float64) float64 { return math.Log(x) / math.Ln10 }),
		unary("Sinh", Sinh, math.Sinh), unary("Cosh", Cosh, math.Cosh), unary("Tanh", Tanh, math.Tanh),
		unary("Asin", Asin, math.Asin), unary("Acos", Acos, math.Acos), unary("Atan", Atan, math.Atan),
		{"Atan2", Atan2, math.Atan2}, {"Pow", Pow, math.Pow},
	}
}

// arguments returns every pair of some special numbers, and then random pairs of many sizes.
func arguments() (pairs [][2]float64) {
	special := []float64{0, math.Copysign(0, -1), 0.5, -0.5, 1, -1, 2, -3, 10, 1e-300, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range special {
		for _, y := range special {
			pairs = append(pairs, [2]float64{x, y})
		}
	}
	dice := rand.New(rand.NewPCG(1, 2))
	draw := func() float64 { return math.Ldexp(float64(int64(dice.Uint64())>>11), dice.IntN(12)-57) }
	for range 5000 {
		pairs = append(pairs, [2]float64{draw(), draw()}, [2]float64{draw(), math.Round(draw())})
	}
	return pairs
}

func TestAgreesWithPackageMath(t *testing.T) {
	for _, f := range functions() {
		for _, a := range arguments() {
			got, want := f.ours(a[0], a[1]), f.math(a[0], a[1])
			near := math.Abs(got-want) <= 1e-13*math.Abs(want) && !math.IsInf(want, 0)
			if !near && cmp.Compare(got, want) != 0 {
				t.Fatalf("%s%v is %v, want %v", f.name, a, got, want)
			}
		}
	}
}

func TestRoundAnswersAreExact(t *testing.T) {
	for i, pair := range [][2]float64{
		{Log10(1000), 3}, {Log10(0.001), -3}, {Log(1), 0}, {Exp(0), 1}, {Pow(10, 3), 1000}, {Pow(81, 0.5), 9}, {Atan(1), math.Pi / 4},
	} {
		if pair[0] != pair[1] {
			t.Errorf("case %d is %v, want %v", i, pair[0], pair[1])
		}
	}
}

// Recorded runs rely on these bits. e2e/levels also runs this test as arm64.
func TestSameBitsEverywhere(t *testing.T) {
	sum := sha256.New()
	for _, f := range functions() {
		for _, a := range arguments() {
			fmt.Fprintln(sum, f.ours(a[0], a[1]))
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != "f04210a9a7d4b4e1" {
		t.Errorf("the results hash to %s", got)
	}
}
