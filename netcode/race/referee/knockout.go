package referee

import (
	"slices"

	"berm/netcode/protocol/action"
)

// contenders returns the entrants who can still win, those who are away included.
func (r *Referee) contenders() (in []*entrant) {
	for _, e := range r.allEntrants() {
		if !e.out {
			in = append(in, e)
		}
	}
	return in
}

// last returns who would go out if the round ended now: all who do not ride in it, or else
// those in the last place. It is nobody if that would be everybody, and the round is then ridden for nothing.
func (r *Referee) last() []*entrant {
	if r.mode() != action.Knockout {
		return nil
	}
	in := r.contenders()
	last := slices.DeleteFunc(slices.Clone(in), func(e *entrant) bool { return e.bike != nil })
	if len(last) == 0 && len(in) > 0 {
		worst := slices.MaxFunc(in, func(a, b *entrant) int { return ahead(a.bike, b.bike) })
		last = slices.DeleteFunc(slices.Clone(in), func(e *entrant) bool { return ahead(e.bike, worst.bike) != 0 })
	}
	if len(last) == len(in) {
		return nil
	}
	return last
}

// knockOut ends a round of a knockout. A crowd loses more than one, so that the whole takes no more than MaxKnockoutRounds.
func (r *Referee) knockOut() {
	for {
		last := r.last()
		for _, e := range last {
			e.out, e.outIn = true, r.number
		}
		in, roundsLeft := len(r.contenders()), max(MaxKnockoutRounds-r.number, 0)
		if len(last) == 0 || in <= 1<<roundsLeft {
			return
		}
	}
}

// rounds returns how many rounds the race has. For a knockout that is a forecast.
func (r *Referee) rounds() int {
	if r.mode() != action.Knockout {
		return r.rotation.summary().Rounds
	}
	if r.phase == action.Lobby {
		return max(1, min(len(r.Entrants())-1, MaxKnockoutRounds))
	}
	decided := r.number
	if r.phase < action.Results {
		decided--
	}
	return max(r.number, min(decided+len(r.contenders())-1, MaxKnockoutRounds))
}
