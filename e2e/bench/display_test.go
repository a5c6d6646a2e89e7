//go:build e2e && linux

package bench_test

import (
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const width, height = 1280, 720

// display is a host's X server. It reports each picture that is shown, so that both programs are timed in the same way.
type display struct {
	x        *xgb.Conn
	root     xproto.Drawable
	frames   atomic.Int64
	pictures chan time.Time // of those that somebody is waiting for
}

func countFrames(b *testing.B, host harness.Host) *atomic.Int64 { return &watchDisplay(b, host).frames }

func watchDisplay(b *testing.B, host harness.Host) *display {
	xgb.Logger.SetOutput(io.Discard) // it remarks on a server without a password, and on its end
	x := testkit.Must(xgb.NewConnDisplay(host.Display()))
	if err := errors.Join(damage.Init(x), xtest.Init(x)); err != nil {
		b.Fatal(err)
	}
	testkit.Must(damage.QueryVersion(x, 1, 1).Reply())
	root := xproto.Drawable(xproto.Setup(x).DefaultScreen(x).Root)
	if err := damage.CreateChecked(x, testkit.Must(damage.NewDamageId(x)), root, damage.ReportLevelRawRectangles).Check(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(x.Close)
	d := &display{x: x, root: root, pictures: make(chan time.Time)}
	go func() {
		for event, _ := x.WaitForEvent(); event != nil; event, _ = x.WaitForEvent() {
			// A picture may come in strips, of which one has the middle line. The pointer is narrow.
			if e, ok := event.(damage.NotifyEvent); ok && e.Area.Width > width/2 && e.Area.Y <= height/2 &&
				int(e.Area.Y)+int(e.Area.Height) > height/2 {
				d.frames.Add(1)
				select {
				case d.pictures <- time.Now():
				default:
				}
			}
		}
	}()
	return d
}

// nextPicture waits for a picture, and returns when it was shown.
func (d *display) nextPicture(b *testing.B) (shown time.Time) {
	select {
	case shown = <-d.pictures:
	case <-time.After(testkit.Patience):
		b.Fatal("no picture is shown")
	}
	return shown
}

// middle returns the pixels around the middle of the screen, where both programs keep the bike.
func (d *display) middle() []byte {
	const w, h, allPlanes = width / 2, height / 3, 1<<32 - 1
	return testkit.Must(xproto.GetImage(d.x, xproto.ImageFormatZPixmap, d.root, (width-w)/2, (height-h)/2, w, h, allPlanes).Reply()).Data
}

// setSpaceKey presses or releases that key, and returns when.
func (d *display) setSpaceKey(down bool) time.Time {
	const space = 65
	event := byte(xproto.KeyRelease)
	if down {
		event = xproto.KeyPress
	}
	xtest.FakeInput(d.x, event, space, 0, xproto.Window(d.root), 0, 0, 0)
	return time.Now()
}
