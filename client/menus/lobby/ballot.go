package lobby

import (
	"slices"

	"berm/client/input"
	"berm/client/viewport/livery"
	"berm/netcode/protocol/action"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// ballot lets each seat vote, and returns the levels to draw. Main is the id of the screen's main button.
func (l *Lobby) ballot(c *widget.Context, main widget.ID) screen.RaceLevels {
	l.takeVotes(c, main)
	candidates, occupied := l.View.Candidates, l.Game.Occupied()
	ballot := screen.RaceLevels{
		List: &l.cards, Heading: c.T("Lean to vote"), Count: len(candidates), Voters: l.voters(),
		Card: func(i int, preview paint.Rect) screen.LevelCard { return l.card(candidates[i].Level, preview) },
		Vote: func(i int) { l.Game.Racer.Vote(0, candidates[i].Level) },
	}
	for _, seat := range occupied.Indexes[:occupied.Count] {
		voter := l.voter(l.Seats.Livery(seat))
		voter.Keys = l.Seats.Input.LeanLabel(seat)
		ballot.Seats = append(ballot.Seats, voter)
	}
	return ballot
}

// takeVotes moves each seat's vote along the cards as the seat leans. A stick that leans does not also move the focus. The
// arrow keys are a keyboard's only way through the menu, so they vote only from the main button, which has nothing beside it.
func (l *Lobby) takeVotes(c *widget.Context, main widget.ID) {
	const sideways = widget.Left | widget.Right
	in, occupied := c.Input(), l.Game.Occupied()
	if !l.Window.Top().Joinable { // a dialog or the chat is open
		return
	}
	if in.Keys&sideways != 0 && !in.FromPad {
		if l.Window.Top().Focus.ID() != main {
			return
		}
		c.Take(sideways)
	}
	for i, seat := range occupied.Indexes[:occupied.Count] {
		if in.FromPad && l.Seats.Input.Controls(seat).Pull != 0 {
			c.Take(sideways)
		}
		if l.Seats.Input.ControlHit(seat, input.LeanRight) {
			l.moveVote(c, i, 1)
		} else if l.Seats.Input.ControlHit(seat, input.LeanLeft) {
			l.moveVote(c, i, -1)
		}
	}
}

// moveVote moves the vote of the i-th entered seat by one card. A first vote comes in from that side.
func (l *Lobby) moveVote(c *widget.Context, i, step int) {
	count, at := len(l.View.Candidates), l.candidate(l.View.Votes[i])
	if at < 0 && step < 0 {
		at = count
	}
	l.Game.Racer.Vote(i, l.View.Candidates[(at+step+count)%count].Level)
	c.Feedback.Moved = true
}

// candidate returns a level's place on the ballot, or -1.
func (l *Lobby) candidate(id string) int {
	return slices.IndexFunc(l.View.Candidates, func(c action.Candidate) bool { return c.Level == id })
}

// voters returns who backs each candidate. This machine's seats come first, and show without waiting for the server.
func (l *Lobby) voters() [][]screen.Voter {
	voters, occupied := make([][]screen.Voter, len(l.View.Candidates)), l.Game.Occupied()
	for i, seat := range occupied.Indexes[:occupied.Count] {
		if at := l.candidate(l.View.Votes[i]); at >= 0 {
			voters[at] = append(voters[at], l.voter(l.Seats.Livery(seat)))
		}
	}
	for i := range l.View.Entrants {
		if e := &l.View.Entrants[i]; !e.Own && e.Vote > 0 && e.Vote <= len(voters) {
			voters[e.Vote-1] = append(voters[e.Vote-1], l.voter(l.Game.EntrantLivery(e)))
		}
	}
	return voters
}

func (l *Lobby) voter(wears livery.Index) screen.Voter {
	return screen.Voter{Number: wears.Number(), Colour: l.Seats.Palette.Colour(wears)}
}
