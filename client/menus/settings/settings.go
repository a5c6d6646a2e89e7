// Package settings is the screen on which the settings are changed.
package settings

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"berm/client/levels"
	"berm/client/menus/players"
	"berm/client/prefs"
	"berm/client/seats"
	"berm/client/window"
	"berm/config"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/widget"
)

type page struct {
	window    *window.Window
	prefs     *prefs.Store
	seats     *seats.Seating
	levels    *levels.Manager
	players   *players.Menu
	xmoto     XMoto
	languages string // the folder of the player's own

	everybody widget.List
	tab       int
	seat      int // whose controls are shown
}

// Open opens the screen.
func Open(
	w *window.Window, settings *prefs.Store, seats *seats.Seating, levels *levels.Manager, menu *players.Menu, xmoto XMoto, dirs config.Dirs,
) {
	s := &page{
		window: w, prefs: settings, seats: seats, levels: levels, players: menu, xmoto: xmoto, languages: dirs.Languages(), seat: seats.First(),
	}
	w.Push(&window.Screen{Name: "settings", Draw: s.draw})
}

func (s *page) draw(c *widget.Context) {
	tabs := []struct {
		name    locale.Text
		columns func() [][]screen.Row
	}{
		{"Players", s.profiles}, {"Controls", s.controls}, {"Keys", s.sharedKeys}, {"Video", s.video},
		{"Sound", s.volumes}, {"Levels", s.levelSources}, {"Network", s.network},
	}
	form, before := screen.Form{Title: c.T("Settings"), Tab: &s.tab, Columns: tabs[s.tab].columns(), Back: s.window.Pop}, s.tab
	for _, tab := range tabs {
		form.Tabs = append(form.Tabs, c.T(tab.name))
	}
	form.Draw(c)
	if s.tab != before {
		s.window.Log.Debug("tab", "name", tabs[s.tab].name)
	}
}

// A field finds one setting among the rest.
type field[T bool | int | string] func(*config.Game) *T

func set[T bool | int | string](s *page, f field[T]) func(T) {
	return func(value T) { s.prefs.Change(func(g *config.Game) { *f(g) = value }) }
}

func (s *page) toggle(id widget.ID, label string, f field[bool]) screen.Toggle {
	return screen.Toggle{ID: id, Label: label, On: *f(&s.prefs.Game), Set: set(s, f)}
}

func (s *page) percent(id widget.ID, label string, least, most int, f field[int]) screen.Percent {
	return screen.Percent{ID: id, Label: label, Value: *f(&s.prefs.Game), Least: least, Most: most, Set: set(s, f)}
}

// text is a row for a setting that is typed. While that is empty, it shows what applies instead.
func (s *page) text(id widget.ID, q window.Question, otherwise string, f field[string]) screen.Value {
	q.Answer = *f(&s.prefs.Game)
	return s.typed(id, q, cmp.Or(q.Answer, otherwise), func(g *config.Game, answer string) error {
		*f(g) = answer
		return nil
	})
}

// typed is a row that asks a question, and stores the answer if the settings are valid with it.
func (s *page) typed(id widget.ID, q window.Question, shown string, store func(g *config.Game, answer string) error) screen.Value {
	own := q.Check
	q.Check = func(answer string) error {
		trial := s.prefs.Game
		if own != nil {
			if err := own(answer); err != nil {
				return err
			}
		}
		return cmp.Or(store(&trial, answer), trial.Validate())
	}
	return screen.Value{ID: id, Label: q.Title, Value: shown, Do: func() {
		s.window.Ask(q, func(answer string) {
			s.prefs.Change(func(g *config.Game) { _ = store(g, answer) }) // it has been checked
		})
	}}
}

func (s *page) profiles() [][]screen.Row {
	return [][]screen.Row{{
		s.players.Everybody(&s.everybody),
		screen.Note{Text: s.window.T("Choose a player to change their name and colours, or to delete them. " +
			"To change who rides, choose a seat in the menus.")},
		s.languageRow(),
	}}
}

