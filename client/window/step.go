package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/ui/theme"
	"berm/ui/widget"
)

const (
	// reactionTime is how long a player goes on pressing what they were, when the screen changes unasked.
	reactionTime = 600 * time.Millisecond

	// A window that is left alone for restAfter waits between frames: a little while it shows a still menu, and longer after idleAfter or
	// without the focus. Keys and clicks queue up meanwhile, but a gamepad is only looked at, and the long rest could miss a tap.
	restAfter = 2 * time.Second
	idleAfter = 5 * time.Second
	shortRest = 40 * time.Millisecond
	longRest  = 100 * time.Millisecond
)

// Update implements ebiten.Game.
func (w *Window) Update() error {
	if w.quitting || w.ctx.Err() != nil {
		return ebiten.Termination
	}
	w.snapshot.Read()
	in := w.menu.Read(w.UI.Canvas, w.UI.Feedback)
	began := time.Now()
	w.Step(w.game, &w.snapshot, in)
	w.stepTime = time.Since(began)
	w.followSize()
	w.Desktop.update(w.Now, w.Devices.PadTouched())
	time.Sleep(w.rest())
	return nil
}

func (w *Window) rest() time.Duration {
	switch {
	case w.Now-w.touched < restAfter || w.Top().Steering || w.Top().KeyboardOnly:
	case !w.Devices.Focused:
		return longRest
	case w.Now-w.drawn <= restAfter || w.stale:
	case w.Now-w.touched < idleAfter || len(w.snapshot.Pads) > 0:
		return shortRest
	default:
		return longRest
	}
	return 0
}

// IgnorePresses ignores presses and clicks for a moment. It is for a screen that comes
// up in the middle of a ride, and must not take steering for an answer.
func (w *Window) IgnorePresses() {
	w.ignoreUntil = w.Now + reactionTime
	w.Log.Debug("listening", "now", false)
}

// Step runs one frame of a game, short of drawing it. It needs no display.
func (w *Window) Step(game Game, devices *input.Snapshot, in widget.Input) {
	now := w.clock.tick(time.Since(w.start))
	w.Now, w.Elapsed = now, now-w.Now
	w.Devices.Update(now, devices)
	if w.Devices.Touched() || in.Moved || in.Held || in.Wheel != 0 {
		w.touched = now
	}
	if !in.Held { // or the slider that sets the size would move under the pointer
		w.uiScale = w.video.UIScale
	}
	w.UI.Canvas.Begin(w.size, theme.Scale(w.size, w.uiScale))
	if w.ignoreUntil > now {
		w.Devices.Swallow()
	} else if w.ignoreUntil > 0 {
		w.ignoreUntil = 0
		w.Log.Debug("listening", "now", true)
	}

	top, clicked := w.Top(), in.Click
	for range len(w.later) {
		(<-w.later)()
	}
	w.update()
	game.Update()
	if w.Top() != top || w.ignoreUntil > 0 {
		w.Devices.Swallow()
		in = widget.Input{}
	}
	w.interact(in, game.Warning())
	if devices.Pressed != (input.KeySet{}) || clicked {
		w.Log.Debug("input", "focus", w.Top().Focus.ID()) // never which key, since it may be part of a password
	}
}

// interact lays the screens out, and lets the top one act on the input.
func (w *Window) interact(in widget.Input, warning string) {
	top := w.Top()
	in.Click = in.Click && !w.Notices.Click(in.Pointer)
	w.UI.Frame(w.menu.AddKeys(in, !top.KeyboardOnly), func() {
		w.layOut(w.UI)
		w.Notices.Draw(w.UI, warning)
	})
	if w.Top() == top {
		return
	}
	w.Devices.Swallow()
	if w.UI.Feedback.Editing {
		w.Devices.EndTyping()
		w.UI.Feedback.Editing = false
	}
}
