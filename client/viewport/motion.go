package viewport

import (
	"maps"
	"time"

	"berm/client/render"
	"berm/client/render/wreck"
	"berm/game/bike"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

// motion is what drawing adds to a rider's poses: turning round, and the fall of a wreck.
type motion struct {
	turn  render.Turn
	wreck wreck.Simulation

	// As of a frame. A rider may be in several viewports, but moves once.
	frame   int
	turning float64
	pose    bike.Pose
}

// animate moves every rider of a frame on. A seat's wreck lies on its own level's moving blocks, and any other on the first viewport's.
func (s *SplitScreen) animate(f *Frame) {
	s.frames++
	for i := range f.Targets {
		target := &f.Targets[i]
		if m := s.motions[target.ID]; target.Cut && m != nil && m.frame != s.frames {
			delete(s.motions, target.ID)
		}
		s.move(&target.Bike, target.Scene, f.Elapsed)
		for k := range target.Ghosts {
			s.move(&target.Ghosts[k], target.Scene, f.Elapsed)
		}
	}
	if len(f.Targets) > 0 {
		for i := range f.Bikes {
			s.move(&f.Bikes[i], f.Targets[0].Scene, f.Elapsed)
		}
	}
	maps.DeleteFunc(s.motions, func(_ action.Rider, m *motion) bool { return m.frame != s.frames })
}

func (s *SplitScreen) move(r *Bike, on *world.Scene, elapsed time.Duration) {
	if r.Opacity == 0 {
		return
	}
	m := s.motions[r.ID]
	if m == nil {
		m = new(motion)
		s.motions[r.ID] = m
	}
	if m.frame != s.frames {
		m.frame, m.turning, m.pose = s.frames, m.turn.Follow(r.Pose.Facing, elapsed), r.Pose
		m.wreck.Follow(&m.pose, on, elapsed)
	}
	r.Pose = m.pose
}
