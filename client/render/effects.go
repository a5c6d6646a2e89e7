package render

import (
	"math"
	"time"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/client/render/particles"
	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/level"
)

// Effects is the dust, sparks and confetti around one rider.
type Effects struct {
	scenery *Scenery
	dust    particles.System // behind the bikes
	sparks  particles.System // in front

	known    bool
	last     bike.Pose
	airborne [2]float64 // seconds since each wheel touched
}

// NewEffects returns effects for one rider on s.
func (s *Scenery) NewEffects() *Effects { return &Effects{scenery: s} }

// Reset clears the air, as after a retry or a seek.
func (e *Effects) Reset() {
	e.dust.Clear()
	e.sparks.Clear()
	e.known = false
}

// React sets off the bursts for one tick's events.
func (e *Effects) React(events []event.Event) {
	for i := range events {
		switch ev := &events[i]; {
		case ev.Kind == event.Destroy && ev.Entity == level.Strawberry:
			e.ripple(ev.Vec, 0xffffff, 2)
			e.burst(ev.Vec, pickupSpeck, 9, 0.4, 0xffe45c, 0xffffff)
			e.burst(ev.Vec, art.Clod, 10, 0.13, 0xff2d45, 0xff7080)
		case ev.Kind == event.Checkpoint:
			e.ripple(ev.Vec, 0x4dff8a, 3)
			e.burst(ev.Vec, art.Twinkle, 14, 0.35, 0x4dff8a, 0xffffff)
		case ev.Kind == event.Finish:
			e.ripple(ev.Vec, 0xffe98a, 6)
			e.burst(ev.Vec, art.Confetti, 90, 0.2, 0xff4d4d, 0xffd12e, 0x3fa9ff, 0x4ddc6a, 0xffffff, 0xff8ad8)
		case ev.Kind == event.Die:
			e.ripple(ev.Vec, 0xffffff, 1.6)
			e.burst(ev.Vec, art.Streak, 18, 0.5, 0xffd35c, 0xff8a2b)
			e.burst(ev.Vec, art.Twinkle, 5, 0.45, 0xffe45c)
			for range 8 {
				e.puff(ev.Vec, e.dust.Scatter(0.5, 2), 1)
			}
		}
	}
}

func (e *Effects) ripple(at geom.Vec, rgb uint32, size float64) {
	e.sparks.Add(particles.Particle{Shape: art.Ripple, Color: sketch.Hex(rgb), Pos: at, Size: 0.4, Growth: size, Life: 0.4})
}

func (e *Effects) burst(at geom.Vec, shape art.Speck, count int, size float64, colours ...uint32) {
	s := &e.sparks
	for i := range count {
		p := particles.Particle{
			Shape: shape, Color: sketch.Hex(colours[i%len(colours)]), Pos: at, Velocity: s.Scatter(1.5, 5),
			Size: size * s.Between(0.6, 1), Spin: s.Between(-9, 9), Weight: 0.5, Drag: 2, Life: s.Between(0.4, 0.8),
		}
		if shape == art.Confetti {
			p.Velocity, p.Weight, p.Life = s.Scatter(1, 8).Add(geom.V(0, 5)), 0.3, s.Between(1.8, 3)
		}
		s.Add(p)
	}
}

func (e *Effects) puff(at, velocity geom.Vec, strength float64) {
	s := &e.dust
	s.Add(particles.Particle{
		Shape: art.Puff, Color: e.scenery.dust.Fade(0.25 + 0.35*strength), Pos: at, Velocity: velocity,
		Size: 0.25, Growth: s.Between(0.3, 0.5) + 0.4*strength, Spin: s.Between(-1, 1), Weight: -0.06, Drag: 2.5, Life: s.Between(0.5, 0.9),
	})
}

// Follow moves the particles on by the time that the last frame took, and adds
// what the bike has thrown up in that time. It returns how hard a wheel came
// down meanwhile, from 0 if none did to 1.
func (e *Effects) Follow(pose *bike.Pose, gravity geom.Vec, elapsed time.Duration) (landing float64) {
	dt := elapsed.Seconds()
	if dt <= 0 {
		return 0
	}
	e.dust.Advance(dt, gravity)
	e.sparks.Advance(dt, gravity)
	if e.known && dt < 0.2 && pose.Frame.Pos.Sub(e.last.Frame.Pos).Len() < maxGlide+30*dt {
		landing = max(e.wheel(0, pose.Rear, e.last.Rear, dt), e.wheel(1, pose.Front, e.last.Front, dt))
		e.scrape(pose, dt)
		e.exhaust(pose, dt)
	}
	e.known, e.last = true, *pose
	return landing
}

