// Package wreck lets a bike that has thrown its rider tumble and come to rest on the ground.
//
// In the simulation, as in X-Moto, only the wheels collide, so a frame that lands upside down
// hangs from them through the soil. Runs depend on the simulation's every bit, so the bike that is
// drawn is a rigid body of its own from the crash on. It goes by poses alone, and so works alike
// for seats, riders on the network and replays.
package wreck

import (
	"time"

	"berm/game/bike"
	"berm/game/ground"
	"berm/game/world"
)

// slowMotion is the physical seconds in one of the clock's, as in the simulation.
const slowMotion = 0.6

// Simulation follows one rider's poses. The zero value is ready.
type Simulation struct {
	known   bool
	move    move
	still   bool // the pose has not changed since that move
	terrain ground.Terrain
	fall    *fall  // nil while the rider is on the bike
	dummy   *dummy // nil while poses go on coming
}

// move is the last change of a pose.
type move struct {
	from, to bike.Pose
	seconds  float64 // physical
}

// rate returns what turns the move's distances into speeds. It is 0 for a jump, such as a seek.
func (m *move) rate() float64 {
	const maxSpeed = 40 // metres a second
	if m.to.Frame.Pos.Sub(m.from.Frame.Pos).Len() < maxSpeed*m.seconds {
		return 1 / m.seconds
	}
	return 0
}

// Follow moves on by the time that the last frame took and, after a crash, changes the pose to the one to draw.
func (s *Simulation) Follow(pose *bike.Pose, scene *world.Scene, elapsed time.Duration) {
	if !s.known {
		s.known, s.move.to = true, *pose
	}
	moved := *pose != s.move.to
	if moved && elapsed <= 0 { // riders on the network go on while this game is paused
		elapsed = world.TickTime
	}
	seconds := slowMotion * max(elapsed.Seconds(), 0)
	if moved {
		s.move, s.dummy = move{s.move.to, *pose, seconds}, nil
	}
	stopped := !moved && !s.still
	s.still = !moved

	switch {
	case s.fall != nil && moved && isSeated(pose):
		s.fall = nil
		return
	case s.fall != nil:
		scene.PlaceTerrain(&s.terrain)
		s.fall.advance(&s.terrain, scene.Gravity, seconds)
	case isThrown(pose) || stopped && s.headIsDown(pose, scene):
		scene.PlaceTerrain(&s.terrain)
		s.fall = newFall(&s.move, &s.terrain)
	default:
		return
	}

	if s.fall.loose == nil && wheelLost(pose) {
		s.fall.loseWheel()
	}
	layRider(pose, &s.terrain)
	if s.still {
		if s.dummy == nil {
			s.dummy = newDummy(pose, &s.move, &s.terrain)
		}
		s.dummy.body.advance(&s.terrain, scene.Gravity, seconds)
		s.dummy.place(pose)
	}
	s.fall.place(pose)
}

// headIsDown knows a crash by its first moment, at which a recording ends. Moving blocks
// do not count, since the rider's own may have been elsewhere.
func (s *Simulation) headIsDown(pose *bike.Pose, scene *world.Scene) bool {
	const rounding = 0.015 // metres, in a recorded pose
	scene.PlaceTerrain(&s.terrain)
	s.terrain.Movers = s.terrain.Movers[:0]
	return s.terrain.Hits(pose.Shoulder, pose.Head(), bike.HeadRadius-rounding)
}
