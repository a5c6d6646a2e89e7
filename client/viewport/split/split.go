// Package split divides the screen among the seats.
package split

import "berm/ui/paint"

// Divider is the width of the bar between viewports.
const Divider = 3

// widest is the most that a viewport should be wider than high. Beyond it a
// rider sees too little of what is above and below.
const widest = 3.8

// View returns the viewport of the ith of n seats. Two are stacked, since riding
// runs sideways, unless the screen is very wide. Of three, the first has the top.
func View(screen paint.Rect, i, n int) paint.Rect {
	tooWideToStack := screen.W/(screen.H/2) > widest
	switch {
	case n <= 1:
		return screen
	case n < 4 && tooWideToStack:
		return screen.Column(i, n, Divider)
	case n == 2, n == 3 && i == 0:
		return screen.Row(i, 2, Divider)
	case n == 3:
		return screen.Row(1, 2, Divider).Column(i-1, 2, Divider)
	}
	return screen.Row(i/2, 2, Divider).Column(i%2, 2, Divider)
}
