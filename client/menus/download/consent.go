package download

import (
	"berm/config"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// SetConsent turns the use of the site off, or asks whether to turn it on.
func (s *Site) SetConsent(on bool) {
	if on {
		s.withConsent(func() {})
		return
	}
	s.Stop()
	s.Prefs.Change(func(g *config.Game) { g.Levels.UseSite = false })
}

// withConsent does something once the player has agreed to use the site. The focus starts on not agreeing.
func (s *Site) withConsent(do func()) {
	if s.Prefs.Levels.UseSite {
		do()
		return
	}
	agree := s.Window.Closing(func() {
		s.Prefs.Change(func(g *config.Game) { g.Levels.UseSite = true })
		do()
	})
	text := s.Window.T("X-Moto's players have made thousands of levels. Berm can download them from %s, "+
		"with their pictures, the world records and the records' replays.", s.Prefs.Levels.Site)
	s.Window.Dialog("site-consent", func() screen.Dialog {
		return screen.Dialog{Title: s.Window.T("Use X-Moto's site?"), Width: 560, Rows: []screen.Row{
			screen.Note{Text: text, Colour: theme.Text},
			screen.Note{Text: s.Window.T("The site sees your address and which files you ask for. " +
				"Berm sends it nothing else: no name and no times. " +
				"It then looks for new records at each start. You can turn this off under Settings, Levels.")},
			screen.Buttons{
				{ID: "cancel", Label: s.Window.T("Not now"), Do: s.Window.Pop},
				{ID: "agree", Label: s.Window.T("Use the site"), Icon: paint.IconCheck, Do: agree},
			},
		}}
	})
}
