package activity

import (
	"berm/client/sound/synth"
	"berm/config"
)

// makeNoise plays what has happened in this frame.
func (s *Stage) makeNoise() {
	if feedback := s.window.UI.Feedback; feedback.Confirmed {
		s.sound.Play(synth.Confirm)
	} else if feedback.Moved {
		s.sound.Play(synth.Move)
	}
	f := &s.Frame
	if !s.InSight() {
		s.sound.Engines()
		s.sound.Music(nil)
		return
	}
	var revs [config.MaxSeats]float64
	for i := range f.Targets {
		subject := &f.Targets[i]
		if subject.Running && f.Elapsed > 0 {
			revs[i] = subject.Pose.RPM
		}
		heard := *subject.Scene
		heard.Events = subject.Events // of all the frame's ticks
		s.sound.React(&heard)
		s.sound.Land(subject.Landing)
	}
	s.sound.Engines(revs[:len(f.Targets)]...)
	s.sound.Music(f.Targets[0].Scene)
}
