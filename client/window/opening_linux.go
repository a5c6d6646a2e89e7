package window

import (
	"context"
	"os"

	"berm/client/window/desktop"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// announceSize sends a resize event to the next window that this process makes, unless ctx ends first. Ebitengine waits 100 ms
// for one, which X11 does not send since the size has not changed. If anything fails here, the window only opens that much later.
func announceSize(ctx context.Context) {
	x, err := desktop.ConnectToX()
	if err != nil {
		return
	}
	context.AfterFunc(ctx, x.Close)
	if x.DefaultScreen >= len(xproto.Setup(x).Roots) { // Ebitengine will say that there is no such screen
		return
	}
	made, ok := awaitOwnWindow(x)
	if !ok {
		return
	}
	for _, width := range []uint16{made.Width + 1, made.Width} { // only a change counts
		resized := xproto.ConfigureNotifyEvent{Event: made.Window, Window: made.Window, X: made.X, Y: made.Y, Width: width, Height: made.Height}
		xproto.SendEvent(x, false, made.Window, xproto.EventMaskStructureNotify, string(resized.Bytes()))
	}
}

// awaitOwnWindow returns the first new window that has this process's id, or false if the connection is closed before that.
func awaitOwnWindow(x *xgb.Conn) (xproto.CreateNotifyEvent, bool) {
	const pidProperty = "_NET_WM_PID"
	watch := func(window xproto.Window, events uint32) {
		xproto.ChangeWindowAttributes(x, window, xproto.CwEventMask, []uint32{events})
	}
	watch(xproto.Setup(x).DefaultScreen(x).Root, xproto.EventMaskSubstructureNotify)
	pid, err := xproto.InternAtom(x, false, uint16(len(pidProperty)), pidProperty).Reply()
	if err != nil || pid == nil {
		return xproto.CreateNotifyEvent{}, false
	}
	made := map[xproto.Window]xproto.CreateNotifyEvent{}
	for {
		var window xproto.Window
		event, problem := x.WaitForEvent()
		switch event := event.(type) {
		case xproto.CreateNotifyEvent:
			window, made[event.Window] = event.Window, event
			watch(window, xproto.EventMaskPropertyChange) // the id may be set later
		case xproto.PropertyNotifyEvent:
			window = event.Window
		default:
			if event == nil && problem == nil {
				return xproto.CreateNotifyEvent{}, false
			}
			continue
		}
		owner, _ := xproto.GetProperty(x, false, window, pid.Atom, xproto.AtomCardinal, 0, 1).Reply() // the window may be gone
		if owner != nil && len(owner.Value) >= 4 && int(xgb.Get32(owner.Value)) == os.Getpid() {
			return made[window], true
		}
	}
}
