// Package particles is dust, sparks, confetti, smoke and fire. None of it
// touches the game.
package particles

import (
	"math"
	"math/rand/v2"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/game/geom"
)

// Capacity is how many particles a System holds. A new one then replaces the oldest.
const Capacity = 256

// Shapes are the sprites of particles, indexed by [art.Speck].
type Shapes []gfx.Sprite

// speckScale is the size of a middling particle. All share the texture that suits it.
const speckScale = 0.6

// Prepare makes the texture ready for a number of pixels a metre.
func (s Shapes) Prepare(scale float64) { s[0].Prepare(scale * speckScale) }

// Draw draws one shape, a number of metres across.
func (s Shapes) Draw(p *gfx.Painter, screen gfx.Affine, shape art.Speck, pos geom.Vec, angle, size float64, tint sketch.Color) {
	p.ScaledSprite(&s[shape], screen.Of(gfx.Place(pos, angle)).Scaled(size, size), tint, screen.X.Len()*speckScale)
}

// Particle is one thing in the air.
type Particle struct {
	Shape         art.Speck
	Color         sketch.Color
	Pos, Velocity geom.Vec
	Size, Growth  float64 // metres at first, and metres more by the end
	Spin          float64 // radians a second; a streak points where it flies instead
	Weight        float64 // the share of gravity that it feels
	Drag          float64 // the share of its speed that it loses a second
	Life          float64 // seconds

	age float64
}

// System is a pool of particles.
type System struct {
	pool   [Capacity]Particle
	next   int
	random rand.PCG
}

// Between returns a random number.
func (s *System) Between(low, high float64) float64 {
	return low + (high-low)*float64(s.random.Uint64()>>11)/(1<<53)
}

// Scatter returns a velocity in a random direction, with a speed between two bounds.
func (s *System) Scatter(low, high float64) geom.Vec {
	return geom.Rot(s.Between(0, 2*math.Pi)).Scale(s.Between(low, high))
}

// Add lets a particle go.
func (s *System) Add(p Particle) {
	s.pool[s.next] = p
	s.next = (s.next + 1) % Capacity
}

// Clear removes all particles.
func (s *System) Clear() { clear(s.pool[:]) }

// Advance moves the particles on by a number of seconds.
func (s *System) Advance(dt float64, gravity geom.Vec) {
	for i := range s.pool {
		if p := &s.pool[i]; p.age < p.Life {
			p.age += dt
			p.Velocity = p.Velocity.Add(gravity.Scale(p.Weight * dt)).Scale(1 / (1 + p.Drag*dt))
			p.Pos = p.Pos.Add(p.Velocity.Scale(dt))
		}
	}
}

// Draw draws the particles, the oldest first.
func (s *System) Draw(painter *gfx.Painter, screen gfx.Affine, shapes Shapes) {
	for i := range s.pool {
		slot := (s.next + i) % Capacity
		p := &s.pool[slot]
		if p.age >= p.Life {
			continue
		}
		t, angle := p.age/p.Life, float64(slot)+p.Spin*p.age
		if p.Shape == art.Streak {
			angle = math.Atan2(p.Velocity.Y, p.Velocity.X)
		}
		fade := 1 - t*t*t
		if p.Growth > 0 {
			fade = 1 - t
		}
		shapes.Draw(painter, screen, p.Shape, p.Pos, angle, p.Size+p.Growth*t*(2-t), p.Color.Fade(fade))
	}
}
