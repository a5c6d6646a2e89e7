package lobby

import (
	"slices"
	"strconv"
	"strings"

	"berm/ui/screen"
)

// candidateCard returns one of the levels on the ballot, with its votes.
func (l *Lobby) candidateCard(i int) screen.LevelCard {
	candidate := l.View.Candidates[i]
	card := l.levelCard(candidate.Level)
	if candidate.Votes > 0 {
		card.Badge = strconv.Itoa(candidate.Votes)
	}
	if slices.Contains(l.View.Votes[:], candidate.Level) {
		card.Badge = strings.TrimSpace(card.Badge + " yours")
	}
	return card
}

// vote backs a level for everybody at this machine, since they share the lobby's menu.
func (l *Lobby) vote(i int) {
	for seat := range l.Game.Occupied().Count {
		l.Game.Racer.Vote(seat, l.View.Candidates[i].Level)
	}
}
