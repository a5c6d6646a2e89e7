package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"berm/client/sound/synth"
	"berm/config"
)

const (
	maxVoices = 16 // clips at once; another ends the oldest
	frameSize = 8  // bytes: a float32 for the left and one for the right
	// A clip is not started again within this many samples: two at once are only louder.
	retrigger = synth.Rate / 25
)

// stereo is a sample for the left and one for the right.
type stereo [2]float32

// clip is a short sound, made away from the game's goroutine when it is first wanted.
type clip struct {
	once    sync.Once
	samples atomic.Pointer[[]float32]
}

func (c *clip) load(render func() []float32) {
	c.once.Do(func() {
		go func() {
			samples := render()
			c.samples.Store(&samples)
		}()
	})
}

// voice is a clip being played.
type voice struct {
	clip   *clip
	volume float32
	played int
}

// mixer adds up all that sounds. The game's goroutine sets it, and the device's reads it.
type mixer struct {
	mu      sync.Mutex
	gain    struct{ effects, engine, music float32 }
	voices  []voice
	engines [config.MaxSeats]synth.Engine
	seats   int
	music   *piece

	// These belong to the reader.
	playing *piece
	mix     []stereo
}

func newMixer() *mixer {
	m := &mixer{seats: 1}
	for seat, tune := range [config.MaxSeats]float64{1, 0.89, 1.12, 0.8} {
		m.engines[seat] = synth.NewEngine(tune)
	}
	return m
}

func (m *mixer) setVolumes(v config.Sound) {
	gain := func(percent int) float32 {
		share := float64(percent*v.Master) / (config.MaxVolume * config.MaxVolume)
		return float32(math.Pow(share, 1.5)) // so that equal steps sound about equal
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.gain.effects, m.gain.engine, m.gain.music = gain(v.Effects), gain(v.Engine), gain(v.Music)
}

func (m *mixer) start(c *clip, volume float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.gain.effects == 0 || slices.ContainsFunc(m.voices, func(v voice) bool { return v.clip == c && v.played < retrigger }) {
		return
	}
	if len(m.voices) == maxVoices {
		m.voices = slices.Delete(m.voices, 0, 1)
	}
	m.voices = append(m.voices, voice{clip: c, volume: volume})
}

func (m *mixer) setEngines(seats int, state func(seat int) (revs float64, running bool)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for seat := range m.engines {
		e := &m.engines[seat]
		e.Running = false
		if seat < seats {
			e.Revs, e.Running = state(seat)
			m.seats = seat + 1
		}
	}
}

func (m *mixer) setMusic(p *piece) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.music = p
}

// audible reports whether there is anything to hear.
func (m *mixer) audible() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	running := false
	for seat := range m.engines {
		running = running || m.engines[seat].Audible()
	}
	return len(m.voices) > 0 || running && m.gain.engine > 0 || m.music != nil && m.gain.music > 0
}

// Read gives the next stretch of sound, which never ends.
func (m *mixer) Read(out []byte) (int, error) {
	m.mix = append(m.mix[:0], make([]stereo, len(out)/frameSize)...)
	m.mu.Lock()
	m.addVoices()
	m.addEngines()
	music, gain := m.music, m.gain.music
	m.mu.Unlock()

	// Music is decoded outside the lock, so that a slow disk cannot hold up a frame.
	if m.playing != music && m.playing != nil {
		m.playing.close()
	}
	m.playing = music
	if music != nil && gain > 0 {
		music.add(m.mix, gain)
	}
	for i, frame := range m.mix {
		for side, sample := range frame {
			binary.LittleEndian.PutUint32(out[frameSize*i+4*side:], math.Float32bits(float32(synth.Limit(float64(sample)))))
		}
	}
	return frameSize * len(m.mix), nil
}

func (m *mixer) addVoices() {
	unfinished := m.voices[:0]
	for _, v := range m.voices {
		if samples := v.clip.samples.Load(); samples != nil {
			rest, gain := (*samples)[v.played:], v.volume*m.gain.effects
			for i, sample := range rest[:min(len(rest), len(m.mix))] {
				m.mix[i][0] += sample * gain
				m.mix[i][1] += sample * gain
			}
			v.played += len(m.mix)
			if v.played >= len(*samples) {
				continue
			}
		}
		unfinished = append(unfinished, v)
	}
	m.voices = unfinished
}

func (m *mixer) addEngines() {
	const level, spread = 0.45, 0.4
	// Together the seats are as loud as one alone, and each leans to its side of the screen.
	gain := level * m.gain.engine / float32(math.Sqrt(float64(m.seats)))
	for seat := range m.engines {
		e, right := &m.engines[seat], float32(0)
		if !e.Audible() {
			continue
		}
		if m.seats > 1 {
			right = spread * float32(seat%2*2-1)
		}
		for i := range m.mix {
			sample := float32(e.Next()) * gain
			m.mix[i][0] += sample * (1 - right)
			m.mix[i][1] += sample * (1 + right)
		}
	}
}
