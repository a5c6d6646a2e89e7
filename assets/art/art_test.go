package art

import (
	"image"
	"math"
	"slices"
	"testing"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// coverage returns how much opacity a picture has within its bounds, and how much falls outside them.
func coverage(p sketch.Picture) (inside, outside int) {
	const pixels, margin = 40, 10
	inner, size := image.Rect(margin, margin, margin+pixels, margin+pixels), p.Bounds.Size().Scale(float64(margin)/pixels)
	p.Bounds = geom.Rect{Min: p.Bounds.Min.Sub(size), Max: p.Bounds.Max.Add(size)}
	img := p.Render(pixels+2*margin, pixels+2*margin)
	for i := range len(img.Pix) / 4 {
		if alpha := int(img.Pix[4*i+3]); image.Pt(i%img.Rect.Dx(), i/img.Rect.Dx()).In(inner) {
			inside += alpha
		} else {
			outside += alpha
		}
	}
	return inside, outside
}

// A picture that strays would be cut off, or would show on its neighbour in a sheet.
func TestPicturesKeepWithinTheirBounds(t *testing.T) {
	groups := map[string][]sketch.Picture{
		"pickups": {Strawberry(), Wrecker(), Medal(), Arrow(), FinishGate()},
		"flags":   slices.Concat(FinishFlag(), Checkpoint(true), Checkpoint(false)),
		"specks":  Specks(),
	}
	for _, livery := range Liveries() {
		groups[livery.Name] = livery.Pictures()
	}
	for land := range Lands {
		groups["undergrowth"] = append(groups["undergrowth"], land.Undergrowth()...)
		groups["skyline"] = append(groups["skyline"], land.Skyline().Pictures...)
	}
	for name, pictures := range groups {
		for i, p := range pictures {
			if inside, outside := coverage(p); outside > inside/200 || inside == 0 && name != "skyline" {
				t.Errorf("%s %d: %d inside and %d outside", name, i, inside, outside)
			}
		}
	}
}

func TestEveryNameHasAGround(t *testing.T) {
	for land := range Lands {
		for _, name := range []string{"", "default", "DarkDirt", "Bricks", "ice1", "Lava", "Wood", "never heard of it"} {
			if g := land.Ground(name); g.Picture.Draw == nil || !g.Picture.Render(16, 16).Opaque() {
				t.Errorf("land %d: %q has no opaque pattern", land, name)
			}
		}
	}
}

// The nearest ridge must reach the bottom of the screen, and each other one the crest of the next.
func TestRidgesLeaveNoGap(t *testing.T) {
	for land := range Lands {
		skyline := land.Skyline()
		for _, climb := range []float64{-MaxRidgeShift, 0, MaxRidgeShift} {
			painted := skyline.SkyFloor
			for _, ridge := range skyline.Ridges {
				if len(ridge.Shapes) == 0 {
					continue
				}
				mass := ridge.Shapes[0].Shape.Move(0, climb*ridge.Depth)
				if valley := mass[:len(mass)-2].Bounds().Min.Y; max(valley, -SkylineHeight/2) < painted {
					t.Errorf("land %d, climb %v: a gap from %v to %v over the ridge at %v", land, climb, painted, valley, ridge.Depth)
				}
				painted = min(painted, mass.Bounds().Min.Y)
			}
			if painted > -SkylineHeight/2 {
				t.Errorf("land %d, climb %v: nothing below %v", land, climb, painted)
			}
		}
	}
}

func TestSeatsDifferInLightnessPatternAndNumber(t *testing.T) {
	lightness := func(c sketch.Color) float64 { return float64(0.3*c.R + 0.59*c.G + 0.11*c.B) }
	seats := Liveries()[:Seats]
	for i, a := range seats {
		for _, b := range seats[:i] {
			// Blue is seen by those who confuse red and green.
			alike := math.Abs(lightness(a.Color)-lightness(b.Color)) < 0.2 && math.Abs(float64(a.Color.B-b.Color.B)) < 0.5
			if alike || a.Pattern == b.Pattern || a.Number == b.Number {
				t.Errorf("%s and %s are too alike", a.Name, b.Name)
			}
		}
	}
}
