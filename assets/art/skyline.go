package art

import (
	"math/rand/v2"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

// A skyline is measured as if the screen were SkylineHeight high, with y = 0
// across its middle. It repeats every SkylineWidth.
const (
	SkylineHeight = 10
	SkylineWidth  = 48
	// MaxRidgeShift is how far a ridge may be moved up or down, times its Depth,
	// without a gap opening behind it.
	MaxRidgeShift = 1.6
	// SunDepth puts the sun in front of the stars and behind all else.
	SunDepth = 0.02
)

// Skyline is the scenery behind a level.
type Skyline struct {
	Sun      sketch.Picture
	SunAt    geom.Vec // X is a share of the screen's half-width
	SunGlow  sketch.Color
	Pictures []sketch.Picture // what the ridges' Stamps show
	Ridges   []Ridge          // from the back
	Motes    Motes
	SkyFloor float64 // the ridges always hide the sky below this
}

// Ridge is one plane of a skyline.
type Ridge struct {
	Depth  float64 // 0 is infinitely far, about 1 the nearest
	Drift  float64 // its own speed in the wind, a second
	Stamps []Stamp // behind the shapes
	Shapes []Figure
}

// Figure is a filled shape.
type Figure struct {
	Shape sketch.Shape
	Brush sketch.Brush
}

// Stamp is one of a skyline's pictures in its place.
type Stamp struct {
	Picture int
	Pos     geom.Vec
	Size    float64
	Tint    sketch.Color
}

// The depths of the ridge that bears landmarks, and of the nearest.
const landmarkDepth, nearestDepth = 0.65, 1.45

// The pictures of every skyline.
const (
	stampCloud = iota
	stampLongCloud
	stampStar
	stampTall
	stampRound
	stampLandmark
	stampBalloon
	stampBird
	stampMote
	stampSmoke
)

// surveyor lays out a skyline.
type surveyor struct {
	Palette
	*rand.Rand
}

func (s surveyor) between(low, high float64) float64 { return low + (high-low)*s.Float64() }

// Skyline returns the scenery of l.
func (l Land) Skyline() Skyline {
	s := surveyor{l.Palette(), rand.New(rand.NewPCG(uint64(l), 7))}
	sky := Skyline{
		Sun: l.sun(), SunAt: geom.V(-0.5, 3.1), SunGlow: s.sun.Fade(0.55), SkyFloor: -1.6,
		Pictures: l.silhouettes(),
	}
	add := func(ridges ...Ridge) { sky.Ridges = append(sky.Ridges, ridges...) }
	if l == Night || l == Moon {
		sky.SunGlow = s.sun.Fade(0.22)
		add(s.stars())
	}
	if l == Moon {
		add(s.nebulae())
	} else {
		add(s.clouds())
	}
	switch l {
	case Canyon:
		sky.SunAt.Y = 1.7
		add(s.mesas(0.15, -0.7, 2.1), s.fliers(), s.mesas(0.4, -1.3, 1.7), s.hills(landmarkDepth, -1.6, 0.3, 14),
			s.hills(1, -2.5, 0.35, 12))
	case Alpine:
		add(s.peaks(0.12, -0.4, 4, 0.42), s.peaks(0.35, -1.1, 2.5, 0.5), s.hills(landmarkDepth, -1.3, 0.5, 130), s.hills(1, -2.4, 0.5, 80))
	case Volcano:
		sky.SunAt.Y = 2
		add(s.volcanoes(0.15), s.peaks(0.4, -1.3, 1.9, 0), s.peaks(0.7, -2, 1.5, 0), s.hills(1, -2.6, 0.4, 22))
	case Moon:
		sky.SunAt.Y = 2.5
		add(s.spacecraft(), s.peaks(0.12, -0.7, 2.2, 0), s.craters(0.38, -1, 1.1), s.hills(landmarkDepth, -1.3, 0.25, 16),
			s.craters(1, -2.5, 0.8))
	case Night:
		add(s.peaks(0.12, -0.7, 2.3, 0), s.hills(0.35, -0.6, 0.5, 90), s.hills(landmarkDepth, -1, 0.5, 70), s.hills(1, -2.4, 0.5, 70))
	default:
		add(s.peaks(0.12, -0.6, 3.2, 0.3), s.fliers(), s.hills(0.35, -0.45, 0.55, 0),
			s.hills(landmarkDepth, -1.1, 0.5, 110), s.hills(1, -2.4, 0.5, 70))
	}
	trees := map[Land]int{Meadow: 36, Autumn: 36, Night: 36, Alpine: 44, Canyon: 14, Volcano: 16, Moon: 18}[l]
	add(s.hills(nearestDepth, -4.1, 0.55, trees))
	sky.Motes = s.motes(l)
	return sky
}
