package referee

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"berm/netcode/action"
	"berm/netcode/race/venue"
)

// rota chooses the levels.
type rota struct {
	levels venue.Levels
	random *rand.Rand
	plan   action.RacePlan
	picked bool // by a host

	queue []venue.Listing // the next first; nil until it is needed
}

func (r *rota) setPlan(plan action.RacePlan, picked bool) {
	r.plan, r.picked, r.queue = plan, picked, nil
}

// endCup starts a host's levels from the top, and shuffles if any level goes.
func (r *rota) endCup() {
	if r.picked || len(r.plan.Levels) == 0 {
		r.queue = nil
	}
}

// summary returns the plan as clients are told it.
func (r *rota) summary() action.RacePlan {
	plan := r.plan
	plan.Levels = plan.Levels[:min(len(plan.Levels), action.MaxRounds)]
	plan.Rounds = cmp.Or(plan.Rounds, len(plan.Levels), DefaultRounds)
	return plan
}

func (r *rota) fill() {
	all := r.levels.List()
	r.queue = make([]venue.Listing, 0, len(r.plan.Levels))
	if len(r.plan.Levels) == 0 {
		r.queue = append(r.queue, all...)
		r.random.Shuffle(len(r.queue), func(i, j int) { r.queue[i], r.queue[j] = r.queue[j], r.queue[i] })
	}
	for _, id := range r.plan.Levels {
		r.queue = append(r.queue, venue.Listing{ID: id, Stock: slices.Contains(all, venue.Listing{ID: id, Stock: true})})
	}
}

// next returns the next few levels that suit the members. X-Moto's need comes
// first, since Berm can fetch a level, which it always does for one that was named.
func (r *rota) next(members []*member) []venue.Listing {
	if r.queue == nil {
		r.fill()
	}
	stock := slices.ContainsFunc(members, func(m *member) bool { return !m.away && !m.predicts }) &&
		slices.ContainsFunc(r.queue, func(l venue.Listing) bool { return l.Stock })
	rideable := func(l venue.Listing) bool { return l.Stock || !stock }
	if len(r.plan.Levels) > 0 {
		return r.first(rideable)
	}
	if levels := r.first(func(l venue.Listing) bool { return rideable(l) && allHave(members, l.ID) }); levels != nil {
		return levels
	}
	return r.first(rideable)
}

func (r *rota) first(suits func(venue.Listing) bool) []venue.Listing {
	var levels []venue.Listing
	for _, l := range r.queue {
		if len(levels) < action.MaxCandidates && !slices.Contains(levels, l) && suits(l) {
			levels = append(levels, l)
		}
	}
	return levels
}

func allHave(members []*member, id string) bool {
	key := venue.Key(id)
	return !slices.ContainsFunc(members, func(m *member) bool {
		_, has := slices.BinarySearch(m.levels, key)
		return !m.away && m.levels != nil && !has
	})
}

// ridden sends a level to the back of the queue.
func (r *rota) ridden(l venue.Listing) {
	i := slices.Index(r.queue, l)
	r.queue = append(slices.Delete(r.queue, i, i+1), l)
}

// drop forgets a level that cannot be ridden.
func (r *rota) drop(l venue.Listing) {
	r.queue = slices.DeleteFunc(r.queue, func(other venue.Listing) bool { return other == l })
}

// ballot counts the votes for the levels that may be next.
func (r *Referee) ballot(levels []venue.Listing) []action.Candidate {
	var candidates []action.Candidate
	for _, l := range levels {
		candidates = append(candidates, action.Candidate{Level: l.ID, Votes: len(r.ids(func(m *member) bool { return m.vote == l.ID }))})
	}
	return candidates
}

// choose returns the next level: the one with the most votes, or else the first in line.
func (r *Referee) choose() (venue.Listing, bool) {
	levels := r.rota.next(r.members)
	if len(levels) == 0 {
		return venue.Listing{}, false
	}
	best, ballot := 0, r.ballot(levels)
	for i := range ballot {
		if r.rota.plan.Vote && ballot[i].Votes > ballot[best].Votes {
			best = i
		}
	}
	return levels[best], true
}
