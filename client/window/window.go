// Package window runs a stack of screens in Ebitengine's window.
package window

import (
	"cmp"
	"context"
	"image"
	"log/slog"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/config"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Game is what runs in the window, beside its screens.
type Game interface {
	// Update is called once a frame, before the screens are laid out.
	Update()
	// DrawWorld draws what lies behind the screens.
	DrawWorld(dst paint.Surface)
	// Warning returns a message to keep on screen, or "".
	Warning() string
}

// Window is what Ebitengine runs. Everything in it belongs to the game's goroutine.
type Window struct {
	Stack
	*locale.Translator
	UI      *widget.Context
	Devices input.Devices
	Labels  input.Labels
	Notices hud.Notices
	Desktop Desktop
	// Now is the time of this frame since the start, and Elapsed since the frame before.
	Now, Elapsed time.Duration

	ctx      context.Context
	cancel   context.CancelFunc
	jobs     sync.WaitGroup
	game     Game
	start    time.Time
	clock    frameClock
	snapshot input.Snapshot
	menu     *input.Menu
	video    config.Video
	size     image.Point // in pixels
	stale    bool        // the world must be drawn again
	quitting bool
	uiScale  int           // per cent
	stepTime time.Duration // that this frame's Step took
	stats    frameStats
	timer    frameTimer
	capture  func(*image.RGBA)
	later    chan func()

	memory     sizeMemory
	sizeGiven  bool
	fullscreen bool

	// Moments, as Now.
	touched, drawn, ignoreUntil time.Duration
}

// New returns a window, which closes when ctx ends. Without a size, it takes one that fits the screen.
func New(ctx context.Context, size image.Point, log *slog.Logger) (*Window, error) {
	canvas, err := paint.NewCanvas()
	if err != nil {
		return nil, err
	}
	w := &Window{Stack: Stack{Log: log}, Translator: locale.English(), start: time.Now(), later: make(chan func(), 16)}
	w.Labels.Translator = w.Translator
	w.ctx, w.cancel = context.WithCancel(ctx)
	w.Desktop, w.sizeGiven = newDesktop(log), size != image.Point{}
	w.size = cmp.Or(size, image.Pt(defaultWidth, defaultHeight))
	canvas.Begin(w.size, theme.Scale(w.size, 100))
	w.UI = &widget.Context{Translator: w.Translator, Canvas: canvas, Clipboard: clipboard{w.Translator, &w.Notices, log}}
	w.UI.OnBadID = func(err error) { log.Debug("bad widget id", "error", err) }
	w.menu = input.NewMenu(&w.Devices, &w.Labels, log)
	return w, nil
}

// Start returns the time from which Now counts.
func (w *Window) Start() time.Time { return w.start }

// Time returns the moment of this frame. Whatever moves follows that, since the time of day is less even.
func (w *Window) Time() time.Time { return w.start.Add(w.Now) }

// Context ends when the window has closed.
func (w *Window) Context() context.Context { return w.ctx }

// Close closes every screen, and waits for the work in the background.
func (w *Window) Close() {
	w.truncate(0)
	w.cancel()
	w.jobs.Wait()
}

// SetVideo applies the video settings.
func (w *Window) SetVideo(video config.Video) {
	if video.Fullscreen != w.video.Fullscreen { // the system has its own ways in and out, which other settings must not undo
		w.SetFullscreen(video.Fullscreen)
	}
	w.video, w.stale = video, true
	ebiten.SetVsyncEnabled(video.VSync)
}

// Redraw says that the world has changed. While neither it nor the screens do,
// nothing is drawn.
func (w *Window) Redraw() { w.stale = true }

// Quit closes the window.
func (w *Window) Quit() { w.quitting = true }

// Background runs work on another goroutine, and then the function that it
// returns, if any, at the start of a frame.
func (w *Window) Background(work func() (then func())) {
	w.jobs.Go(func() {
		if then := work(); then != nil {
			select {
			case w.later <- then:
			case <-w.ctx.Done():
			}
		}
	})
}
