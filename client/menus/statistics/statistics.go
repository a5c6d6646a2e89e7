// Package statistics is the screen that shows how much each player has ridden.
package statistics

import (
	"slices"
	"strconv"
	"strings"

	"berm/client/levels"
	"berm/client/menus/table"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/seats"
	"berm/client/window"
	"berm/game/world"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// Menu is the screen. Fill in its exported fields, and call Open.
type Menu struct {
	Window  *window.Window
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	// Pick, if set, is given the id of a level that is pressed.
	Pick func(id string)

	players []records.Profile
	chosen  int
	counted progress.Edition
	totals  []screen.Fact
	medals  []screen.MedalCount
	table   table.Table[row]
}

// row is a level that the player has ridden, which need not be installed.
type row struct {
	id, name, sortName string
	stats              records.Stats
	best               progress.Best
}

// Open opens the screen on a player.
func (m *Menu) Open(player records.Profile) {
	m.players = m.Seats.Profiles.All()
	m.chosen = slices.IndexFunc(m.players, func(p records.Profile) bool { return p.ID == player.ID })
	if m.chosen < 0 { // a guest
		m.players, m.chosen = append([]records.Profile{player}, m.players...), 0
	}
	m.table.Columns, m.table.Sort = columns(m.Window.Translator), screen.Sort{Column: "ridden", Descending: true}
	m.Window.Push(&window.Screen{Name: "statistics", Draw: m.draw})
}

func columns(tr *locale.Translator) []table.Column[row] {
	count := func(id widget.ID, title string, of func(records.Stats) int) table.Column[row] {
		return table.Column[row]{
			Column: screen.Column{ID: id, Title: title, Width: 76, Grow: 0.2, Align: paint.End}, Descending: true,
			Cell:   func(r *row) screen.Cell { return table.Count(of(r.stats)) },
			Number: func(r *row) float64 { return float64(of(r.stats)) },
		}
	}
	return []table.Column[row]{
		{
			Column: screen.Column{ID: "name", Title: tr.T("Level"), Width: 150, Grow: 2},
			Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.name, Strong: true} },
			Text:   func(r *row) string { return r.sortName },
		},
		{
			Column: screen.Column{ID: "best", Title: tr.T("Best"), Width: 102, Align: paint.End},
			Cell:   func(r *row) screen.Cell { return table.Best(r.best) },
			Number: func(r *row) float64 { return float64(r.best.Ticks) },
		},
		count("tries", tr.T("Tries"), func(s records.Stats) int { return s.Tries }),
		count("finishes", tr.T("Finishes"), func(s records.Stats) int { return s.Finishes }),
		count("crashes", tr.T("Crashes"), func(s records.Stats) int { return s.Crashes }),
		count("restarts", tr.T("Restarts"), func(s records.Stats) int { return s.Restarts }),
		{
			Column: screen.Column{ID: "ridden", Title: tr.T("Time ridden"), Width: 110, Grow: 0.2, Align: paint.End}, Descending: true,
			Cell:   func(r *row) screen.Cell { return screen.Cell{Text: tr.Span(world.Duration(r.stats.Ticks))} },
			Number: func(r *row) float64 { return float64(r.stats.Ticks) },
		},
		{
			Column: screen.Column{ID: "played", Title: tr.T("Last played"), Width: 104, Grow: 0.2, Align: paint.End}, Descending: true,
			Cell:   func(r *row) screen.Cell { return table.Day(tr, r.stats.Last) },
			Number: func(r *row) float64 { return table.Moment(r.stats.Last) },
		},
	}
}

func (m *Menu) count(player records.Profile) {
	career, index := m.Records.Career(player, nil), m.Levels.Index
	played, total := career.History.AllStats()
	for _, id := range career.Book.Levels() { // a time may be older than the statistics
		played[id] = career.History.Stats(id)
	}
	var earned [records.Platinum + 1]int
	rows, finished := make([]*row, 0, len(played)), 0
	for id, stats := range played {
		r := &row{id: id, name: index.Name(id), stats: stats}
		r.sortName = strings.ToLower(r.name) + "\n" + id
		if l := index.Level(id); l != nil {
			r.best = career.Standing(l).Best
		}
		if r.best.Finished() {
			finished++
			earned[r.best.Medal]++
		}
		rows = append(rows, r)
	}
	slices.SortFunc(rows, func(a, b *row) int { return strings.Compare(a.sortName, b.sortName) })
	m.table.Show(rows)
	m.totals = []screen.Fact{
		{Name: m.Window.T("Levels finished"), Value: m.Window.T("%d of %d", finished, len(index.Levels))},
		{Name: m.Window.T("Time ridden"), Value: m.Window.Span(world.Duration(total.Ticks))},
		{Name: m.Window.T("Tries"), Value: strconv.Itoa(total.Tries)}, {Name: m.Window.T("Finishes"), Value: strconv.Itoa(total.Finishes)},
		{Name: m.Window.T("Crashes"), Value: strconv.Itoa(total.Crashes)}, {Name: m.Window.T("Restarts"), Value: strconv.Itoa(total.Restarts)},
	}
	m.Window.Log.Debug("statistics", "player", player.Name, "finished", finished, "tries", total.Tries)
	m.medals = nil
	for medal := records.Bronze; medal <= records.Platinum; medal++ {
		if medal < records.Platinum || earned[medal] > 0 {
			m.medals = append(m.medals, screen.MedalCount{Medal: progress.Medal(medal), Count: earned[medal]})
		}
	}
}

func (m *Menu) choose(player int) { m.chosen, m.table.List = player, widget.List{} }

func (m *Menu) draw(c *widget.Context) {
	player := m.players[m.chosen]
	if edition := m.Records.Edition(player); edition != m.counted {
		m.counted = edition
		m.count(player)
	}
	page := screen.Statistics{
		Player: screen.Choice{ID: "player", Label: c.T("Player"), Chosen: m.chosen, Set: m.choose},
		Totals: m.totals, Medals: m.medals, Table: m.table.Screen("played-levels"), Back: m.Window.Pop,
		Empty: c.T("%s has not ridden yet.", player.Name),
	}
	for _, p := range m.players {
		page.Player.Options = append(page.Player.Options, p.Name)
	}
	if rows := m.table.Rows; m.Pick != nil {
		page.Pick = func(i int) { m.Pick(rows[i].id) }
	}
	page.Draw(c)
}
