package apptest

import (
	"testing/synctest"
	"time"

	"berm/ui/paint"
	"berm/ui/widget"
)

// Drag presses the mouse's button at the first of some points, moves through the others and lets go. With one
// point it is a click. The points are pairs of x and y in interface units, of which the window has 960 by 720.
func (m *Machine) Drag(coordinates ...float64) {
	var in widget.Input
	for i := 0; i < len(coordinates); i += 2 {
		in = widget.Input{Pointer: paint.Point{X: coordinates[i], Y: coordinates[i+1]}, Moved: true, Click: i == 0, Held: true}
		time.Sleep(frameTime)
		synctest.Wait()
		m.step(in)
	}
	m.step(widget.Input{Pointer: in.Pointer})
}
