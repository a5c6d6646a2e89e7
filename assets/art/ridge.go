package art

import (
	"math"
	"slices"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// ridge returns the colour of a ridge at a depth, and the haze at its foot.
func (p Palette) ridge(depth float64) (crest, foot sketch.Color) {
	crest = p.far.Mix(p.near, min((depth-0.12)/0.88, 1)).Mix(p.Horizon, 0.1).Lit(-0.3 * max(depth-1, 0))
	return crest, crest.Mix(p.Horizon, max(0.62-0.42*depth, 0))
}

// floor returns how far down a ridge must reach for the next to always hide its foot.
func floor(depth float64) float64 {
	if depth == nearestDepth {
		return -SkylineHeight/2 - MaxRidgeShift*depth - 0.1
	}
	return -1.75 - 3.6*depth
}

// mass returns the ridge under a line that runs from left to right.
func (s surveyor) mass(depth float64, line sketch.Shape) Ridge {
	crest, foot := s.ridge(depth)
	outline := append(slices.Clone(line), geom.V(SkylineWidth, floor(depth)), geom.V(0, floor(depth)))
	return Ridge{Depth: depth, Shapes: []Figure{{outline, sketch.Fall(line.Bounds().Max.Y, crest, floor(depth), foot)}}}
}

// shadow returns the figure that shades one face of a ridge, fading towards its foot.
func (s surveyor) shadow(depth float64, face sketch.Shape) Figure {
	crest, _ := s.ridge(depth)
	r := face.Bounds()
	return Figure{face, sketch.Fall(r.Max.Y, crest.Mix(s.Zenith, 0.35).Lit(-0.25).Fade(0.55), r.Min.Y, sketch.Color{})}
}

// rough returns a line from a up to but not including b, with kinks.
func (s surveyor) rough(a, b geom.Vec, kinks int, amount float64) sketch.Shape {
	line := sketch.Shape{a}
	for i := 1; i <= kinks; i++ {
		p := a.Lerp(b, (float64(i)+s.between(-0.25, 0.25))/float64(kinks+1))
		line = append(line, p.Add(b.Sub(a).Unit().Perp().Scale(amount*s.between(0.3, 1)*float64(1-i%2*2))))
	}
	return line
}

// spans cuts the skyline's width into uneven lengths, and returns their ends.
func (s surveyor) spans(count int) []float64 {
	ends := make([]float64, count+1)
	for i := 1; i < count; i++ {
		ends[i] = (float64(i) + s.between(-0.25, 0.25)) * SkylineWidth / float64(count)
	}
	ends[count] = SkylineWidth
	return ends
}

// peaks returns mountains, with snow on a share of their height.
func (s surveyor) peaks(depth, base, height, snow float64) Ridge {
	ends := s.spans(int(SkylineWidth / (1.55 * height)))
	var line sketch.Shape
	var details []Figure
	from := geom.V(0, base+0.2*height)
	for _, end := range ends[1:] {
		to := geom.V(end, base+height*s.between(0.05, 0.3))
		if end == SkylineWidth {
			to.Y = base + 0.2*height
		}
		top := geom.V(from.X+(end-from.X)*s.between(0.4, 0.6), base+height*min((end-from.X)/(1.55*height), 1.1)*s.between(0.65, 0.95))
		up, down := s.rough(from, top, 4, 0.04*height), s.rough(top, to, 4, 0.04*height)
		line = slices.Concat(line, up, down)
		if snow > 0 && top.Y > base+(0.95-snow)*height {
			rows := 2 + int(snow*2.4)
			hem := s.rough(down[rows], up[5-rows], 5, 0.075*height)
			details = append(details, Figure{slices.Concat(up[5-rows:], down[:rows], hem), s.cloud.Mix(s.far, 0.1)})
		}
		foot := geom.V(top.X+0.12*height, base-0.6)
		spine := s.rough(foot, top, 4, 0.09*height)
		details = append(details, s.shadow(depth, slices.Concat(down, sketch.Shape{to, geom.V(to.X, foot.Y).Lerp(foot, 0.3)}, spine)))
		from = to
	}
	ridge := s.mass(depth, append(line, from))
	ridge.Shapes = append(ridge.Shapes, details...)
	return ridge
}

// mesas returns flat-topped buttes on a plain.
func (s surveyor) mesas(depth, base, height float64) Ridge {
	ends := s.spans(9)
	line := sketch.Poly(0, base)
	var details []Figure
	for i, end := range ends[1:] {
		middle, h := (ends[i]+end)/2, height*s.between(0.55, 1.1)
		half := (end - ends[i]) * s.between(0.05, 0.24)
		flank := func(side float64) sketch.Shape { // from the top down
			ledge := s.between(0.62, 0.8)
			return sketch.Poly(0, 1, 0.1, 0.96, 0.13, ledge, 0.26, ledge-0.03, 0.3, 0.42, 0.7, 0.16,
				1.15, 0).Scale(side*0.9, h).Move(middle+side*half, base)
		}
		left, right := flank(-1), flank(1)
		slices.Reverse(left)
		line = slices.Concat(line, left, right)
		x := middle + half*0.35
		details = append(details, s.shadow(depth, append(right, sketch.Poly(x+0.4, base-0.2,
			x-0.08, base+0.42*h, x+0.06, base+0.7*h, x, base+h)...)))
		for _, y := range []float64{0.5, 0.86} {
			details = append(details, Figure{sketch.Box(middle-half-0.1, base+y*h, middle+half+0.1, base+y*h+0.06), s.Horizon.Fade(0.13)})
		}
	}
	ridge := s.mass(depth, append(line, geom.V(SkylineWidth, base)))
	ridge.Shapes = append(ridge.Shapes, details...)
	return ridge
}

// volcanoes returns cones with lava running from their craters.
func (s surveyor) volcanoes(depth float64) Ridge {
	const base = -0.7
	ends := s.spans(4)
	line := sketch.Poly(0, base)
	var details []Figure
	var smoke []Stamp
	for i, end := range ends[1:] {
		x, h := (ends[i]+end)/2, s.between(2.2, 3.4)
		at := func(shape sketch.Shape) sketch.Shape { return shape.Scale(1, h).Move(x, base) }
		right := at(sketch.Poly(0.5, 1, 0.95, 0.72, 1.7, 0.42, 2.8, 0.16, 4.2, 0))
		line = slices.Concat(line, at(sketch.Poly(-4.2, 0, -2.7, 0.18, -1.6, 0.46, -0.9, 0.76, -0.55, 0.98, -0.2, 0.95, 0.15, 0.96)), right)
		details = append(details, s.shadow(depth, append(right, at(sketch.Poly(1, -0.1, 0.4, 0.4, 0.45, 0.65, 0.15, 0.96))...)))
		details = append(details, Figure{at(sketch.Poly(-0.55, 0.98, -0.2, 0.95, 0.15, 0.96, 0.5, 1, 1.2, 0.55, -1.3, 0.55)),
			sketch.Fall(base+h, hex(0xff7a2b).Fade(0.75), base+0.6*h, sketch.Color{})})
		for _, lean := range []float64{-1, -0.2, 0.75} {
			end, bend := s.between(0.05, 0.45), s.between(0.08, 0.2)
			flow := at(sketch.Curve(0.35*lean, 0.945, 0.45*lean+bend, 0.8, 0.7*lean-bend, (0.8+end)/2, 1.5*lean+bend, end))
			details = append(details, Figure{flow.Taper(0.11, 0.015),
				sketch.Fall(base+h, hex(0xffd35c), base+end*h, hex(0xe8401e).Fade(0.5))})
		}
		smoke = append(smoke, Stamp{stampSmoke, geom.V(x, base+0.9*h), 1.5, sketch.White()})
	}
	ridge := s.mass(depth, append(line, geom.V(SkylineWidth, base)))
	ridge.Shapes, ridge.Stamps = append(ridge.Shapes, details...), smoke
	return ridge
}

// craters returns a plain with the rims of craters, whose bowls show from a little above.
func (s surveyor) craters(depth, base, height float64) Ridge {
	ends := s.spans(7)
	crest, _ := s.ridge(depth)
	line := sketch.Poly(0, base)
	var details []Figure
	for i, end := range ends[1:] {
		x, half, h := (ends[i]+end)/2, (end-ends[i])*s.between(0.16, 0.27), height*s.between(0.5, 1)
		at := func(shape sketch.Shape) sketch.Shape { return shape.Scale(half, h).Move(x, base) }
		right := at(sketch.Poly(1, 0.9, 1.15, 0.52, 1.4, 0.2, 1.8, 0))
		left := at(sketch.Poly(-1.8, 0, -1.4, 0.2, -1.15, 0.52, -1, 0.9, -0.7, 1.05, -0.3, 1.12, 0.3, 1.12, 0.7, 1.05))
		line = slices.Concat(line, left, right)
		details = append(details, s.shadow(depth, append(right, at(sketch.Poly(0.6, -0.3, 0.45, 0.3, 0.4, 0.7))...)),
			Figure{at(sketch.Oval(0, 0.88, 1, 0.24)), crest.Lit(0.25)},
			Figure{at(sketch.Oval(0, 0.89, 0.9, 0.18)), crest.Lit(-0.35)},
			Figure{at(sketch.Oval(0.22, 0.85, 0.62, 0.12)), crest.Lit(-0.12)})
	}
	ridge := s.mass(depth, append(line, geom.V(SkylineWidth, base)))
	ridge.Shapes = append(ridge.Shapes, details...)
	return ridge
}

// hills returns rolling country with trees in clumps.
func (s surveyor) hills(depth, base, swell float64, trees int) Ridge {
	phases := [3]float64{s.between(0, 7), s.between(0, 7), s.between(0, 7)}
	height := func(x float64) float64 {
		a := 2 * math.Pi * x / SkylineWidth
		return base + swell*(0.55*math.Sin(3*a+phases[0])+0.4*math.Sin(7*a+phases[1])+0.15*math.Sin(13*a+phases[2]))
	}
	var line sketch.Shape
	for x := 0.0; x <= SkylineWidth; x += 0.5 {
		line = append(line, geom.V(x, height(x)))
	}
	ridge := s.mass(depth, line)
	if depth == landmarkDepth {
		for _, x := range []float64{5, 27} {
			ridge.Stamps = append(ridge.Stamps, Stamp{stampLandmark, geom.V(x, height(x)), 1, sketch.White()})
		}
	}
	for trees > 0 {
		x, kind := s.between(1, SkylineWidth-4), stampTall+s.IntN(3)/2
		for n := 1 + s.IntN(1+trees/12); n > 0; n, trees = n-1, trees-1 {
			x = min(x+s.between(0.18, 0.5)*depth, SkylineWidth)
			pos := geom.V(x, height(x)-0.08)
			ridge.Stamps = append(ridge.Stamps, Stamp{kind, pos, depth * s.between(0.45, 0.9), ridge.Shapes[0].Brush.At(pos)})
		}
	}
	return ridge
}
