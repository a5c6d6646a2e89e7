package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"berm/assets/xmoto"
	"berm/client/sound/synth"
	"berm/config"
	"berm/game/event"
	"berm/game/level"
	"berm/game/world"
)

func loud() config.Sound { return config.Sound{Master: 100, Effects: 100, Engine: 100, Music: 100} }

// steadyWAV returns a mono file that holds one level for a quarter of a second.
func steadyWAV(rate int, level float64) *fstest.MapFile {
	le, samples := binary.LittleEndian, rate/4
	data := le.AppendUint32([]byte("RIFF"), uint32(36+2*samples))
	data = append(data, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	data = le.AppendUint32(le.AppendUint32(data, uint32(rate)), uint32(2*rate))
	data = le.AppendUint32(append(data, "\x02\x00\x10\x00data"...), uint32(2*samples))
	return &fstest.MapFile{Data: append(data, slices.Repeat(le.AppendUint16(nil, uint16(level*math.MaxInt16)), samples)...)}
}

// fixture is a sound system with a theme and no device.
type fixture struct {
	system *System
	wakes  int
}

func newFixture(volumes config.Sound) *fixture {
	f := new(fixture)
	f.system = newSystem(newMixer(), volumes, func() { f.wakes++ })
	f.system.SetTheme(fstest.MapFS{
		"ring.wav": steadyWAV(22050, 0.2), "tune.wav": steadyWAV(synth.Rate, 0.1),
		"junk.ogg": {Data: []byte("junk")}, "still.wav": steadyWAV(0, 0),
	}, &xmoto.Theme{
		Sounds: map[string]string{"ring": "ring.wav", "junk": "junk.ogg", "lost": "lost.wav", "still": "still.wav"},
		Music:  []xmoto.Track{{Name: "tune", File: "tune.wav"}, {Name: "junk", File: "junk.ogg"}},
	})
	return f
}

// listen returns the next tenths of a second.
func (f *fixture) listen(tenths int) (frames []stereo) {
	synctest.Wait() // for clips to load
	data := make([]byte, frameSize*synth.Rate/10)
	for range tenths {
		n, _ := f.system.mixer.Read(data)
		for i := range n / frameSize {
			frames = append(frames, frameAt(data, i))
		}
	}
	return frames
}

func peak(frames []stereo, side int) (most float64) {
	for _, frame := range frames {
		most = max(most, math.Abs(float64(frame[side])))
	}
	return most
}

func sceneOf(t *testing.T, elements string, events ...event.Event) *world.Scene {
	lvl, err := level.Parse([]byte(`<level id="b">` + elements + `</level>`))
	if err != nil {
		t.Fatal(err)
	}
	piece, err := world.NewTrack(lvl)
	if err != nil {
		t.Fatal(err)
	}
	scene := world.NewScene(piece)
	scene.Events = events
	return &scene
}

func TestSilenceLeavesTheDeviceAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		idle, muted := newFixture(loud()), newFixture(config.Sound{Effects: 100, Engine: 100, Music: 100})
		idle.system.Engines()
		idle.system.Music(nil)
		muted.system.Play(synth.Crash)
		muted.system.Engines(5000)
		muted.system.Music(sceneOf(t, ""))
		if idle.wakes+muted.wakes > 0 {
			t.Errorf("woken %d times when idle and %d when muted", idle.wakes, muted.wakes)
		}
		idle.system.Play(synth.Move)
		if idle.wakes != 1 || peak(idle.listen(1), 0) == 0 || idle.system.mixer.audible() {
			t.Error("a cue should wake the device, sound, and leave silence")
		}
	})
}

func TestEventsSound(t *testing.T) {
	replace := func(name string) string {
		return `<theme_replacements><sound_replacement old_name="PickUpStrawberry" new_name="` + name + `"/></theme_replacements>`
	}
	pickup := event.Event{Kind: event.Destroy, Entity: level.Strawberry}
	script := func(name string, volume float64) event.Event {
		return event.Event{Kind: event.PlaySound, Text: name, Value: volume}
	}
	for name, test := range map[string]struct {
		elements  string
		event     event.Event
		low, high float64
	}{
		"a pickup":               {"", pickup, 0.3, 1},
		"a replaced pickup":      {replace("ring"), pickup, 0.18, 0.24},
		"an unknown replacement": {replace("unheard"), pickup, 0.3, 1},
		"a silenced pickup":      {replace(""), pickup, 0, 0},
		"a destroyed wrecker":    {"", event.Event{Kind: event.Destroy, Entity: level.Wrecker}, 0, 0},
		"a crash":                {"", event.Event{Kind: event.Die}, 0.3, 1},
		"a script's sound":       {"", script("ring", 0.5), 0.09, 0.12},
		"too loud a one":         {"", script("ring", 1e9), 0.18, 0.24},
		"a volume of NaN":        {"", script("ring", math.NaN()), 0, 0},
		"a broken file":          {"", script("junk", 1), 0, 0},
		"a missing file":         {"", script("lost", 1), 0, 0},
		"no sample rate":         {"", script("still", 1), 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newFixture(loud())
			r.system.React(sceneOf(t, test.elements, test.event))
			if got := peak(r.listen(2), 0); !(got >= test.low && got <= test.high) {
				t.Errorf("%s peaks at %v, want %v to %v", name, got, test.low, test.high)
			}
		})
	}
}

func TestMusicRepeatsUntilItIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, scene := newFixture(loud()), sceneOf(t, "") // the id's bytes pick the first piece
		r.system.Music(scene)
		if gap := slices.Index(r.listen(8), stereo{}); gap >= 0 {
			t.Errorf("a gap at sample %d", gap)
		}
		for _, music := range []world.Music{{Name: "junk"}, {Name: "unheard"}, {Name: "tune", Stopped: true}} {
			scene.Music = music
			r.system.Music(scene)
			if peak(r.listen(1), 0) > 0 {
				t.Errorf("%+v sounds", music)
			}
		}
	})
}

func TestEachSeatHasAnEngineOnItsSide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(loud())
		r.system.Engines(0, 6000)
		full := r.listen(5)
		if left, right := peak(full, 0), peak(full, 1); left == 0 || right < 1.5*left {
			t.Errorf("the second seat peaks at %v on the left and %v on the right", left, right)
		}
		r.system.SetVolumes(config.Sound{Master: 100, Engine: 30})
		if quiet := peak(r.listen(2), 1); quiet == 0 || quiet > peak(full, 1)/3 {
			t.Errorf("turned down, it peaks at %v", quiet)
		}
		r.system.Engines()
		r.listen(10)
		if r.system.mixer.audible() {
			t.Error("it never stopped")
		}
	})
}

func TestEverythingAtOnceStaysInRange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newFixture(loud())
		r.system.Engines(8000, 8000, 1e9, math.Inf(1))
		for range 5 {
			for cue := range synth.Cues {
				r.system.Play(cue)
			}
			if got := peak(r.listen(1), 0); !(got <= 1) || len(r.system.mixer.voices) > maxVoices {
				t.Fatalf("%d voices peak at %v", len(r.system.mixer.voices), got)
			}
		}
	})
}
