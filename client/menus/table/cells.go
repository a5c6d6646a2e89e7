package table

import (
	"strconv"
	"time"

	"berm/client/records/progress"
	"berm/game/world"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
)

// Count returns a cell with a number, which is empty for 0.
func Count(n int) screen.Cell {
	if n == 0 {
		return screen.Cell{}
	}
	return screen.Cell{Text: strconv.Itoa(n)}
}

// Clock returns a cell with a time in ticks, which is empty for 0.
func Clock(ticks int) screen.Cell {
	if ticks == 0 {
		return screen.Cell{}
	}
	return screen.Cell{Text: theme.Clock(world.Duration(ticks))}
}

// Best returns a cell with a best time and its medal.
func Best(best progress.Best) screen.Cell {
	cell := Clock(best.Ticks)
	cell.Colour, cell.Strong, cell.Medal = theme.Good, true, progress.Medal(best.Medal)
	if best.Older {
		cell.Colour = theme.Warn
	}
	return cell
}

// Day returns a cell with a date, which is empty for the zero time.
func Day(tr *locale.Translator, when time.Time) screen.Cell {
	if when.IsZero() {
		return screen.Cell{}
	}
	return screen.Cell{Text: tr.Date(when.Local())}
}

// Moment returns the number that a date sorts by, which is 0 for the zero time.
func Moment(when time.Time) float64 {
	if when.IsZero() {
		return 0
	}
	return float64(when.UnixMilli())
}
