package referee

import (
	"slices"

	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// takeVote notes the choice of the player in one of a client's seats.
func (r *Referee) takeVote(c *client, vote *action.RaceVote) {
	if int(vote.Seat) >= len(c.seats) {
		return
	}
	if len(r.votes) >= 2*action.MaxEntrants {
		r.votes = r.validVotes()
	}
	r.votes[c.player(c.seats[vote.Seat])] = vote.Level
}

// validVotes returns the votes of the players who are in a seat now.
func (r *Referee) validVotes() map[player]string {
	valid := map[player]string{}
	for _, c := range r.present {
		for _, seat := range c.seats {
			if level, voted := r.votes[c.player(seat)]; voted {
				valid[c.player(seat)] = level
			}
		}
	}
	return valid
}

// ballot counts the votes for the levels that may be next.
func (r *Referee) ballot(levels []race.Listing) []action.Candidate {
	votes := map[string]int{}
	for _, level := range r.validVotes() {
		votes[level]++
	}
	var candidates []action.Candidate
	for _, l := range levels {
		candidates = append(candidates, action.Candidate{Level: l.ID, Votes: votes[l.ID]})
	}
	return candidates
}

// showVotes notes in a state which of its candidates each entrant backs.
func (r *Referee) showVotes(s *action.RaceState) {
	for i := range s.Entrants {
		e := &s.Entrants[i]
		if c := r.present[e.Rider.Client]; c != nil && len(s.Candidates) > 0 {
			level := r.votes[c.player(e.Seat)]
			e.Vote = 1 + slices.IndexFunc(s.Candidates, func(candidate action.Candidate) bool { return candidate.Level == level })
		}
	}
}

// choose returns the next level: the one with the most votes, or else the first in line.
func (r *Referee) choose() (race.Listing, bool) {
	levels := r.rotation.next(r.clients)
	if len(levels) == 0 {
		return race.Listing{}, false
	}
	best, ballot := 0, r.ballot(levels)
	for i := range ballot {
		if ballot[i].Votes > ballot[best].Votes {
			best = i
		}
	}
	return levels[best], true
}