func (s *page) video() [][]screen.Row {
	qualities := []config.Quality{config.QualityAuto, config.QualityLow, config.QualityHigh}
	return [][]screen.Row{{
		s.toggle("fullscreen", s.window.T("Full screen"), func(g *config.Game) *bool { return &g.Video.Fullscreen }),
		s.toggle("vsync", s.window.T("Wait for the display (vsync)"), func(g *config.Game) *bool { return &g.Video.VSync }),
		screen.Choice{
			ID: "quality", Label: s.window.T("Quality"), Options: []string{s.window.T("Automatic"), s.window.T("Low"), s.window.T("High")},
			Chosen: slices.Index(qualities, s.prefs.Video.Quality),
			Set:    func(i int) { s.prefs.Change(func(g *config.Game) { g.Video.Quality = qualities[i] }) },
		},
		s.percent("ui-scale", s.window.T("Size of the interface"), config.MinUIScale, config.MaxUIScale,
			func(g *config.Game) *int { return &g.Video.UIScale }),
		s.toggle("minimap", s.window.T("Minimap"), func(g *config.Game) *bool { return &g.Video.Minimap }),
		s.toggle("ghost", s.window.T("Ghost of the best run"), func(g *config.Game) *bool { return &g.Video.Ghost }),
		s.toggle("xmoto-art", s.window.T("X-Moto's art on its levels"), func(g *config.Game) *bool { return &g.Video.XMotoArt }),
	}}
}

func (s *page) volumes() [][]screen.Row {
	return [][]screen.Row{{
		s.percent("master", s.window.T("All sound"), 0, config.MaxVolume, func(g *config.Game) *int { return &g.Sound.Master }),
		s.percent("effects", s.window.T("Effects"), 0, config.MaxVolume, func(g *config.Game) *int { return &g.Sound.Effects }),
		s.percent("engine", s.window.T("Engines"), 0, config.MaxVolume, func(g *config.Game) *int { return &g.Sound.Engine }),
		s.percent("music", s.window.T("Music of X-Moto's levels"), 0, config.MaxVolume, func(g *config.Game) *int { return &g.Sound.Music }),
	}}
}

func (s *page) network() [][]screen.Row {
	name := window.Question{Title: s.window.T("Name of your game"), Help: s.window.T("What others see when you host."), Limit: 40}
	port := window.Question{Title: s.window.T("Port"), Help: s.window.T("X-Moto's is 4130. If it is taken, Berm uses another."), Limit: 5}
	rendezvous := window.Question{
		Title: s.window.T("Rendezvous server"), Help: s.window.T("The address of a berm-server --public, which introduces and relays your guests."),
	}
	stun := window.Question{Title: s.window.T("STUN servers"), Help: s.window.T("Each as HOST:PORT, with commas between them.")}
	port.Answer, stun.Answer = strconv.Itoa(s.prefs.Network.Port), strings.Join(s.prefs.Internet.STUN, ", ")
	return [][]screen.Row{{
		s.text("game-name", name, s.seats.GameName(), func(g *config.Game) *string { return &g.Network.GameName }),
		s.typed("port", port, port.Answer, storePort),
		s.text("rendezvous", rendezvous, s.window.T("server|None"), func(g *config.Game) *string { return &g.Internet.Rendezvous }),
		s.typed("stun", stun, cmp.Or(stun.Answer, s.window.T("server|None")), storeSTUN),
		screen.Note{Text: s.window.T("These apply to the next game that you host or join. " +
			"No server is contacted until you switch internet play on, or join by an invite.")},
	}}
}

func storePort(g *config.Game, answer string) error {
	port, err := strconv.Atoi(answer)
	if err != nil {
		return locale.Errorf("%q is not a number", answer)
	}
	g.Network.Port = port
	return nil
}

func storeSTUN(g *config.Game, answer string) error {
	g.Internet.STUN = strings.Fields(strings.ReplaceAll(answer, ",", " "))
	return nil
}
