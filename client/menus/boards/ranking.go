package boards

import (
	"slices"
	"strconv"
	"strings"

	"berm/client/menus/table"
	"berm/client/window"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// rankingPage is the screen of the ranking over all levels.
type rankingPage struct {
	view[action.Standing]
	latest answer[*action.Ranking]
	asked  boardKey // whose place, and which page, latest is for
}

// OpenRanking opens the ranking over all levels.
func (m *Menus) OpenRanking() {
	p := &rankingPage{}
	p.menus = m
	p.table.Columns = p.columns()
	m.Window.Push(&window.Screen{Name: "ranking", Draw: p.draw})
}

func (p *rankingPage) columns() []table.Column[action.Standing] {
	count := func(id widget.ID, title string, strong bool, of func(*action.Standing) int) table.Column[action.Standing] {
		return table.Column[action.Standing]{
			Column: screen.Column{ID: id, Title: title, Width: 90, Grow: 0.3, Align: paint.End}, Descending: true,
			Cell:   func(s *action.Standing) screen.Cell { return screen.Cell{Text: strconv.Itoa(of(s)), Strong: strong} },
			Number: func(s *action.Standing) float64 { return float64(of(s)) },
		}
	}
	return []table.Column[action.Standing]{
		{
			Column: screen.Column{ID: "place", Title: p.menus.Window.T("Place"), Width: 76, Align: paint.End},
			Cell:   func(s *action.Standing) screen.Cell { return placeCell(s.Place) },
			Number: func(s *action.Standing) float64 { return float64(s.Place) },
		},
		{
			Column: screen.Column{ID: "name", Title: p.menus.Window.T("Rider"), Width: 150, Grow: 2},
			Cell:   func(s *action.Standing) screen.Cell { return nameCell(s.Name, s.Player == p.latest.value.Own.Player) },
			Text:   func(s *action.Standing) string { return strings.ToLower(s.Name) },
		},
		count("points", p.menus.Window.T("Points"), true, func(s *action.Standing) int { return s.Points }),
		count("records", p.menus.Window.T("Records"), false, func(s *action.Standing) int { return s.Records }),
		count("levels", p.menus.Window.T("Levels"), false, func(s *action.Standing) int { return s.Levels }),
	}
}

func (p *rankingPage) draw(c *widget.Context) {
	m := p.menus
	player, choice := p.player()
	if key := (boardKey{player: player.ID, skip: p.skip}); key != p.asked {
		p.asked, p.latest.asked = key, false
	}
	p.latest.refresh(m, func() *session.Pending[*action.Ranking] {
		return m.Game.Session.Ranking(player.ID, p.skip, action.MaxRows)
	})
	page := screen.Leaderboard{
		Title: c.T("Ranking over all levels"), Player: choice, Back: m.Window.Pop, Buttons: m.bestRunsButton(player),
		Footnote: c.T("Each place on a level's board earns points. A level's own board is on its page, and in its pause menu."),
	}
	page.Empty, page.Loading = p.latest.whyEmpty(c.Translator)
	if ranking := p.latest.value; ranking != nil {
		p.show(ranking.Standings)
		page.Highlights, page.Buttons = rankingHighlights(c.Translator, ranking), append(page.Buttons, p.pageButtons(ranking.Total)...)
		page.Empty, page.Loading = c.T("Nobody has finished a level on this server yet."), false
	}
	page.Table = p.table.Screen(screen.LeaderboardID)
	page.Draw(c)
}

func rankingHighlights(tr *locale.Translator, ranking *action.Ranking) []screen.Highlight {
	own := ranking.Own
	remark := tr.T("Points: %d", own.Points)
	if own.Place == 0 {
		remark = tr.T("Finish any level to get one")
	}
	tiles := []screen.Highlight{placeHighlight(tr, own.Place, ranking.Total, remark)}
	if at := slices.IndexFunc(ranking.Standings, func(s action.Standing) bool { return s.Player == own.Player }); at > 0 {
		above := ranking.Standings[at-1]
		tiles = append(tiles, screen.Highlight{
			Name: tr.T("Just above you"), Value: above.Name, Remark: tr.T("Points ahead: %d", above.Points-own.Points),
			Icon: paint.IconFlag, Colour: theme.Note,
		})
	}
	return append(tiles, screen.Highlight{
		Name: tr.T("Your records"), Value: strconv.Itoa(own.Records), Remark: tr.T("Levels finished here: %d", own.Levels),
		Icon: paint.IconMedal, Colour: theme.Gold,
	})
}
