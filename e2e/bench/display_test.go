//go:build e2e && linux

package bench_test

import (
	"io"
	"sync/atomic"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const width, height = 1280, 720

// countFrames has a host's X server report each picture that is shown, so
// that both programs' frames are counted in the same way.
func countFrames(b *testing.B, host harness.Host) *atomic.Int64 {
	xgb.Logger.SetOutput(io.Discard) // it remarks on a server without a password, and on its end
	x := testkit.Must(xgb.NewConnDisplay(host.Display()))
	if err := damage.Init(x); err != nil {
		b.Fatal(err)
	}
	testkit.Must(damage.QueryVersion(x, 1, 1).Reply())
	root := xproto.Drawable(xproto.Setup(x).DefaultScreen(x).Root)
	if err := damage.CreateChecked(x, testkit.Must(damage.NewDamageId(x)), root, damage.ReportLevelRawRectangles).Check(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(x.Close)
	var frames atomic.Int64
	go func() {
		for event, _ := x.WaitForEvent(); event != nil; event, _ = x.WaitForEvent() {
			// A picture may come in strips, of which one has the middle line. The pointer is narrow.
			if e, ok := event.(damage.NotifyEvent); ok && e.Area.Width > width/2 && e.Area.Y <= height/2 &&
				int(e.Area.Y)+int(e.Area.Height) > height/2 {
				frames.Add(1)
			}
		}
	}()
	return &frames
}
