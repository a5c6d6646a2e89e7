package rigid

import "github.com/jakecoffman/cp/v2"

// A group of blocks that touch or are joined falls asleep, and then costs nothing, once all have been at rest for restSeconds.
// It wakes when anything touches, moves or shoves one of them, or gravity changes.
const (
	restSeconds = 0.5
	// A block is at rest while it is slower than after a fall of restFall seconds: 1 cm/s usually, and never without gravity.
	restFall = 0.003
)

// MinSleepers is how many physics blocks a level must have for them to sleep. X-Moto's never do, and fewer cost little.
const MinSleepers = 50

// AllowSleep lets blocks at rest sleep, if the level has [MinSleepers]. It comes before the first step.
func (s *Space) AllowSleep() {
	if len(s.bodies) >= MinSleepers {
		s.space.SleepTimeThreshold = restSeconds
	}
}

func (s *Space) setGravity(gravity cp.Vector) {
	if gravity == s.space.Gravity() {
		return
	}
	for _, body := range s.bodies { // Chipmunk would do this, but misses some
		body.Activate()
	}
	s.space.SetGravity(gravity)
	s.space.IdleSpeedThreshold = gravity.Length() * restFall
}

// wakeStandIns keeps the bikes' stand-ins awake, since moving their rods does not.
func (s *Space) wakeStandIns() {
	for _, pair := range s.wheels {
		for _, w := range pair {
			w.disc.Activate()
		}
	}
}
