package activity

import (
	"berm/client/sound/synth"
	"berm/config"
)

// playSounds plays what has happened in this frame.
func (r *Runner) playSounds() {
	if r.window.Opening() { // the first sound loads the audio driver
		return
	}
	if feedback := r.window.UI.Feedback; feedback.Confirmed {
		r.sound.Play(synth.Confirm)
	} else if feedback.Moved {
		r.sound.Play(synth.Move)
	}
	f := &r.Frame
	if !r.Visible() {
		r.sound.Engines()
		r.sound.Music(nil)
		return
	}
	var revs [config.MaxSeats]float64
	for i := range f.Targets {
		target := &f.Targets[i]
		if target.Running && f.Elapsed > 0 {
			revs[i] = target.Pose.RPM
		}
		heard := *target.Scene
		heard.Events = target.Events // of all the frame's ticks
		r.sound.React(&heard)
		r.sound.Land(target.Landing)
	}
	r.sound.Engines(revs[:len(f.Targets)]...)
	r.sound.Music(f.Targets[0].Scene)
}
