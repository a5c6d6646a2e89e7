package boards

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"berm/client/menus/table"
	"berm/client/window"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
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
	p.menus, p.table.Columns = m, p.columns()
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
			Column: screen.Column{ID: "place", Title: "Place", Width: 76, Align: paint.End},
			Cell:   func(s *action.Standing) screen.Cell { return placeCell(s.Place) },
			Number: func(s *action.Standing) float64 { return float64(s.Place) },
		},
		{
			Column: screen.Column{ID: "name", Title: "Rider", Width: 150, Grow: 2},
			Cell:   func(s *action.Standing) screen.Cell { return nameCell(s.Name, s.Player == p.latest.value.Own.Player) },
			Text:   func(s *action.Standing) string { return strings.ToLower(s.Name) },
		},
		count("points", "Points", true, func(s *action.Standing) int { return s.Points }),
		count("records", "Records", false, func(s *action.Standing) int { return s.Records }),
		count("levels", "Levels", false, func(s *action.Standing) int { return s.Levels }),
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
		Title: "Ranking over all levels", Player: choice, Back: m.Window.Pop, Buttons: m.bestRunsButton(player),
		Footnote: "Each place on a level's board earns points. A level's own board is on its page, and in its pause menu.",
	}
	page.Empty, page.Loading = p.latest.whyEmpty()
	if ranking := p.latest.value; ranking != nil {
		p.show(ranking.Standings)
		page.Highlights, page.Buttons = rankingHighlights(ranking), append(page.Buttons, p.pageButtons(ranking.Total)...)
		page.Empty, page.Loading = "Nobody has finished a level on this server yet.", false
	}
	page.Table = p.table.Screen(screen.LeaderboardID)
	page.Draw(c)
}

func rankingHighlights(ranking *action.Ranking) []screen.Highlight {
	own := ranking.Own
	remark := fmt.Sprintf("Points: %d", own.Points)
	if own.Place == 0 {
		remark = "Finish any level to get one"
	}
	tiles := []screen.Highlight{placeHighlight(own.Place, ranking.Total, remark)}
	if at := slices.IndexFunc(ranking.Standings, func(s action.Standing) bool { return s.Player == own.Player }); at > 0 {
		above := ranking.Standings[at-1]
		tiles = append(tiles, screen.Highlight{
			Name: "Just above you", Value: above.Name, Remark: fmt.Sprintf("Points ahead: %d", above.Points-own.Points),
			Icon: paint.IconFlag, Colour: theme.Note,
		})
	}
	return append(tiles, screen.Highlight{
		Name: "Your records", Value: strconv.Itoa(own.Records), Remark: fmt.Sprintf("Levels finished here: %d", own.Levels),
		Icon: paint.IconMedal, Colour: theme.Gold,
	})
}
