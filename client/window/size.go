package window

import (
	"errors"
	"image"
	"io/fs"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/config/store"
)

// Limits of the window, in the system's units of length. At a scale of 150%, one is a pixel and a half.
const (
	MinWidth  = 640
	MinHeight = 480
	MaxSide   = 16384
)

const (
	defaultWidth, defaultHeight = 1280, 720
	// settleTime is how long after a change of size the system is asked what has happened. It may say so later than the size.
	settleTime = 300 * time.Millisecond

	placementVersion = 1
)

// placement is window.json: how the player last left the window.
type placement struct {
	Version   int         `json:"version"`
	Size      image.Point `json:"size"`   // when neither maximised nor full screen
	Screen    image.Point `json:"screen"` // the size of the one that it was on
	Maximised bool        `json:"maximised"`
}

// room returns the most of a screen that is surely free of title bars, task bars and docks. Ebitengine does not tell where those are.
func room(screen image.Point) image.Point {
	if screen.X <= 0 || screen.Y <= 0 {
		return image.Pt(MaxSide, MaxSide)
	}
	return image.Pt(screen.X*94/100, screen.Y*85/100)
}

// sizeOn returns the size to open with. It is the player's own on the screen that they chose it on, and elsewhere it shrinks to fit.
func (p placement) sizeOn(screen image.Point) image.Point {
	size, most := p.Size, room(screen)
	if size.X <= 0 || size.Y <= 0 || max(size.X, size.Y) > MaxSide {
		size = image.Pt(defaultWidth, defaultHeight)
	} else if p.Screen == screen && size.X <= screen.X && size.Y < screen.Y {
		return size
	}
	shrink := min(1, float64(most.X)/float64(size.X), float64(most.Y)/float64(size.Y))
	least := leastSize(screen)
	return image.Pt(max(least.X, round(float64(size.X)*shrink)), max(least.Y, round(float64(size.Y)*shrink)))
}

// leastSize returns how small the window can be made. A small screen with a large scale has no room for the usual limit.
func leastSize(screen image.Point) image.Point {
	most := room(screen)
	return image.Pt(min(MinWidth, most.X), min(MinHeight, most.Y))
}

func round(x float64) int { return int(math.Round(x)) }

func screenSize() image.Point {
	if monitor := ebiten.Monitor(); monitor != nil {
		return image.Pt(monitor.Size())
	}
	return image.Point{}
}

// sizeMemory keeps the window's placement from one start to the next.
type sizeMemory struct {
	file      string
	placement placement
	resized   bool
	resizedAt time.Duration
}

// RememberSize has the window open as it was last left, unless [New] was given a size, and keeps its changes in a file.
func (w *Window) RememberSize(file string) { w.memory.file = file }

// place gives the window its size, before it opens.
func (w *Window) place() {
	screen, saved := screenSize(), placement{}
	if !w.sizeGiven {
		if err := store.Read(w.memory.file, placementVersion, &saved); err != nil && !errors.Is(err, fs.ErrNotExist) {
			w.Log.Warn("using the default size", "error", err)
		}
		w.size = saved.sizeOn(screen)
	}
	w.memory.placement = placement{Version: placementVersion, Size: w.size, Screen: screen, Maximised: saved.Maximised}
	least := leastSize(screen)
	ebiten.SetWindowSize(w.size.X, w.size.Y)
	ebiten.SetWindowSizeLimits(least.X, least.Y, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if saved.Maximised {
		ebiten.MaximizeWindow()
	}
}

// followSize takes note of a change of size, once it is over.
func (w *Window) followSize() {
	m := &w.memory
	if !m.resized || w.Now-m.resizedAt < settleTime {
		return
	}
	m.resized, w.fullscreen = false, ebiten.IsFullscreen()
	w.Log.Debug("size", "pixels", w.size, "fullscreen", w.fullscreen)
	if w.fullscreen || ebiten.IsWindowMinimized() {
		return
	}
	now := m.placement
	now.Maximised = ebiten.IsWindowMaximized()
	// A window as tall as the screen is in the full screen of an X11 window manager, of which Ebitengine knows nothing.
	if size, screen := image.Pt(ebiten.WindowSize()), screenSize(); !now.Maximised && size != now.Size && size.Y < screen.Y {
		now.Size, now.Screen = size, screen
	}
	if now == m.placement || m.file == "" {
		return
	}
	m.placement = now
	file := m.file
	w.Background(func() func() {
		var stored placement
		if err := store.Update(file, placementVersion, &stored, func() { stored = now }); err != nil {
			w.Log.Warn("the window's size is not saved", "error", err)
		}
		return nil
	})
}

// Fullscreen reports whether the window fills the screen, by the setting or by the system's own button for that.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// SetFullscreen goes to the full screen, or back to a window.
func (w *Window) SetFullscreen(on bool) {
	w.fullscreen = on
	ebiten.SetFullscreen(on)
}

// LayoutF implements ebiten.LayoutFer: one logical pixel is one of the display's.
func (w *Window) LayoutF(width, height float64) (float64, float64) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	size := inPixels(width, height, scale)
	if size != w.size {
		w.size, w.stale = size, true
		w.memory.resized, w.memory.resizedAt = true, w.Now
	}
	return float64(size.X), float64(size.Y)
}

// inPixels rounds as Ebitengine does. One pixel less would have the whole picture stretched, and blurred.
func inPixels(width, height, scale float64) image.Point {
	return image.Pt(max(round(width*scale), 1), max(round(height*scale), 1))
}

// Layout implements ebiten.Game, which calls [Window.LayoutF] in its place.
func (w *Window) Layout(int, int) (int, int) { return w.size.X, w.size.Y }
