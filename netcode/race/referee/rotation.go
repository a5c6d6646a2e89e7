package referee

import (
	"cmp"
	"log/slog"
	"math/rand/v2"
	"slices"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// rotation chooses the levels.
type rotation struct {
	levels race.Levels
	random *rand.Rand
	log    *slog.Logger
	plan   action.RacePlan
	picked bool // by a host

	queue    []race.Listing  // the next first; nil until it is needed
	verdicts map[string]bool // of raceable, since the queue was filled
}

func (r *rotation) setPlan(plan action.RacePlan, picked bool) {
	r.plan, r.picked, r.queue = plan, picked, nil
}

// endCup starts a host's levels from the top, and shuffles if any level goes. Time attack, which is
// mostly one round long, goes on to the next level instead.
func (r *rotation) endCup() {
	if r.picked && r.plan.Mode != action.TimeAttack || len(r.plan.Levels) == 0 {
		r.queue = nil
	}
}

// summary returns the plan as clients are told it.
func (r *rotation) summary() action.RacePlan {
	plan := r.plan
	plan.Levels = plan.Levels[:min(len(plan.Levels), action.MaxRounds)]
	if plan.Mode != action.Cup {
		plan.Rules = action.ByPlace
	}
	if plan.Mode == action.TimeAttack {
		plan.Rounds, plan.Minutes = cmp.Or(plan.Rounds, 1), cmp.Or(plan.Minutes, DefaultMinutes)
	}
	plan.Rounds = cmp.Or(plan.Rounds, len(plan.Levels), DefaultRounds)
	return plan
}

func (r *rotation) fill() {
	all := r.levels.List()
	r.verdicts = map[string]bool{}
	r.queue = make([]race.Listing, 0, len(r.plan.Levels))
	if len(r.plan.Levels) == 0 {
		r.queue = append(r.queue, all...)
		r.random.Shuffle(len(r.queue), func(i, j int) { r.queue[i], r.queue[j] = r.queue[j], r.queue[i] })
	}
	for _, id := range r.plan.Levels {
		r.queue = append(r.queue, race.Listing{ID: id, Stock: slices.Contains(all, race.Listing{ID: id, Stock: true})})
	}
}

// next returns the next few levels that suit the clients. X-Moto's need comes
// first, since Berm can fetch a level, which it always does for one that was named.
func (r *rotation) next(clients []*client) []race.Listing {
	if r.queue == nil {
		r.fill()
	}
	stock := slices.ContainsFunc(clients, func(c *client) bool { return !c.away && serverRidden(c) }) &&
		slices.ContainsFunc(r.queue, func(l race.Listing) bool { return l.Stock && r.raceable(l) })
	rideable := func(l race.Listing) bool { return l.Stock || !stock }
	if len(r.plan.Levels) > 0 {
		return r.first(rideable)
	}
	// A host who has asked for any level gets any, but a server with bots would hardly ever have them ride.
	if !r.picked && slices.ContainsFunc(clients, (*client).isBot) {
		if levels := r.first(func(l race.Listing) bool { return rideable(l) && botsKnow(l.ID) }); levels != nil {
			return levels
		}
	}
	if levels := r.first(func(l race.Listing) bool { return rideable(l) && allHave(clients, l.ID) }); levels != nil {
		return levels
	}
	return r.first(rideable)
}

// first returns the first levels of the queue that suit: enough for a vote, or else one.
func (r *rotation) first(suits func(race.Listing) bool) []race.Listing {
	wanted := 1
	if r.plan.Vote {
		wanted = action.MaxCandidates
	}
	var levels []race.Listing
	for _, l := range r.queue {
		if len(levels) < wanted && !slices.Contains(levels, l) && suits(l) && r.raceable(l) {
			levels = append(levels, l)
		}
	}
	return levels
}

// raceable reports whether a level may be drawn. One that was named is always tried.
func (r *rotation) raceable(l race.Listing) bool {
	if len(r.plan.Levels) > 0 {
		return true
	}
	if verdict, known := r.verdicts[l.ID]; known {
		return verdict
	}
	track, _, err := r.levels.Load(level.Ref{ID: l.ID})
	if err == nil {
		err = race.Raceable(track)
	}
	if err != nil {
		r.log.Info("a level is left out of the draw", "level", l.ID, "reason", err)
	}
	r.verdicts[l.ID] = err == nil
	return err == nil
}

func allHave(clients []*client, id string) bool {
	key := race.Key(id)
	return !slices.ContainsFunc(clients, func(c *client) bool {
		_, has := slices.BinarySearch(c.levels, key)
		return !c.away && c.levels != nil && !has
	})
}

// ridden sends a level to the back of the queue.
func (r *rotation) ridden(l race.Listing) {
	i := slices.Index(r.queue, l)
	r.queue = append(slices.Delete(r.queue, i, i+1), l)
}

// drop forgets a level that cannot be ridden.
func (r *rotation) drop(l race.Listing) {
	r.queue = slices.DeleteFunc(r.queue, func(other race.Listing) bool { return other == l })
}
