package window

import (
	"image"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/paint"
)

// Draw implements ebiten.Game. Ebitengine shows a new frame only if this draws.
func (w *Window) Draw(offscreen *ebiten.Image) {
	if w.capture != nil {
		picture := image.NewRGBA(offscreen.Bounds())
		w.paint(paint.Surface{Image: offscreen})
		offscreen.ReadPixels(picture.Pix)
		w.capture(picture)
		w.capture = nil
	}
	skip := !w.stale && !w.UI.Canvas.Changed() || !w.Devices.Focused && ebiten.IsWindowMinimized()
	w.timer.tick(!skip && w.rest() == 0)
	if skip {
		return
	}
	w.stale, w.drawn = false, w.Now
	if drawsDirectly() {
		offscreen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image).Fill(color.Black)
	} else {
		w.paint(paint.Surface{Image: offscreen})
	}
}

// DrawFinalScreen implements ebiten.FinalScreenDrawer.
func (w *Window) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, place ebiten.GeoM) {
	if drawsDirectly() {
		w.paint(paint.Surface{Image: screen.(*ebiten.Image), BottomUp: true})
	} else {
		ebiten.DefaultDrawFinalScreen(screen, offscreen, place)
	}
}

// drawsDirectly reports whether to skip the copy of the whole picture to the
// screen. OpenGL may be running on the processor, where that is a third of a frame.
func drawsDirectly() bool {
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	return info.GraphicsLibrary == ebiten.GraphicsLibraryOpenGL
}

func (w *Window) paint(dst paint.Surface) {
	began := time.Now()
	w.game.DrawWorld(dst)
	w.UI.Canvas.Draw(dst)
	w.stats.frame(w.Log, w.stepTime+time.Since(began))
}
