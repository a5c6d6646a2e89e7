package triangulate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"berm/client/render/triangulate"
	"berm/game/geom"
)

// blob returns a clockwise outline with bumps, of many short sides.
func blob(random *rand.Rand, radius float64, corners int) (outline []geom.Vec) {
	bumps, height := float64(2+random.IntN(9)), 0.4*random.Float64()
	for i := range corners {
		angle := -2 * math.Pi * float64(i) / float64(corners)
		outline = append(outline, geom.Rot(angle).Scale(radius*(1+height*math.Sin(bumps*angle))))
	}
	return outline
}

func areaOf(pieces []triangulate.Trapezoid) (area float64) {
	for i := range pieces {
		area += pieces[i].Area()
	}
	return area
}

func TestCoresAndTheRestFillTheSameAreaOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		pieces := triangulate.Trapezoids(blob(random, 8, 300))
		cores, rest := triangulate.Cores(pieces)
		all := slices.Concat(cores, rest)
		if math.Abs(areaOf(all)-areaOf(pieces)) > 1e-4 || areaOf(cores) < 0.8*areaOf(pieces) || len(cores) > len(pieces)/2 {
			t.Fatalf("%d pieces of %v m² became %d cores of %v and a rest of %v", len(pieces), areaOf(pieces), len(cores), areaOf(cores), areaOf(rest))
		}
		before, after := triangulate.NewArea(pieces), triangulate.NewArea(all)
		for range 500 {
			if p := geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(24); before.Contains(p) != after.Contains(p) {
				t.Fatalf("%v has changed sides", p)
			}
		}
	}
}

func TestSimplifyStaysWithinItsTolerance(t *testing.T) {
	const tolerance = 0.01
	random := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		outline := blob(random, 1, 400)
		simple := triangulate.Simplify(slices.Clone(outline), tolerance)
		if len(simple) > len(outline)/2 {
			t.Errorf("%d of %d corners are left", len(simple), len(outline))
		}
		for _, corner := range outline {
			nearest := math.Inf(1)
			for i, from := range simple {
				side := simple[(i+1)%len(simple)].Sub(from)
				nearest = min(nearest, corner.Sub(from.Add(side.Scale(min(max(corner.Sub(from).Dot(side)/side.Dot(side), 0), 1)))).Len())
			}
			if nearest > tolerance {
				t.Fatalf("%v is %v from the outline", corner, nearest)
			}
		}
	}
	wire := []geom.Vec{{}, {Y: 0.002}, {X: 5, Y: 0.002}, {X: 5}}
	if got := triangulate.Simplify(slices.Clone(wire), tolerance); !slices.Equal(got, wire) {
		t.Errorf("a wire became %v", got)
	}
}
