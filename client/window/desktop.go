package window

import (
	"cmp"
	"log/slog"
	"time"

	"berm/client/window/desktop"
)

const (
	// screenOnTime is how long the screen is kept on after the last use of a gamepad or a phone: enough to watch a round out.
	screenOnTime = 5 * time.Minute
	// openTime is how long the window must last to count as opened. A graphics driver that will not do fails in the first frames.
	openTime = time.Second
)

// Desktop is what the window has to tell the system, and the program around it.
type Desktop struct {
	// Online is set during a game on the network, which others need to go on while this window is hidden.
	Online bool
	// Opened, if set, is called once the window has been showing for a moment.
	Opened func()

	screenOn, fullSpeed       *desktop.Request
	firstFrame, screenOnUntil time.Duration
}

func newDesktop(log *slog.Logger) Desktop {
	return Desktop{screenOn: desktop.ScreenOn(log), fullSpeed: desktop.FullSpeed(log)}
}

// update follows a frame of the real window.
func (d *Desktop) update(now time.Duration, padTouched bool) {
	if padTouched {
		d.screenOnUntil = now + screenOnTime
	}
	d.screenOn.Set(now < d.screenOnUntil)
	d.fullSpeed.Set(d.Online)
	d.firstFrame = cmp.Or(d.firstFrame, now)
	if d.Opened != nil && now-d.firstFrame >= openTime {
		d.Opened()
		d.Opened = nil
	}
}
