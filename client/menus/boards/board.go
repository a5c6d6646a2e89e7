package boards

import (
	"cmp"
	"strings"
	"time"

	"berm/assets/library"
	"berm/client/menus/table"
	"berm/client/window"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// boardPage is the screen of one level's board.
type boardPage struct {
	view[action.Entry]
	level level.Ref
	own   action.Entry
	best  int // the record's time, once it has been seen
}

// OpenBoard opens the board of a level, which need not be installed.
func (m *Menus) OpenBoard(on level.Ref) {
	p := &boardPage{level: on}
	p.menus = m
	p.table.Columns = p.columns()
	m.changes++
	m.Window.Push(&window.Screen{Name: "board", Draw: p.draw})
}

func (p *boardPage) columns() []table.Column[action.Entry] {
	place := func(e *action.Entry) float64 { return float64(e.Place) }
	return []table.Column[action.Entry]{{
		Column: screen.Column{ID: "place", Title: p.menus.Window.T("Place"), Width: 76, Align: paint.End}, Number: place,
		Cell: func(e *action.Entry) screen.Cell { return placeCell(e.Place) },
	}, {
		Column: screen.Column{ID: "name", Title: p.menus.Window.T("Rider"), Width: 150, Grow: 2},
		Cell:   func(e *action.Entry) screen.Cell { return nameCell(e.Name, *e == p.own) },
		Text:   func(e *action.Entry) string { return strings.ToLower(e.Name) },
	}, {
		Column: screen.Column{ID: "live", Title: p.menus.Window.T("In a race"), Width: 76},
		Cell:   func(e *action.Entry) screen.Cell { return liveCell(p.menus.Window.Translator, e.Live) },
		Text:   func(e *action.Entry) string { return liveCell(p.menus.Window.Translator, e.Live).Text },
	}, {
		Column: screen.Column{ID: "time", Title: p.menus.Window.T("Time"), Width: 90, Grow: 0.3, Align: paint.End}, Number: place,
		Cell: func(e *action.Entry) screen.Cell { return timeCell(e.Ticks) },
	}, {
		Column: screen.Column{ID: "behind", Title: p.menus.Window.T("Behind"), Width: 80, Grow: 0.3, Align: paint.End}, Number: place,
		Cell: func(e *action.Entry) screen.Cell {
			if e.Place == 1 {
				return screen.Cell{}
			}
			return screen.Cell{Text: theme.Difference(world.Duration(e.Ticks - p.best))}
		},
	}, {
		Column: screen.Column{ID: "date", Title: p.menus.Window.T("Date"), Width: 104, Grow: 0.4, Align: paint.End}, Descending: true,
		Cell:   func(e *action.Entry) screen.Cell { return table.Day(p.menus.Window.Translator, time.Unix(e.Date, 0)) },
		Number: func(e *action.Entry) float64 { return float64(e.Date) },
	}}
}

func (p *boardPage) draw(c *widget.Context) {
	m := p.menus
	player, choice := p.player()
	top := m.board(boardKey{level: p.level, player: player.ID}).value
	latest := m.board(boardKey{level: p.level, player: player.ID, skip: p.skip})
	page := screen.Leaderboard{
		Title: m.levelName(p.level), Player: choice, Back: m.Window.Pop,
		Buttons: screen.Buttons{{ID: "ride", Label: c.T("Ride"), Icon: paint.IconPlay, Do: func() {
			m.WithLevel(p.level, func(loaded *library.Loaded) { m.Ride(loaded, nil) })
		}}},
	}
	if top != nil && len(top.Entries) > 0 {
		p.own, p.best = top.Own, top.Entries[0].Ticks
		page.Highlights = highlights(c.Translator, top)
		page.Footnote = c.T("Choose a rider to ride against, or to watch. Live: the server rode the run as it happened, in a race.")
		rival := cmp.Or(top.Above, top.Entries[0])
		page.Buttons = append(page.Buttons, screen.Button{
			ID: "chase", Label: c.T("Ride against %s", rival.Name), Icon: paint.IconFlag, Do: func() { m.withRun(p.level, rival, m.Ride) },
		})
		page.Buttons = append(page.Buttons, p.pageButtons(top.Total)...)
	}
	if latest.value != nil {
		p.show(latest.value.Entries)
	}
	rows := p.table.Rows
	page.Table, page.Pick = p.table.Screen(screen.LeaderboardID), func(i int) { m.openEntry(p.level, *rows[i]) }
	page.Empty, page.Loading = whyNoEntries(c.Translator, latest)
	page.Draw(c)
}

// highlights returns the record, the rider just above the player, and the player's place.
func highlights(tr *locale.Translator, board *action.Board) []screen.Highlight {
	record, own := board.Entries[0], board.Own
	clock := func(e action.Entry) string { return table.Clock(e.Ticks).Text }
	tiles := []screen.Highlight{{Name: tr.T("Record"), Value: clock(record), Remark: record.Name, Icon: paint.IconMedal, Colour: theme.Gold}}
	if board.Above.Place > 0 {
		tiles = append(tiles, screen.Highlight{
			Name: tr.T("Just above you"), Value: clock(board.Above),
			Remark: tr.T("rider, and their lead|%s, by %s", board.Above.Name, gap(tr, own, board.Above)),
			Icon:   paint.IconFlag, Colour: theme.Note,
		})
	}
	remark := clock(own)
	if own.Place == 0 {
		remark = tr.T("Finish the level to get one")
	}
	return append(tiles, placeHighlight(tr, own.Place, board.Total, remark))
}

func placeHighlight(tr *locale.Translator, place, total int, remark string) screen.Highlight {
	tile := screen.Highlight{Name: tr.T("Your place"), Value: tr.T("None yet"), Remark: remark, Icon: paint.IconPeople, Colour: theme.Accent}
	if place > 0 {
		tile.Value = tr.T("%d of %d", place, total)
	}
	return tile
}
