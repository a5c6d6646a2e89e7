package boards

import (
	"slices"
	"strconv"

	"berm/client/menus/table"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// topEntries is how many of the quickest an excerpt of a board has.
const topEntries = 5

// excerpt returns the top of a board, and the player's own entry between its neighbours.
func excerpt(board *action.Board) []action.Entry {
	entries := slices.Clone(board.Entries[:min(len(board.Entries), topEntries)])
	last := 0
	if len(entries) > 0 {
		last = entries[len(entries)-1].Place
	}
	for _, e := range [...]action.Entry{board.Above, board.Own, board.Below} {
		if e.Place > last {
			entries, last = append(entries, e), e.Place
		}
	}
	return entries
}

// PageRows returns the board for a level's page, or nil if the server has no boards. The level's version may not be known yet.
func (m *Menus) PageRows(on level.Ref) []screen.Row {
	if !m.Available() {
		return nil
	}
	if on.Version.IsZero() {
		return []screen.Row{screen.Busy{Text: m.Window.T("Reading the level")}}
	}
	latest := m.board(boardKey{level: on, player: m.Seats.FirstPlayer().ID})
	board := latest.value
	if board == nil || len(board.Entries) == 0 {
		text, loading := whyNoEntries(m.Window.Translator, latest)
		if loading {
			return []screen.Row{screen.Busy{Text: text}}
		}
		return []screen.Row{screen.Note{Text: text, Colour: theme.Text}}
	}
	rows := []screen.Row{ownNote(m.Window.Translator, board)}
	for _, e := range excerpt(board) {
		rows = append(rows, screen.Placing{
			ID: widget.ID("entry").Nth(e.Place), Place: placeCell(e.Place),
			Name: nameCell(e.Name, e == board.Own), Mark: liveCell(m.Window.Translator, e.Live),
			Time: timeCell(e.Ticks), Do: func() { m.openEntry(on, e) },
		})
	}
	return append(rows, screen.Buttons{
		{ID: "whole-board", Label: m.Window.T("The whole board"), Icon: paint.IconList, Do: func() { m.OpenBoard(on) }},
	})
}

func whyNoEntries(tr *locale.Translator, latest *answer[*action.Board]) (text string, loading bool) {
	switch {
	case latest.value == nil:
		return latest.whyEmpty(tr)
	case !latest.value.Known:
		return tr.T("This server does not have this version of the level, so it keeps no board for it."), false
	}
	return tr.T("Nobody has finished this level on this server. The first finish is the record."), false
}

func ownNote(tr *locale.Translator, board *action.Board) screen.Note {
	switch own := board.Own; own.Place {
	case 0:
		return screen.Note{Text: tr.T("You are not on this board yet. Choose a rider to ride against."), Colour: theme.Text}
	case 1:
		return screen.Note{Text: tr.T("You hold this server's record."), Colour: theme.Gold}
	default:
		text := tr.T("You are number %d of %d, %s behind %s.", own.Place, board.Total, gap(tr, own, board.Above), board.Above.Name)
		return screen.Note{Text: text, Colour: theme.Text}
	}
}

// PauseRows returns what leads from a ride's pause menu to its level's board.
func (m *Menus) PauseRows(on level.Ref) []screen.Row {
	if !m.Available() {
		return nil
	}
	row := screen.Value{ID: "board", Label: m.Window.T("This server's board"), Do: func() { m.OpenBoard(on) }}
	switch board := m.board(boardKey{level: on, player: m.Seats.FirstPlayer().ID}).value; {
	case board == nil:
	case board.Own.Place > 0:
		row.Value = m.Window.T("Number %d of %d", board.Own.Place, board.Total)
	case len(board.Entries) > 0:
		row.Value = m.Window.T("%s leads with %s", board.Entries[0].Name, table.Clock(board.Entries[0].Ticks).Text)
	default:
		row.Value = m.Window.T("No times yet")
	}
	return []screen.Row{row}
}

// OverviewRows returns what the game's screen has of the boards.
func (m *Menus) OverviewRows() []screen.Row {
	if !m.Available() {
		return nil
	}
	rows := []screen.Row{screen.Buttons{
		{ID: "boards", Label: m.Window.T("Boards"), Icon: paint.IconMedal, Do: m.OpenRanking},
		{ID: "server-levels", Label: m.Window.T("Server's levels"), Icon: paint.IconList, Do: m.OpenLevels},
	}}
	if listing := m.serverLevels().value; listing != nil && listing.Week.Level.ID != "" {
		week := listing.Week
		rows = append(rows, screen.Value{
			ID: "week", Label: m.Window.T("Level of the week"), Value: m.title(&week), Do: func() { m.OpenBoard(week.Level) },
		})
	}
	return rows
}

// BrowserButtons returns what leads from the level browser to the server's own levels.
func (m *Menus) BrowserButtons() []screen.Button {
	if !m.Available() {
		return nil
	}
	return []screen.Button{{ID: "server-levels", Label: m.Window.T("Server's levels"), Icon: paint.IconSignal, Do: m.OpenLevels}}
}

func placeCell(place int) screen.Cell {
	cell := screen.Cell{Text: strconv.Itoa(place), Strong: true}
	if medals := [...]theme.Medal{theme.GoldMedal, theme.SilverMedal, theme.BronzeMedal}; 1 <= place && place <= len(medals) {
		cell.Medal = medals[place-1]
	}
	return cell
}

func nameCell(name string, own bool) screen.Cell {
	if own {
		return screen.Cell{Text: name, Strong: true, Colour: theme.Accent}
	}
	return screen.Cell{Text: name, Strong: true}
}

func timeCell(ticks int) screen.Cell { return screen.Cell{Text: table.Clock(ticks).Text, Strong: true} }

func liveCell(tr *locale.Translator, live bool) screen.Cell {
	if !live {
		return screen.Cell{}
	}
	return screen.Cell{Text: tr.T("Live"), Colour: theme.Good}
}
