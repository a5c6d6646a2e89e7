package particles

import (
	"math"

	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/game/geom"
	"berm/game/level"
)

// SourceReach is how far from a source its particles get, in metres.
const SourceReach = 5

// Sources draws a level's smoke, fire and sparkles. Each particle is worked out
// from the time alone, so a source costs nothing while it is out of sight.
type Sources struct {
	Smoke [2]gfx.Sprite
	Fire  gfx.Sprite
}

// noise returns a number from −1 to 1 that looks random, but follows from its arguments.
func noise(source, particle, property int) float64 {
	x := uint64(source)<<40 ^ uint64(particle)<<8 ^ uint64(property)
	x = (x ^ x>>31) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	return float64(int32(x>>32)) / (1 << 31)
}

// Draw draws the source that is entity number index.
func (s *Sources) Draw(p *gfx.Painter, screen gfx.Affine, kind level.Particle, index int, pos geom.Vec) {
	scale := screen.X.Len()
	// stream calls draw for each living particle of a steady flow, the oldest first.
	stream := func(rate, life float64, draw func(n int, age float64)) {
		now := (p.Time + 100 + noise(index, 0, 0)) * rate
		for n := int(now - life*rate + 1); n <= int(now); n++ {
			draw(n, (now-float64(n))/rate)
		}
	}
	put := func(sprite *gfx.Sprite, at geom.Vec, angle, size float64, tint sketch.Color, typical float64) {
		p.ScaledSprite(sprite, screen.Of(gfx.Place(pos.Add(at), angle)).Scaled(size, size), tint, scale*typical)
	}
	switch kind {
	case level.Smoke:
		const life = 5
		stream(3, life, func(n int, age float64) {
			at := geom.V(0.3*noise(index, n, 1)*age, (0.35+0.15*noise(index, n, 2))*age)
			tint := sketch.Hex(0x505052).Fade(min(4*age, 1) * (1 - age/life) * 0.8)
			put(&s.Smoke[n%2], at, noise(index, n, 3)*(3+age), 0.4+0.5*age, tint, 1)
		})
	case level.Fire:
		const life = 1.5
		stream(16, life, func(n int, age float64) {
			t := age / life
			at := geom.V(0.35*noise(index, n, 1)*math.Sqrt(t)*(1.2-t), (0.95+0.3*noise(index, n, 2))*t*(0.6+0.6*t))
			tint := sketch.Hex(0xffe640).Mix(sketch.Hex(0xf02808), min(1.6*t, 1)).Fade(1 - t*t)
			put(&s.Fire, at, noise(index, n, 3)*3, 0.42*(1-0.5*t), tint, 0.4)
		})
	case level.Sparkle:
		const life = 1.2
		stream(0.5, life, func(n int, age float64) {
			for k := range 7 + int(3*noise(index, n, 0)) {
				at := geom.V(1.5*noise(index, n, 2*k+1), 1.5+noise(index, n, 2*k+2)-2.5*age).Scale(age)
				put(&s.Fire, at, 0, 0.12, sketch.Hex(0xffe9a0).Fade(1-age/life), 0.4)
			}
		})
	}
}
