package window

import "github.com/hajimehoshi/ebiten/v2"

// CallAttention brings a minimised window back, and asks the desktop to point the player to it.
func (w *Window) CallAttention() {
	if ebiten.IsWindowMinimized() {
		ebiten.RestoreWindow()
	}
	ebiten.RequestAttention()
}
