package lobby

import (
	"slices"

	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/screen"
	"berm/ui/widget"
)

// SelectOwnResult scrolls the results to the best of this machine's riders.
func (l *Lobby) SelectOwnResult() {
	l.results.Selected = max(slices.IndexFunc(l.View.Entrants, func(e racer.Entrant) bool { return e.Own }), 0)
}

func (l *Lobby) drawResults(c *widget.Context) {
	page := screen.Results{
		Title: l.roundName(), Status: l.status(), List: &l.results, Entrants: l.entrants(),
		Buttons: l.leaveButton(), Back: l.Leave,
		Count: len(l.View.Candidates), Card: l.candidateCard, Vote: l.vote, Ballot: &l.state.Levels,
	}
	if !l.View.Classic {
		page.Buttons = append(l.readyButtons(), page.Buttons...)
	}
	if l.View.Phase == action.Standings {
		page.Title, page.Final = "Final standings", true
	}
	page.Draw(c)
}
