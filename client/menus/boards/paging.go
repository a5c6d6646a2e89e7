package boards

import (
	"berm/client/menus/table"
	"berm/client/records"
	"berm/netcode/protocol/action"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// view is what a board and the ranking share: whose place is shown, and which page of rows.
type view[R any] struct {
	menus  *Menus
	chosen int // among the players at this machine
	skip   int
	table  table.Table[R]
	shown  []R // what the table has
}

// player returns whose place is shown, and the control that changes it.
func (v *view[R]) player() (records.Profile, screen.Choice) {
	players := v.menus.players()
	v.chosen = min(v.chosen, len(players)-1)
	choice := screen.Choice{ID: "player", Label: v.menus.Window.T("Player"), Chosen: v.chosen, Set: func(chosen int) { v.chosen = chosen }}
	for _, p := range players {
		choice.Options = append(choice.Options, p.Name)
	}
	return players[v.chosen], choice
}

// show puts an answer's rows in the table, unless they are there.
func (v *view[R]) show(rows []R) {
	if len(rows) == len(v.shown) && (len(rows) == 0 || &rows[0] == &v.shown[0]) {
		return
	}
	pointers := make([]*R, len(rows))
	for i := range rows {
		pointers[i] = &rows[i]
	}
	v.shown = rows
	v.menus.Window.Log.Debug("rows shown", "count", len(rows))
	v.table.Show(pointers)
}

// pageButtons returns those that lead to the other pages of so many rows.
func (v *view[R]) pageButtons(total int) (buttons screen.Buttons) {
	turn := func(by int) func() {
		return func() { v.skip, v.table.List = v.skip+by, widget.List{} }
	}
	if v.skip > 0 {
		buttons = append(buttons, screen.Button{
			ID: "higher", Label: v.menus.Window.T("Higher places"), Icon: paint.IconLeft, Do: turn(-action.MaxRows),
		})
	}
	if v.skip+action.MaxRows < total {
		buttons = append(buttons, screen.Button{
			ID: "lower", Label: v.menus.Window.T("Lower places"), Icon: paint.IconRight, Do: turn(action.MaxRows),
		})
	}
	return buttons
}
