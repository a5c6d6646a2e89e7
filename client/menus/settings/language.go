package settings

import (
	"slices"

	"berm/config"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

func (s *page) languageRow() screen.Value {
	row := screen.Value{ID: "language", Label: s.window.T("Language"), Value: locale.EnglishName, Do: s.openLanguages}
	if catalogue := s.window.Catalogue(); catalogue != nil {
		row.Value = catalogue.Name
	}
	return row
}

// openLanguages lists each language in its own words, so that a player finds theirs whichever the game is in.
func (s *page) openLanguages() {
	w, all := s.window, locale.Languages(s.languages)
	chosen := ""
	if s.prefs.Language != "" {
		chosen = locale.Match(all, s.prefs.Language).Code
	}
	button := func(code, name string) screen.Button {
		b := screen.Button{ID: languageID(code), Label: name}
		b.Do = w.Closing(func() { s.prefs.Change(func(g *config.Game) { g.Language = code }) })
		if code == chosen {
			b.Icon = paint.IconCheck
		}
		return b
	}
	buttons := screen.Buttons{button("", w.T("The system's language"))}
	for _, l := range all {
		buttons = append(buttons, button(l.Code, l.Name()))
	}
	var rows []screen.Row
	for pair := range slices.Chunk(buttons, 2) {
		rows = append(rows, pair)
	}
	rows = append(rows, screen.Note{Text: w.T("A language model has made the translations. No native speaker has read them yet.")})
	dialog := w.Dialog("languages", func() screen.Dialog {
		return screen.Dialog{Title: w.T("Language"), Width: 560, Rows: append(rows, w.CancelButton())}
	})
	dialog.Focus.On(languageID(chosen))
}

func languageID(code string) widget.ID { return widget.ID("language").Part(code) }
