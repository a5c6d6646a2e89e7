package racing

import (
	"slices"
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/hud"
	"berm/ui/theme"
)

const (
	// closingTime is how little of a round must be left for the board to count it down. In time attack it always does.
	closingTime = time.Minute
	urgentTime  = 10 * time.Second
	boardRows   = 4
)

// board returns the race as the i-th of the entered seats is shown it.
func (a *Activity) board(i int) hud.Board {
	v := &a.view
	if a.phase != action.Racing || v.Classic {
		return hud.Board{}
	}
	var board hud.Board
	if v.Left < closingTime || v.Plan.Mode == action.TimeAttack {
		board.Left, board.Urgent = v.Left, v.Left < urgentTime
	}
	if len(v.Entrants) == 1 && v.Plan.Mode != action.TimeAttack {
		return board
	}
	for _, e := range v.Entrants {
		row := hud.BoardRow{
			Place: e.Place, Name: e.Name, Colour: a.Seats.Palette.Colour(a.Game.EntrantLivery(&e)), Own: isSeat(e, i), Danger: e.Danger,
		}
		switch {
		case e.Out:
			row.Value = a.Window.T("knocked out of a race|Out")
		case e.Time > 0:
			row.Value = theme.Clock(e.Time)
		case e.Danger:
			row.Value = a.Window.T("in last place|Last")
		}
		if e.Fate != action.Waiting {
			board.Rows = append(board.Rows, row)
		}
	}
	board.Rows = mostTelling(board.Rows)
	return board
}

// mostTelling keeps as many rows as a board has room for: the viewport's own, the leader's, one in danger, and then the best.
func mostTelling(rows []hud.BoardRow) []hud.BoardRow {
	danger := slices.IndexFunc(rows, func(row hud.BoardRow) bool { return row.Danger })
	for i := len(rows) - 1; i > 0 && len(rows) > boardRows; i-- {
		if !rows[i].Own && i != danger {
			rows = slices.Delete(rows, i, i+1)
		}
	}
	return rows
}

func isSeat(e racer.Entrant, i int) bool { return e.Own && int(e.Rider.Seat) == i }

// entrant returns what the server says of the i-th of the entered seats.
func (a *Activity) entrant(i int) racer.Entrant {
	if at := slices.IndexFunc(a.view.Entrants, func(e racer.Entrant) bool { return isSeat(e, i) }); at >= 0 {
		return a.view.Entrants[at]
	}
	return racer.Entrant{}
}
