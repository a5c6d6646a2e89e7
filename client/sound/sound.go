// Package sound plays the game: engines, cues, and the sounds and music of an
// X-Moto installation. No call blocks or fails. The device is opened by the first
// sound and rests during silence; a machine without one plays on, unheard, and says so.
package sound

import (
	"io/fs"
	"sync"
	"sync/atomic"

	"berm/assets/xmoto"
	"berm/client/sound/synth"
	"berm/config"
	"berm/game/bike"
	"berm/game/event"
	"berm/game/level"
	"berm/game/world"
)

// System is the game's sound. A program has one, used from one goroutine.
type System struct {
	mixer *mixer
	wake  func() // tells the device that there is something to hear
	cues  [synth.Cues]clip
	theme *theme
	music string // the file that is playing

	problem *atomic.Pointer[error] // set by the device's goroutine
}

// New returns a system that is silent so far.
func New(volumes config.Sound) *System {
	m, wake, problem := newMixer(), make(chan struct{}, 1), new(atomic.Pointer[error])
	open := sync.OnceFunc(func() { go newOutput(m, wake, func(err error) { problem.Store(&err) }).run() })
	s := newSystem(m, volumes, func() {
		open()
		select {
		case wake <- struct{}{}:
		default:
		}
	})
	s.problem = problem
	return s
}

// Problem returns, once, why sound has stopped: [ErrUnplugged] or [ErrFailed]. Otherwise it returns nil.
func (s *System) Problem() error {
	if problem := s.problem.Swap(nil); problem != nil {
		return *problem
	}
	return nil
}

func newSystem(m *mixer, volumes config.Sound, wake func()) *System {
	s := &System{mixer: m, wake: func() {
		if m.audible() {
			wake()
		}
	}}
	s.SetTheme(nil, new(xmoto.Theme))
	s.SetVolumes(volumes)
	return s
}

// SetVolumes applies the settings at once.
func (s *System) SetVolumes(volumes config.Sound) {
	s.mixer.setVolumes(volumes)
	s.wake()
}

// SetTheme gives levels the sounds and music of a theme, whose files are in files.
func (s *System) SetTheme(files fs.FS, t *xmoto.Theme) {
	s.theme = &theme{names: t, files: files, clips: map[string]*clip{}}
}

// Play plays a cue.
func (s *System) Play(cue synth.Cue) { s.start(s.cue(cue), 1) }

// Land plays a landing whose strength runs from 0, which is none, to 1.
func (s *System) Land(strength float64) {
	if strength > 0 {
		s.start(s.cue(synth.Landing), strength)
	}
}

// Engines sets the revolutions a minute of each seat's engine, until the next call.
// One at 0, or left out, stops.
func (s *System) Engines(rpm ...float64) {
	s.mixer.setEngines(len(rpm), func(seat int) (float64, bool) {
		return (rpm[seat] - bike.MinRPM) / (bike.MaxRPM - bike.MinRPM), rpm[seat] > 0
	})
	s.wake()
}

// React plays the events of a scene's last tick.
func (s *System) React(scene *world.Scene) {
	replaceable := func(name string, usual synth.Cue) {
		replacement, replaced := scene.Level().Sounds[name]
		if c := s.theme.sound(replacement); c != nil {
			s.start(c, 1)
		} else if !replaced || replacement != "" {
			s.Play(usual)
		}
	}
	for i := range scene.Events {
		switch e := &scene.Events[i]; e.Kind {
		case event.Destroy:
			if e.Entity == level.Strawberry {
				replaceable("PickUpStrawberry", synth.Pickup)
			}
		case event.Checkpoint:
			replaceable("Checkpoint", synth.Checkpoint)
		case event.Somersault:
			s.Play(synth.Somersault)
		case event.Die:
			s.Play(synth.Crash)
		case event.Finish:
			s.Play(synth.Finish)
		case event.PlaySound:
			if c := s.theme.sound(e.Text); c != nil && e.Value > 0 {
				s.start(c, e.Value)
			}
		}
	}
}

// Music plays what a scene asks for, or nothing for a nil one. The piece that is
// playing carries on, so it may be called every frame and survives a retry.
func (s *System) Music(scene *world.Scene) {
	file := ""
	if scene != nil && !scene.Music.Stopped {
		file = s.theme.music(scene.Music.Name, scene.Level().ID)
	}
	if file == s.music {
		return
	}
	s.music = file
	if file == "" {
		s.mixer.setMusic(nil)
		return
	}
	s.mixer.setMusic(&piece{files: s.theme.files, name: file})
	s.wake()
}

func (s *System) cue(cue synth.Cue) *clip {
	s.cues[cue].load(cue.Render)
	return &s.cues[cue]
}

func (s *System) start(c *clip, volume float64) {
	s.mixer.start(c, float32(min(volume, 1)))
	s.wake()
}
