package art

import (
	"math"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

func (s surveyor) clouds() Ridge {
	ridge := Ridge{Depth: 0.06, Drift: 0.06}
	for i, x := range s.spans(9)[1:] {
		y := s.between(1.3, 4)
		ridge.Stamps = append(ridge.Stamps, Stamp{stampCloud + i%2, geom.V(x, y), s.between(0.5, 1), s.cloud.Fade(0.5 + 0.11*y)})
	}
	return ridge
}

func (s surveyor) stars() Ridge {
	ridge := Ridge{Depth: 0.01}
	for range 260 {
		pos := geom.V(s.between(0, SkylineWidth), s.between(-0.5, 5))
		size := 0.25 + 0.75*math.Pow(s.Float64(), 4)
		ridge.Stamps = append(ridge.Stamps, Stamp{stampStar, pos, size, sketch.White().Fade(0.3 + 0.13*pos.Y)})
	}
	return ridge
}

// fliers returns hot-air balloons and flocks of birds, which cross the sky against the clouds.
func (s surveyor) fliers() Ridge {
	ridge := Ridge{Depth: 0.2, Drift: -0.05}
	for i, x := range s.spans(6)[1:] {
		at := geom.V(x-3, s.between(2, 3.4))
		if i%2 == 0 {
			ridge.Stamps = append(ridge.Stamps, Stamp{stampBalloon, at, s.between(0.55, 0.9), s.Light})
			continue
		}
		for k := range 5 {
			pos := at.Add(geom.V(-0.3*float64(k), s.between(-0.3, 0.3)))
			ridge.Stamps = append(ridge.Stamps, Stamp{stampBird, pos, s.between(0.55, 0.9), s.far.Lit(-0.4)})
		}
	}
	return ridge
}

// nebulae returns glowing gas, in a band that winds across the stars.
func (s surveyor) nebulae() Ridge {
	ridge := Ridge{Depth: 0.015}
	for i, x := range s.spans(26)[1:] {
		y := 2.6 + 1.2*math.Sin(x*4*math.Pi/SkylineWidth) + s.between(-0.4, 0.4)
		tint := []sketch.Color{s.cloud, hex(0xe060b0), s.cloud, s.grass}[i%4]
		ridge.Stamps = append(ridge.Stamps, Stamp{stampCloud, geom.V(x, y), s.between(0.9, 1.7), tint.Fade(0.2)})
	}
	return ridge
}

// spacecraft returns satellites and ringed planets, which drift across the sky.
func (s surveyor) spacecraft() Ridge {
	ridge := Ridge{Depth: 0.05, Drift: -0.04}
	for i, x := range s.spans(6)[1:] {
		picture := []int{stampBalloon, stampLongCloud}[i%2]
		ridge.Stamps = append(ridge.Stamps, Stamp{picture, geom.V(x-3, s.between(2.2, 3.8)), s.between(0.55, 0.9), s.Light})
	}
	return ridge
}

// Motes are what hangs in a land's air. They fill a skyline, and repeat upwards too.
type Motes struct {
	Stamps  []Stamp  // the larger, the nearer
	Wind    geom.Vec // how far one of size 1 moves in a second
	Flicker float64  // the share of its brightness that comes and goes
}

func (s surveyor) motes(l Land) Motes {
	var m Motes
	strew := func(count int, tint sketch.Color) {
		for range count {
			pos := geom.V(s.between(0, SkylineWidth), s.between(0, SkylineHeight))
			m.Stamps = append(m.Stamps, Stamp{stampMote, pos, s.between(0.4, 1), tint})
		}
	}
	switch l {
	case Alpine:
		m.Wind = geom.V(-0.5, -1.1)
		strew(260, sketch.White())
	case Autumn:
		m.Wind = geom.V(-0.8, -0.7)
		strew(60, s.leaf)
	case Night:
		m.Wind, m.Flicker = geom.V(0.1, 0.08), 1
		strew(60, hex(0xe2ff7a))
	case Moon:
		m.Wind, m.Flicker = geom.V(-0.06, 0.12), 0.8
		strew(50, s.grass)
	case Volcano:
		m.Wind, m.Flicker = geom.V(0.4, 0.9), 0.6
		strew(140, hex(0xffa63d))
	}
	return m
}

// mote draws a snowflake, an ember or a firefly, or in autumn a leaf.
func (l Land) mote(c *sketch.Canvas) {
	if l == Autumn {
		c.Fill(sketch.Blob(-0.11, 0, -0.11, 0, 0, 0.09, 0.11, 0, 0.11, 0, 0, -0.09), sketch.White())
		return
	}
	c.Fill(sketch.Circle(0, 0, 0.12), sketch.Radial(0, 0, 0.12, sketch.White().Fade(0.7), sketch.Color{}))
	c.Fill(sketch.Circle(0, 0, 0.038), sketch.White())
}

func hotAirBalloon(c *sketch.Canvas) {
	envelope := sketch.Blob(-0.1, 0.22, -0.1, 0.22, -0.5, 0.66, -0.32, 1.12, 0.32, 1.12, 0.5, 0.66, 0.1, 0.22, 0.1, 0.22)
	for _, side := range []float64{-1, 1} {
		c.Fill(sketch.Line(0.09*side, 0.23, 0.05*side, 0.1, 0.012), hex(iron))
	}
	c.Fill(sketch.Box(-0.065, 0.02, 0.065, 0.12).Round(0.02), hex(timber))
	for i, width := range []float64{1, 0.68, 0.26} {
		c.Fill(envelope.Scale(width, 1), lit(envelope, hex([]uint32{0xf27a66, 0xfff1d6}[i%2])))
	}
}

func flyingBird(c *sketch.Canvas) {
	for _, side := range []float64{-1, 1} {
		c.Fill(sketch.Curve(0, 0, 0.06*side, 0.08, 0.15*side, 0.04).Taper(0.03, 0.008), sketch.White())
	}
}
