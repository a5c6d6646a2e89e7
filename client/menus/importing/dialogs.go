package importing

import (
	"fmt"

	"berm/client/explain"
	"berm/client/records"
	"berm/client/records/importer"
	"berm/game/plain"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// playersShown is how many of X-Moto's players a dialog names.
const playersShown = 5

// ask shows who is in the database, and imports them if the player agrees.
func (m *Menu) ask(source *importer.Source, imported, declined func()) {
	w := m.Window
	rows := []screen.Row{screen.Note{
		Text: w.T("Berm can take over X-Moto's players, with their best times, ghosts, statistics, favourites and keys."), Colour: theme.Text,
	}}
	for _, p := range source.Profiles[:min(len(source.Profiles), playersShown)] {
		rows = append(rows, screen.Fact{Name: plain.Label(p.Name, 24), Value: levelsFinished(w.Translator, len(p.Finishes))})
	}
	rows = append(rows, morePlayers(w.Translator, len(source.Profiles))...)
	rows = append(rows,
		screen.Note{Text: w.T("Nothing in X-Moto changes, and its passwords are not read. You can import again under Settings, Levels.")},
		screen.Buttons{
			{ID: "import", Label: w.T("Import"), Icon: paint.IconCheck, Do: w.Closing(func() { m.run(source, imported) })},
			{ID: "cancel", Label: w.T("No thanks"), Do: w.Closing(declined)},
		})
	w.Dialog("import", func() screen.Dialog {
		return screen.Dialog{Title: w.T("Bring your times from X-Moto?"), Width: 560, Rows: rows, Cancel: w.Closing(declined)}
	})
}

func levelsFinished(tr *locale.Translator, count int) string {
	if count == 0 {
		return tr.T("No times")
	}
	return tr.N("%d level finished", "%d levels finished", count)
}

func morePlayers(tr *locale.Translator, count int) []screen.Row {
	if count <= playersShown {
		return nil
	}
	return []screen.Row{screen.Fact{Name: tr.T("More players"), Value: fmt.Sprint(count - playersShown)}}
}

func (m *Menu) tellResults(players []records.Profile, results []importer.Result, changes importer.Changes, then func()) {
	var sum importer.Result
	var names []string
	for i, r := range results {
		names = append(names, players[i].Name)
		sum.Improved, sum.Ghosts, sum.Tries = sum.Improved+r.Improved, sum.Ghosts+r.Ghosts, sum.Tries+r.Tries
		sum.Favourites, sum.Blacklisted = sum.Favourites+r.Favourites, sum.Blacklisted+r.Blacklisted
	}
	shown := m.Window.Enumerate(names)
	if len(names) > 2 {
		shown = fmt.Sprint(len(names))
	}
	count := func(name string, n int) screen.Row { return screen.Fact{Name: name, Value: fmt.Sprint(n)} }
	m.tell("imported", m.Window.T("Your times are here"), then,
		screen.Fact{Name: m.Window.T("Players"), Value: shown},
		count(m.Window.T("New best times"), sum.Improved), count(m.Window.T("Ghosts"), sum.Ghosts),
		count(m.Window.T("Tries in the statistics"), sum.Tries),
		count(m.Window.T("Favourites"), sum.Favourites), count(m.Window.T("Blacklisted levels"), sum.Blacklisted),
		count(m.Window.T("Keys changed to match"), changes.Keys()),
		screen.Note{Text: m.Window.T("%s has the first seat. To change who rides, choose a seat.", m.Seats.FirstPlayer().Name)})
}

func (m *Menu) tellFailure(err error, then func()) {
	m.Window.Log.Debug("import failed", "error", err)
	m.tell("import-failed", m.Window.T("X-Moto's players were not imported"), then,
		screen.Note{
			Text: explain.Error(m.Window.Translator, err), Colour: theme.Text,
		}, screen.Note{Text: m.Window.T("You can try again under Settings, Levels.")})
}

// tell shows some rows, and calls then when the player has read them.
func (m *Menu) tell(name, title string, then func(), rows ...screen.Row) {
	done := m.Window.Closing(then)
	rows = append(rows, screen.Buttons{{ID: "ok", Label: m.Window.T("OK"), Do: done}})
	m.Window.Dialog(name, func() screen.Dialog { return screen.Dialog{Title: title, Width: 560, Rows: rows, Cancel: done} })
}
