package boards

import (
	"cmp"
	"slices"
	"strings"

	"berm/client/explain"
	"berm/client/menus/table"
	"berm/client/window"
	"berm/game/level"
	"berm/game/run"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// serverLevels returns the server's own levels, and its level of the week.
func (m *Menus) serverLevels() *answer[*action.Levels] {
	m.listing.refresh(m, m.Game.Session.ServerLevels)
	return &m.listing
}

// title translates the name of a level that is one of Berm's own, as the level of the week may be.
func (m *Menus) title(l *action.ServerLevel) string {
	return cmp.Or(m.Window.Content(locale.LevelContext, l.Name), l.Level.ID)
}

// levelName also knows the server's levels that have not been fetched.
func (m *Menus) levelName(on level.Ref) string {
	if listing := m.listing.value; listing != nil {
		if at := slices.IndexFunc(listing.Levels, func(l action.ServerLevel) bool { return l.Level == on }); at >= 0 {
			return m.title(&listing.Levels[at])
		}
		if listing.Week.Level == on {
			return m.title(&listing.Week)
		}
	}
	return m.Levels.Index.Name(on.ID)
}

// OpenLevels lists the server's own levels. One is fetched when it is ridden.
func (m *Menus) OpenLevels() {
	v := &view[action.ServerLevel]{menus: m}
	v.table.Columns = m.levelColumns()
	m.changes++
	m.Window.Push(&window.Screen{Name: "server-levels", Draw: func(c *widget.Context) {
		latest := m.serverLevels()
		page := screen.Leaderboard{
			Title: c.T("This server's levels"), Back: m.Window.Pop,
			Footnote: c.T("Choose a level to see its board and ride it. Offer one of your own from the editor's menu."),
		}
		page.Empty, page.Loading = latest.whyEmpty(c.Translator)
		if listing := latest.value; listing != nil {
			v.show(listing.Levels)
			page.Empty, page.Loading = c.T("This server has no levels of its own yet."), false
			page.Highlights, page.Buttons = m.week(&listing.Week)
		}
		rows := v.table.Rows
		page.Table, page.Pick = v.table.Screen(screen.LeaderboardID), func(i int) { m.OpenBoard(rows[i].Level) }
		page.Draw(c)
	}})
}

func (m *Menus) week(l *action.ServerLevel) ([]screen.Highlight, screen.Buttons) {
	if l.Level.ID == "" {
		return nil, nil
	}
	tile := screen.Highlight{Name: m.Window.T("Level of the week"), Value: m.title(l), Icon: paint.IconStar, Colour: theme.Gold}
	tile.Remark = m.Window.T("Nobody has finished it yet")
	if l.Record.Ticks > 0 {
		tile.Remark = m.Window.T("%s leads with %s", l.Record.Name, table.Clock(l.Record.Ticks).Text)
	}
	open := screen.Button{
		ID: "week", Label: m.Window.T("Go to the level of the week"), Icon: paint.IconStar, Do: func() { m.OpenBoard(l.Level) },
	}
	return []screen.Highlight{tile}, screen.Buttons{open}
}

func (m *Menus) levelColumns() []table.Column[action.ServerLevel] {
	text := func(column screen.Column, strong bool, of func(*action.ServerLevel) string) table.Column[action.ServerLevel] {
		return table.Column[action.ServerLevel]{
			Column: column,
			Cell:   func(l *action.ServerLevel) screen.Cell { return screen.Cell{Text: of(l), Strong: strong} },
			Text:   func(l *action.ServerLevel) string { return strings.ToLower(of(l)) },
		}
	}
	return []table.Column[action.ServerLevel]{
		text(screen.Column{ID: "name", Title: m.Window.T("Level"), Width: 180, Grow: 2}, true, m.title),
		text(screen.Column{ID: "author", Title: m.Window.T("Author"), Width: 110, Grow: 1},
			false, func(l *action.ServerLevel) string { return l.Author }),
		text(screen.Column{ID: "holder", Title: m.Window.T("Record by"), Width: 110, Grow: 1}, false, func(l *action.ServerLevel) string {
			return l.Record.Name
		}),
		{
			Column: screen.Column{ID: "record", Title: m.Window.T("Record"), Width: 90, Align: paint.End},
			Cell:   func(l *action.ServerLevel) screen.Cell { return timeCell(l.Record.Ticks) },
			Number: func(l *action.ServerLevel) float64 { return float64(l.Record.Ticks) },
		},
		{
			Column: screen.Column{ID: "riders", Title: m.Window.T("Riders"), Width: 80, Align: paint.End}, Descending: true,
			Cell:   func(l *action.ServerLevel) screen.Cell { return table.Count(l.Riders) },
			Number: func(l *action.ServerLevel) float64 { return float64(l.Riders) },
		},
	}
}

// Offer sends the server a level's file and a run that finishes it, for the first player, and tells what comes of that.
func (m *Menus) Offer(file []byte, proof *run.Run) {
	w := m.Window
	waiting := w.Wait(w.T("The server is riding your level"))
	await(w, m.Game.Session.OfferLevel(m.Seats.FirstPlayer().ID, file, proof), func(verdict *action.Verdict, err error) {
		w.Replace(waiting, func() {
			switch {
			case err != nil:
				w.Tell(w.T("The level was not sent"), explain.Error(w.Translator, err))
			case verdict.Ruling.Refused():
				w.Tell(w.T("The server has refused the level"), explain.Ruling(w.Translator, verdict.Ruling))
			default:
				w.Tell(w.T("Your level is with the server"),
					w.T("It has ridden your run to the finish. Everybody gets the level once an admin accepts it."))
			}
		})
	})
}
