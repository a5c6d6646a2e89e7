// Package pause is the frame of a pause menu: a dialog over the viewports, which the pause key closes again.
// Each activity supplies its own rows.
package pause

import (
	"berm/client/seats"
	"berm/client/window"
	"berm/ui/screen"
)

const width = 820

// Content makes a menu's title and rows, anew in each frame.
type Content func() (title string, rows []screen.Row)

// Open opens a pause menu.
func Open(w *window.Window, content Content) *window.Screen {
	menu := w.Dialog("pause", func() screen.Dialog {
		title, rows := content()
		return screen.Dialog{Title: title, Width: width, Rows: rows}
	})
	menu.PauseKeyCloses = true
	return menu
}

// OpenWithSeats opens a pause menu in which seats may be taken and left.
func OpenWithSeats(w *window.Window, seating *seats.Seating, content Content) {
	menu := Open(w, func() (string, []screen.Row) {
		title, rows := content()
		return title, append(rows, screen.Note{}, seating.Strip(), seating.PhoneButton())
	})
	menu.Joinable = true
}
