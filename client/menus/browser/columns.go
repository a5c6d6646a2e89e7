package browser

import (
	"strings"
	"time"

	"berm/assets/xmoto/lists"
	"berm/client/menus/table"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

func (f *finder) columns() []table.Column[row] {
	return []table.Column[row]{{
		Column: screen.Column{ID: "name", Title: f.tr.T("Level"), Width: 180, Grow: 3},
		Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.Title(), Strong: true} },
		Number: func(r *row) float64 { return float64(r.Place + 1) },
	}, {
		Column: screen.Column{ID: "author", Title: f.tr.T("Author"), Width: 96, Grow: 1, Spare: 3},
		Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.Author} },
		Text:   func(r *row) string { return r.SortAuthor },
	}, {
		Column: screen.Column{ID: "pack", Title: f.tr.T("Pack"), Width: 150, Grow: 1, Spare: 6},
		Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.PackName} },
		Text:   func(r *row) string { return r.SortPack },
	}, {
		Column: screen.Column{ID: "quality", Title: f.tr.T("Quality"), Width: 78, Spare: 1}, Descending: true,
		Cell:   qualityCell,
		Number: func(r *row) float64 { return r.Listing.Quality },
	}, {
		Column: screen.Column{ID: "difficulty", Title: f.tr.T("Difficulty"), Width: 80, Spare: 1},
		Cell:   difficultyCell,
		Number: func(r *row) float64 { return r.Listing.Difficulty },
	}, {
		Column: screen.Column{ID: "length", Title: f.tr.T("Length"), Width: 68, Align: paint.End, Spare: 4},
		Cell:   f.lengthCell,
		Number: func(r *row) float64 { return float64(f.metres(r.Level)) },
	}, {
		Column: screen.Column{ID: "played", Title: f.tr.T("Played"), Width: 94, Align: paint.End, Spare: 5}, Descending: true,
		Cell:   func(r *row) screen.Cell { return table.Day(f.tr, r.Stats.Last) },
		Number: func(r *row) float64 { return table.Moment(r.Stats.Last) },
	}, {
		Column: screen.Column{ID: "tries", Title: f.tr.T("Tries"), Width: 76, Align: paint.End, Spare: 8}, Descending: true,
		Cell:   func(r *row) screen.Cell { return table.Count(r.Stats.Tries) },
		Number: func(r *row) float64 { return float64(r.Stats.Tries) },
	}, {
		Column: screen.Column{ID: "holder", Title: f.tr.T("Record by"), Width: 96, Grow: 1, Spare: 7},
		Cell:   func(r *row) screen.Cell { return screen.Cell{Text: r.Targets.Record.Player} },
		Text:   func(r *row) string { return strings.ToLower(r.Targets.Record.Player) },
	}, {
		Column: screen.Column{ID: "record-date", Title: f.tr.T("Record set"), Width: 94, Align: paint.End, Spare: 9}, Descending: true,
		Cell:   func(r *row) screen.Cell { return table.Day(f.tr, recordDay(r.Targets.Record)) },
		Number: func(r *row) float64 { return table.Moment(recordDay(r.Targets.Record)) },
	}, {
		Column: screen.Column{ID: "record", Title: f.tr.T("Record"), Width: 74, Align: paint.End, Spare: 2},
		Cell:   func(r *row) screen.Cell { return table.Clock(r.Targets.Record.Ticks) },
		Number: func(r *row) float64 { return float64(r.Targets.Record.Ticks) },
	}, {
		Column: screen.Column{ID: "best", Title: f.tr.T("Your best"), Width: 102, Align: paint.End},
		Cell:   func(r *row) screen.Cell { return table.Best(r.Best) },
		Number: func(r *row) float64 { return float64(r.Best.Ticks) },
	}}
}

func qualityCell(r *row) screen.Cell {
	return screen.Cell{Rating: r.Listing.Quality, Colour: theme.Gold}
}

func difficultyCell(r *row) screen.Cell {
	return screen.Cell{Rating: r.Listing.Difficulty, Colour: theme.Bad}
}

func (f *finder) lengthCell(r *row) screen.Cell {
	if metres := f.metres(r.Level); metres > 0 {
		return screen.Cell{Text: screen.Distance(f.tr, float64(metres))}
	}
	return screen.Cell{}
}

// recordDay returns the day on which a record was set, or the zero time if the lists do not say.
func recordDay(record lists.Record) time.Time {
	date, _, _ := strings.Cut(string(record.Date), " ")
	day, _ := time.ParseInLocation(time.DateOnly, date, time.Local)
	return day
}
