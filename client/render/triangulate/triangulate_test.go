package triangulate

import (
	"math"
	"math/rand/v2"
	"testing"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// filled returns the area of the triangles that an outline is cut into.
func filled(outline []geom.Vec) (area float64) {
	Triangles(Trapezoids(outline), func(a, b, c geom.Vec) { area += math.Abs(b.Sub(a).Cross(c.Sub(a))) / 2 })
	return area
}

func TestFilledArea(t *testing.T) {
	for name, test := range map[string]struct {
		outline []geom.Vec
		area    float64
	}{
		"empty":             {nil, 0},
		"one point":         {sketch.Poly(1, 1), 0},
		"flat":              {sketch.Poly(0, 0, 1, 1, 2, 2), 0},
		"box":               {sketch.Box(0, 0, 3, 2), 6},
		"counter-clockwise": {sketch.Poly(0, 0, 3, 0, 3, 2, 0, 2), 0},
		"closed twice":      {sketch.Poly(0, 0, 0, 2, 3, 2, 3, 0, 0, 0), 6},
		"concave":           {sketch.Poly(0, 0, 0, 2, 2, 2, 1, 1, 2, 0), 3},
		"bow tie":           {sketch.Poly(0, 0, 0, 2, 2, 0, 2, 2), 1},
		"wound twice":       {append(sketch.Box(0, 0, 3, 2), sketch.Box(0, 0, 3, 2)...), 6},
	} {
		if got := filled(test.outline); math.Abs(got-test.area) > 1e-6 {
			t.Errorf("%s: filled %v, want %v", name, got, test.area)
		}
	}
}

func TestFillsAnOutlineOf5000Vertices(t *testing.T) {
	star := sketch.Star(2500, 90, 100)
	if got, want := filled(star), star.Area(); math.Abs(got-want) > 1e-6*want {
		t.Errorf("filled %v of %v", got, want)
	}
}

// winding counts how often an outline runs clockwise round p.
func winding(outline []geom.Vec, p geom.Vec) int {
	angle := 0.0
	for i, a := range outline {
		from, to := a.Sub(p), outline[(i+1)%len(outline)].Sub(p)
		angle -= math.Atan2(from.Cross(to), from.Dot(to))
	}
	return int(math.Round(angle / (2 * math.Pi)))
}

func TestTangledOutlinesFillWhereTheyWindClockwise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		outline := make([]geom.Vec, 3+random.IntN(20))
		for i := range outline { // on a grid, so that sides and corners coincide
			outline[i] = geom.V(float64(random.IntN(9)), float64(random.IntN(9)))
		}
		area := NewArea(Trapezoids(outline))
		for range 50 {
			p := geom.V(10*random.Float64()-1, 10*random.Float64()-1)
			if got, want := area.Contains(p), winding(outline, p) > 0; got != want {
				t.Fatalf("%v holds %v: got %v, want %v", outline, p, got, want)
			}
		}
	}
}

func TestAScribbleTakesBoundedWork(t *testing.T) {
	random, outline := rand.New(rand.NewPCG(3, 4)), make([]geom.Vec, 1000)
	for i := range outline {
		outline[i] = geom.V(random.Float64(), random.Float64())
	}
	if pieces := len(Trapezoids(outline)); pieces == 0 || pieces > 100*len(outline) {
		t.Errorf("%d pieces for %d vertices", pieces, len(outline))
	}
}
