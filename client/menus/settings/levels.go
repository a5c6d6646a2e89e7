package settings

import (
	"cmp"
	"strconv"

	"berm/client/window"
	"berm/config"
	"berm/ui/paint"
	"berm/ui/screen"
)

// XMoto is where the buttons of the Levels tab lead.
type XMoto struct {
	Import, Download func()
	SetConsent       func(on bool) // to using the site
}

func (s *page) levelSources() [][]screen.Row {
	return [][]screen.Row{s.folders(), s.site()}
}

func (s *page) folders() []screen.Row {
	present := s.levels.Collection()
	system := window.Question{
		Title: s.window.T("X-Moto's folder"), Help: s.window.T("The one that holds xmoto.bin. Leave it empty to look in the usual places."),
	}
	user := window.Question{
		Title: s.window.T("X-Moto's user folder"), Help: s.window.T("The one that holds xm.db. Leave it empty to look in the usual places."),
	}
	own := window.Question{Title: s.window.T("Your own levels"), Help: s.window.T("A folder of .lvl files. Leave it empty for Berm's own.")}
	return []screen.Row{
		screen.Heading(s.window.T("On this machine")),
		screen.Button{ID: "import", Label: s.window.T("Import X-Moto's players"), Icon: paint.IconPeople, Do: s.xmoto.Import},
		s.text("xmoto-folder", system, cmp.Or(present.Install.System, s.window.T("Not found")),
			func(g *config.Game) *string { return &g.Levels.XMotoFolder }),
		s.text("xmoto-user-folder", user, cmp.Or(present.Install.User, s.window.T("Not found")),
			func(g *config.Game) *string { return &g.Levels.XMotoUserFolder }),
		s.text("own-folder", own, present.Folder, func(g *config.Game) *string { return &g.Levels.OwnFolder }),
		screen.Fact{Name: s.window.T("Levels found"), Value: strconv.Itoa(len(s.levels.Index.Entries))},
		screen.Note{Text: s.window.T("You can also drop a level or a replay on the window. Berm only reads X-Moto's folders.")},
	}
}

func (s *page) site() []screen.Row {
	address := window.Question{
		Title: s.window.T("Address"), Help: s.window.T("Of X-Moto's site, or of a mirror. Leave it empty for the usual one."),
	}
	address.Answer = s.prefs.Levels.Site
	return []screen.Row{
		screen.Heading(s.window.T("X-Moto's site")),
		screen.Button{ID: "download", Label: s.window.T("Get more levels"), Icon: paint.IconPlus, Do: s.xmoto.Download},
		screen.Toggle{ID: "use-site", Label: s.window.T("Use the site"), On: s.prefs.Levels.UseSite, Set: s.xmoto.SetConsent},
		s.typed("site", address, address.Answer, func(g *config.Game, answer string) error {
			g.Levels.Site = cmp.Or(answer, config.DefaultSite)
			return nil
		}),
		screen.Fact{Name: s.window.T("World records known"), Value: strconv.Itoa(len(s.levels.Index.Lists.Records))},
		screen.Note{Text: s.window.T("Berm only downloads from the site. It sends no name and no times.")},
	}
}
