package replays

import (
	"strings"

	"berm/client/levels"
	"berm/client/menus/table"
	"berm/client/records"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// group is the tab that a replay is under.
type group int

const (
	finished group = iota
	unfinished
	unreadable
	groupCount
)

// row is a replay in the list.
type row struct {
	records.Entry
	level string // its name
	// These are in lower case.
	sortLevel, sortPlayer, sortName, words string
}

func (r *row) group() group {
	switch {
	case r.Err != nil:
		return unreadable
	case r.Finished:
		return finished
	}
	return unfinished
}

// ticks returns the time of a finished run, or 0.
func (r *row) ticks() int {
	if r.group() != finished {
		return 0
	}
	return r.Time
}

// choice is what decides which replays are listed.
type choice struct {
	group  group
	search string
}

// list works out which replays are listed. It knows nothing of the window.
type list struct {
	all    []row
	chosen choice
	counts [groupCount]int // of those that match the search
	table  table.Table[row]
}

func (l *list) fill(entries []records.Entry, index *levels.Index) {
	l.all = make([]row, len(entries))
	for i, e := range entries {
		r := row{Entry: e, level: index.Name(e.Level), sortPlayer: strings.ToLower(e.Player), sortName: strings.ToLower(e.Name())}
		r.sortLevel = strings.ToLower(r.level)
		r.words = strings.Join([]string{r.sortLevel, r.sortPlayer, r.sortName}, "\n")
		l.all[i] = r
	}
	l.show(l.chosen)
}

func (l *list) show(chosen choice) {
	var rows []*row
	query := levels.ParseQuery(chosen.search)
	l.chosen, l.counts = chosen, [groupCount]int{}
	for i := range l.all {
		r := &l.all[i]
		if !query.Matches(r.words) {
			continue
		}
		l.counts[r.group()]++
		if r.group() == chosen.group {
			rows = append(rows, r)
		}
	}
	l.table.Show(rows)
}

func (m *Menu) columns() []table.Column[row] {
	return []table.Column[row]{{
		Column: screen.Column{ID: "level", Title: m.Window.T("Level"), Width: 150, Grow: 2},
		Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.level, Strong: true} },
		Text:   func(r *row) string { return r.sortLevel },
	}, {
		Column: screen.Column{ID: "player", Title: m.Window.T("Player"), Width: 110, Grow: 0.5},
		Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.Player, Colour: theme.Text} },
		Text:   func(r *row) string { return r.sortPlayer },
	}, {
		Column: screen.Column{ID: "name", Title: m.Window.T("Name"), Width: 200, Grow: 3},
		Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.Name()} },
		Text:   func(r *row) string { return r.sortName },
	}, {
		Column: screen.Column{ID: "time", Title: m.Window.T("Time"), Width: 84, Align: paint.End},
		Cell:   m.timeCell,
		Number: func(r *row) float64 { return float64(r.ticks()) },
	}, {
		Column: screen.Column{ID: "date", Title: m.Window.T("Date"), Width: 144, Align: paint.End}, Descending: true,
		Cell:   m.dateCell,
		Number: func(r *row) float64 { return table.Moment(r.Modified) },
	}}
}

func (m *Menu) timeCell(r *row) screen.Cell {
	cell := table.Clock(r.ticks())
	cell.Strong = true
	if m.onOtherVersion(r) {
		cell.Colour = theme.Warn
	}
	return cell
}

func (m *Menu) dateCell(r *row) screen.Cell {
	if r.Modified.IsZero() {
		return screen.Cell{}
	}
	return screen.Cell{Text: m.Window.DateTime(r.Modified)}
}
