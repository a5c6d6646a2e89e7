package importing

import (
	"fmt"

	"berm/client/explain"
	"berm/client/records"
	"berm/client/records/importer"
	"berm/game/plain"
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
		Text: "Berm can take over X-Moto's players, with their best times, ghosts, statistics, favourites and keys.", Colour: theme.Text,
	}}
	for _, p := range source.Profiles[:min(len(source.Profiles), playersShown)] {
		rows = append(rows, screen.Fact{Name: plain.Label(p.Name, 24), Value: levelsFinished(len(p.Finishes))})
	}
	rows = append(rows, morePlayers(len(source.Profiles))...)
	rows = append(rows,
		screen.Note{Text: "Nothing in X-Moto changes, and its passwords are not read. You can import again under Settings, Levels."},
		screen.Buttons{
			{ID: "import", Label: "Import", Icon: paint.IconCheck, Do: w.Closing(func() { m.run(source, imported) })},
			{ID: "cancel", Label: "No thanks", Do: w.Closing(declined)},
		})
	w.Dialog("import", func() screen.Dialog {
		return screen.Dialog{Title: "Bring your times from X-Moto?", Width: 560, Rows: rows, Cancel: w.Closing(declined)}
	})
}

func levelsFinished(count int) string {
	switch count {
	case 0:
		return "No times"
	case 1:
		return "1 level finished"
	}
	return fmt.Sprintf("%d levels finished", count)
}

func morePlayers(count int) []screen.Row {
	if count <= playersShown {
		return nil
	}
	return []screen.Row{screen.Fact{Name: "More players", Value: fmt.Sprint(count - playersShown)}}
}

func (m *Menu) tellResults(players []records.Profile, results []importer.Result, changes importer.Changes, then func()) {
	var sum importer.Result
	var names []string
	for i, r := range results {
		names = append(names, players[i].Name)
		sum.Improved, sum.Ghosts, sum.Tries = sum.Improved+r.Improved, sum.Ghosts+r.Ghosts, sum.Tries+r.Tries
		sum.Favourites, sum.Blacklisted = sum.Favourites+r.Favourites, sum.Blacklisted+r.Blacklisted
	}
	shown := plain.List(names)
	if len(names) > 2 {
		shown = fmt.Sprint(len(names))
	}
	count := func(name string, n int) screen.Row { return screen.Fact{Name: name, Value: fmt.Sprint(n)} }
	m.tell("imported", "Your times are here", then,
		screen.Fact{Name: "Players", Value: shown},
		count("New best times", sum.Improved), count("Ghosts", sum.Ghosts), count("Tries in the statistics", sum.Tries),
		count("Favourites", sum.Favourites), count("Blacklisted levels", sum.Blacklisted), count("Keys changed to match", changes.Keys()),
		screen.Note{Text: fmt.Sprintf("%s has the first seat. To change who rides, choose a seat.", m.Seats.FirstPlayer().Name)})
}

func (m *Menu) tellFailure(err error, then func()) {
	m.Window.Log.Debug("import failed", "error", err)
	m.tell("import-failed", "X-Moto's players were not imported", then,
		screen.Note{Text: explain.Error(err), Colour: theme.Text}, screen.Note{Text: "You can try again under Settings, Levels."})
}

// tell shows some rows, and calls then when the player has read them.
func (m *Menu) tell(name, title string, then func(), rows ...screen.Row) {
	done := m.Window.Closing(then)
	rows = append(rows, screen.Buttons{{ID: "ok", Label: "OK", Do: done}})
	m.Window.Dialog(name, func() screen.Dialog { return screen.Dialog{Title: title, Width: 560, Rows: rows, Cancel: done} })
}
