// Package sound plays the game: engines, cues, and the sounds and music of an
// X-Moto installation. No call blocks or fails. The device is opened by the first
// sound and rests during silence; a machine without one plays on, unheard.
package sound

import (
	"io/fs"
	"sync"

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
}

// New returns a silent player.
func New(volumes config.Sound) *System {
	m, wake := newMixer(), make(chan struct{}, 1)
	open := sync.OnceFunc(func() { go drive(m, wake) })
	return newPlayer(m, volumes, func() {
		open()
		select {
		case wake <- struct{}{}:
		default:
		}
	})
}

func newPlayer(m *mixer, volumes config.Sound, wake func()) *System {
	p := &System{mixer: m, wake: func() {
		if m.audible() {
			wake()
		}
	}}
	p.SetTheme(nil, new(xmoto.Theme))
	p.SetVolumes(volumes)
	return p
}

// SetVolumes applies the settings at once.
func (p *System) SetVolumes(volumes config.Sound) {
	p.mixer.setVolumes(volumes)
	p.wake()
}

// SetTheme gives levels the sounds and music of a theme, whose files are in files.
func (p *System) SetTheme(files fs.FS, t *xmoto.Theme) {
	p.theme = &theme{Theme: t, files: files, clips: map[string]*clip{}}
}

// Play plays a cue.
func (p *System) Play(cue synth.Cue) { p.start(p.cue(cue), 1) }

// Land plays a landing whose strength runs from 0, which is none, to 1.
func (p *System) Land(strength float64) {
	if strength > 0 {
		p.start(p.cue(synth.Landing), strength)
	}
}

// Engines sets the revolutions a minute of each seat's engine, until the next call.
// One at 0, or left out, stops.
func (p *System) Engines(rpm ...float64) {
	p.mixer.setEngines(len(rpm), func(seat int) (float64, bool) {
		return (rpm[seat] - bike.MinRPM) / (bike.MaxRPM - bike.MinRPM), rpm[seat] > 0
	})
	p.wake()
}

// React plays the events of a scene's last tick.
func (p *System) React(scene *world.Scene) {
	replaceable := func(name string, usual synth.Cue) {
		replacement, replaced := scene.Level().Sounds[name]
		if c := p.theme.sound(replacement); c != nil {
			p.start(c, 1)
		} else if !replaced || replacement != "" {
			p.Play(usual)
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
			p.Play(synth.Somersault)
		case event.Die:
			p.Play(synth.Crash)
		case event.Finish:
			p.Play(synth.Finish)
		case event.PlaySound:
			if c := p.theme.sound(e.Text); c != nil && e.Value > 0 {
				p.start(c, e.Value)
			}
		}
	}
}

// Music plays what a scene asks for, or nothing for a nil one. The piece that is
// playing carries on, so it may be called every frame and survives a retry.
func (p *System) Music(scene *world.Scene) {
	file := ""
	if scene != nil && !scene.Music.Stopped {
		file = p.theme.music(scene.Music.Name, scene.Level().ID)
	}
	if file == p.music {
		return
	}
	p.music = file
	if file == "" {
		p.mixer.setMusic(nil)
		return
	}
	p.mixer.setMusic(&track{files: p.theme.files, name: file})
	p.wake()
}

func (p *System) cue(cue synth.Cue) *clip {
	p.cues[cue].load(cue.Render)
	return &p.cues[cue]
}

func (p *System) start(c *clip, volume float64) {
	p.mixer.start(c, float32(min(volume, 1)))
	p.wake()
}
