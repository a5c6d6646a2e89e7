package remote

import (
	"berm/client/explain"
	"berm/netcode/protocol/action"
	"berm/ui/theme"
)

// BoardNews is what the server has said of its boards without being asked.
type BoardNews struct {
	Joined   bool              // a connection has begun
	Changed  bool              // a board, or the server's levels, may have changed
	Verdicts []*action.Verdict // on this machine's finishes in races
}

// TakeBoardNews returns the news since the last call.
func (g *Game) TakeBoardNews() BoardNews {
	news := g.boardNews
	g.boardNews = BoardNews{}
	return news
}

func (g *Game) takeNotice(n *action.Notice) {
	colour := theme.Note
	if n.Reason == action.ReasonRecord || n.Reason == action.ReasonLevelAccepted || n.Reason == action.ReasonLevelOfWeek {
		g.boardNews.Changed, colour = true, theme.Gold
	}
	g.Tell(explain.Notice(g.Translator, n), colour)
}