// count returns how many things happen in dt at a rate a second, rounded at random.
func (e *Effects) count(rate, dt float64) int { return int(rate*dt + e.dust.Between(0, 1)) }

// ground returns the direction from a wheel to the ground that it touches, or zero.
func (e *Effects) ground(wheel geom.Vec) geom.Vec {
	const probes = 12
	var sum geom.Vec
	probe, step := geom.V(bike.WheelRadius+0.05, 0), geom.Rot(2*math.Pi/probes)
	for range probes {
		if e.scenery.terrain.Solid.Contains(wheel.Add(probe)) {
			sum = sum.Add(probe)
		}
		probe = probe.Rotate(step)
	}
	return sum.Unit()
}

func (e *Effects) wheel(i int, now, before bike.Placement, dt float64) (landing float64) {
	down := e.ground(now.Pos)
	if down == (geom.Vec{}) {
		e.airborne[i] += dt
		return 0
	}
	s := &e.dust
	contact, along := now.Pos.Add(down.Scale(bike.WheelRadius-0.04)), down.Perp()
	velocity := now.Pos.Sub(before.Pos).Scale(1 / dt)
	if e.airborne[i] > 0.35 {
		landing = min(e.airborne[i], 1)
		for range 7 {
			e.puff(contact, along.Scale(s.Between(-3, 3)).Sub(down.Scale(s.Between(0.2, 1))), landing)
		}
	}
	e.airborne[i] = 0

	tread := geom.WrapAngle(now.Angle-before.Angle) / dt * bike.WheelRadius
	speed := velocity.Dot(along)
	slip := min(max(speed+tread, -6), 6) // of the tyre over the ground
	for range e.count(min(1.6*math.Abs(speed), 16)+5*math.Abs(slip), dt) {
		e.puff(contact, along.Scale(0.4*slip+0.1*speed).Sub(down.Scale(s.Between(0.2, 1))), math.Abs(slip)/6)
	}
	for range e.count(0.8*math.Abs(speed)+9*max(math.Abs(slip)-0.6, 0), dt) {
		s.Add(particles.Particle{
			Shape: art.Clod, Color: e.scenery.dust.Lit(s.Between(-0.6, -0.15)), Pos: contact,
			Velocity: along.Scale(slip*s.Between(0.4, 1) + 0.3*speed).Sub(down.Scale(s.Between(1, 3.2))),
			Size:     s.Between(0.04, 0.1), Spin: s.Between(-12, 12), Weight: 0.8, Life: s.Between(0.35, 0.6),
		})
	}
	return landing
}

// exhaust trails blue smoke while the throttle is open.
func (e *Effects) exhaust(pose *bike.Pose, dt float64) {
	if pose.RPM <= bike.MinRPM {
		return
	}
	s, pipe := &e.dust, pose.OnFrame(geom.V(-0.95, 0.1))
	for range e.count(22, dt) {
		s.Add(particles.Particle{
			Shape: art.Puff, Color: sketch.Hex(0xd5dcec).Times(e.scenery.light).Fade(0.4), Pos: pipe,
			Velocity: pose.OnFrame(geom.V(-3, 0.6)).Sub(pipe).Add(s.Scatter(0, 0.4)),
			Size:     0.12, Growth: 0.4, Weight: -0.08, Drag: 4, Life: s.Between(0.3, 0.5),
		})
	}
}

// scrape strikes sparks where the engine drags on the ground.
func (e *Effects) scrape(pose *bike.Pose, dt float64) {
	velocity := pose.Frame.Pos.Sub(e.last.Frame.Pos).Scale(1 / dt)
	for _, local := range [...]geom.Vec{{X: 0.1, Y: -0.55}, {X: -1, Y: 0.3}, {X: 0.4, Y: 0.5}} {
		at := pose.OnFrame(local)
		if velocity.Len() < 1.5 || !e.scenery.terrain.Solid.Contains(at) {
			continue
		}
		for range e.count(min(8*velocity.Len(), 45), dt) {
			e.sparks.Add(particles.Particle{
				Shape: art.Streak, Color: sketch.Hex(0xffd35c), Pos: at,
				Velocity: e.sparks.Scatter(1.5, 4).Add(geom.V(-0.2*velocity.X, 2.5)),
				Size:     e.sparks.Between(0.2, 0.4), Weight: 0.6, Life: e.sparks.Between(0.2, 0.4),
			})
		}
	}
}
