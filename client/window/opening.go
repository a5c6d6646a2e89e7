package window

import (
	"cmp"
	"context"
	"image"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/art"
)

// showsItself is set where the window starts hidden, and its first frame shows it. Left to do that
// on X11, Ebitengine would wait 100 ms for a resize event that never comes.
const showsItself = runtime.GOOS == "linux"

// Run opens the window, and returns when the player has had enough. The graphics driver takes a while to load, so
// start makes the game meanwhile, on another goroutine. If that fails, Run returns its error and the window is never seen.
func (w *Window) Run(start func() (Game, error)) error {
	collect := sync.OnceFunc(putOffCollecting())
	defer collect()
	var starting sync.WaitGroup
	var game Game
	var failure error
	starting.Go(func() {
		game, failure = start()
		w.UI.Canvas.PrepareFonts()
	})
	ctx, made := context.WithCancel(w.ctx)
	defer made()
	go announceSize(ctx)
	driverLoaded := suitSoftwareDriver()
	o := &opening{Window: w, collect: collect, started: sync.OnceValue(func() error {
		made()
		driverLoaded()
		starting.Wait()
		w.game = game
		return failure
	})}

	ebiten.SetWindowTitle("Berm") // Untranslated: a name.
	ebiten.SetWindowIcon([]image.Image{art.Icon(32), art.Icon(64)})
	ebiten.SetWindowVisible(!showsItself)
	w.place()
	ebiten.SetTPS(ebiten.SyncWithFPS) // the worlds keep their own tick
	ebiten.SetScreenClearedEveryFrame(false)
	err := ebiten.RunGameWithOptions(o, &ebiten.RunGameOptions{X11ClassName: "Berm", X11InstanceName: "berm"}) // Untranslated: a name.
	return cmp.Or(o.started(), err)
}

// putOffCollecting keeps the garbage collector from running again and again while the heap grows to its working size.
func putOffCollecting() (resume func()) {
	const most = 256 << 20 // bytes
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(most)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}

// Opening reports whether the real window has yet to show its first picture. Work that can wait should leave the processor to that.
// A window that starts minimised has no first picture, so this lasts a second at most.
func (w *Window) Opening() bool {
	return w.game != nil && w.drawn == 0 && time.Since(w.start) < time.Second
}

// opening is the ebiten.Game. It keeps Ebitengine from the window until the game is there, and then passes everything on.
type opening struct {
	*Window
	started func() error // waits for the game
	collect func()       // lets the garbage collector run as usual
	frames  int          // begun so far
}

func (o *opening) LayoutF(width, height float64) (float64, float64) {
	_ = o.started() // Update returns the error
	return o.Window.LayoutF(width, height)
}

func (o *opening) Update() error {
	if err := o.started(); err != nil {
		return err
	}
	o.frames++
	if o.hidden() {
		ebiten.SetWindowVisible(true)
		return nil
	}
	if o.Opening() {
		o.finishWaiting()
	}
	if !o.Opening() {
		o.collect()
	}
	return o.Window.Update()
}

func (o *opening) Draw(offscreen *ebiten.Image) {
	if !o.hidden() {
		o.Window.Draw(offscreen)
	}
}

// hidden reports whether this frame began with the window hidden, so that Ebitengine would not show what is drawn.
func (o *opening) hidden() bool { return showsItself && o.frames <= 1 }

// finishWaiting gives a level that is being prepared a moment, so that the first picture is of it, and not of the title.
func (o *opening) finishWaiting() {
	giveUp := time.After(patience - time.Since(o.start))
	for o.Top().Waiting {
		select {
		case then := <-o.later:
			then()
		case <-giveUp:
			return
		}
	}
}
