package sound

import (
	"errors"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"

	"berm/client/sound/synth"
	"berm/client/window/desktop"
)

// checkPeriod is how often the device is looked after while there is something to hear. It rests after as much silence.
const checkPeriod = 2 * time.Second

// Reasons for silence.
var (
	// ErrUnplugged means that there is no device for now. Sound returns with one.
	ErrUnplugged = errors.New("no sound device is connected")
	// ErrFailed means silence until the next start, since Oto opens a device only once in a program's life.
	ErrFailed = errors.New("the sound device has failed")
)

// device is an [oto.Context] that plays the mixer.
type device interface {
	Resume() error
	Suspend() error
	Err() error
}

// output keeps the device running from each wake until silence.
type output struct {
	open    func() (device, error)
	present func() bool
	audible func() bool
	wake    <-chan struct{}
	report  func(error)

	device    device // nil until there is one to open
	unplugged bool
}

func newOutput(m *mixer, wake <-chan struct{}, report func(error)) *output {
	open := func() (device, error) { return openDevice(m) }
	return &output{open: open, present: desktop.HasSoundDevice, audible: m.audible, wake: wake, report: report}
}

// run returns when the device fails, or wake is closed.
func (o *output) run() {
	for range o.wake {
		if err := o.playUntilSilence(); err != nil {
			o.report(errors.Join(ErrFailed, err))
			return
		}
	}
}

func (o *output) playUntilSilence() error {
	for {
		if err := o.followDevice(); err != nil {
			return err
		}
		time.Sleep(checkPeriod)
		if !o.audible() {
			return o.suspend()
		}
	}
}

// followDevice plays while there is a device. On Windows, Oto stays silent for good if it finds none at
// first, or none for ten seconds while it plays. So it is opened only with one, and suspended without.
func (o *output) followDevice() error {
	wasUnplugged := o.unplugged
	o.unplugged = !o.present()
	if o.unplugged {
		if !wasUnplugged {
			o.report(ErrUnplugged)
		}
		return o.suspend()
	}
	if o.device == nil {
		opened, err := o.open()
		if err != nil {
			return err
		}
		o.device = opened
	}
	return errors.Join(o.device.Resume(), o.device.Err())
}

func (o *output) suspend() error {
	if o.device == nil {
		return nil
	}
	return o.device.Suspend()
}

// buffers returns the length of the device's buffer on a system, where 0 leaves it to Oto, and the size in bytes of the player's.
func buffers(system string) (device time.Duration, player int) {
	if system == "darwin" {
		// Oto's own choice is the least that it found a MacBook to need. The player must fill two of these in a row.
		const otoBuffer = 12288
		return 0, 2 * otoBuffer
	}
	const latency = 30 * time.Millisecond
	return latency, frameSize * int(synth.Rate*latency/time.Second)
}

// otoDevice holds on to its player, which Oto would otherwise close when it is collected.
type otoDevice struct {
	*oto.Context
	player *oto.Player
}

// openDevice uses Oto directly, since Ebitengine's audio package ends the game if there is no device.
func openDevice(m *mixer) (device, error) {
	deviceBuffer, playerBuffer := buffers(runtime.GOOS)
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: synth.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer, ApplicationName: "Berm",
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := context.Err(); err != nil {
		return nil, err
	}
	player := context.NewPlayer(m)
	player.SetBufferSize(playerBuffer)
	player.Play()
	return otoDevice{context, player}, nil
}
