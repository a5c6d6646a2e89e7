package referee

import (
	"cmp"
	"slices"
	"time"

	"berm/netcode/protocol/action"
)

// publishGap is the least time between two states within a phase.
const publishGap = 100 * time.Millisecond

// published is what the clients have been told of the cup.
type published struct {
	changed bool
	told    time.Time
	scores  []action.Score // nil to send them even if they are the same
}

// publish sends the state of the cup if it has changed. It returns when to try again, if it is too soon.
func (r *Referee) publish(now time.Time) time.Time {
	if !r.published.changed {
		return time.Time{}
	}
	if due := r.published.told.Add(publishGap); now.Before(due) {
		return due
	}
	r.published.changed, r.published.told = false, now
	if r.anybody(predicts) {
		r.out.Broadcast(r.ids(predicts), action.FromServer(r.state(now)))
	}
	r.publishPoints()
	return time.Time{}
}

func (r *Referee) state(now time.Time) *action.RaceState {
	s := &action.RaceState{Phase: r.phase, Plan: r.rotation.summary(), Host: action.Server, Number: r.number}
	s.Plan.Rounds, s.Pausable = r.rounds(), r.pausable()
	if hosts := r.ids(isHost); hosts != nil {
		s.Host = hosts[0]
	}
	if !r.until.IsZero() {
		s.Left = max(int(r.until.Sub(now).Milliseconds()), 1)
	}
	if round := r.round; round != nil {
		s.Round, s.Level, s.Layout, s.Clock = round.name, round.track.Ref, round.layout, int(round.clock(now).Milliseconds())
		s.OneLife = r.phase > action.Loading && !round.rules.Respawn
	}
	if r.phase == action.Racing {
		r.round.rank()
	}
	if s.Plan.Vote && (r.phase == action.Lobby || r.phase == action.Results && r.number < s.Plan.Rounds) {
		s.Candidates = r.ballot(r.rotation.next(r.clients))
	}
	s.Entrants = r.Entrants()
	r.showVotes(s)
	return s
}

// Entrants returns the riders of the cup in order of arrival, and then those who have left their seats.
func (r *Referee) Entrants() []action.Entrant {
	var ranked, inDanger []*entrant
	for _, e := range r.allEntrants() {
		ranked = append(ranked, e)
	}
	slices.SortFunc(ranked, standing)
	if r.phase == action.Racing {
		inDanger = r.last()
	}
	bots := slices.DeleteFunc(slices.Clone(r.clients), func(c *client) bool { return !c.isBot() })
	var entrants []action.Entrant
	for id, e := range r.allEntrants() {
		better, _ := slices.BinarySearchFunc(ranked, e, standing)
		row := action.Entrant{
			Rider: id, Seat: e.Seat, Points: e.Points, Gained: e.Gained, Rank: better + 1,
			Bot: slices.ContainsFunc(bots, func(c *client) bool { return slices.Contains(c.entrants, e) }),
			Out: e.out, OutIn: e.outIn, Danger: slices.Contains(inDanger, e),
		}
		c := r.present[id.Client]
		row.Away, row.Ready = c == nil && !row.Bot, row.Bot || c != nil && isReady(c)
		if b := e.bike; b != nil {
			row.Fate, row.Place, row.Ticks, row.Start, row.Crashes = b.fate, b.place, b.time, b.start, b.crashes
		}
		entrants = append(entrants, row)
	}
	return entrants
}

// publishPoints sends X-Moto's table, which has a row for each client: that of its best rider.
func (r *Referee) publishPoints() {
	scores := make([]action.Score, 0, len(r.present))
	for _, c := range r.clients {
		if !c.away && !c.isBot() {
			best := slices.MaxFunc(c.entrants, func(a, b *entrant) int { return cmp.Compare(a.Points, b.Points) })
			scores = append(scores, action.Score{Client: c.ID, Points: int32(best.Points)})
		}
	}
	if r.published.scores != nil && slices.Equal(scores, r.published.scores) {
		return
	}
	r.published.scores = scores
	for i, row := range scores {
		if !r.present[row.Client].predicts {
			own := slices.Clone(scores)
			own[i].Client = action.Server
			r.out.Send(row.Client, action.FromServer(&action.Points{Scores: own}))
		}
	}
}

// reportResults gives X-Moto in chat what it has no screen for.
func (r *Referee) reportResults() {
	var finishers []action.Entrant
	for _, b := range r.round.bikes {
		if b.place > 0 {
			finishers = append(finishers, action.Entrant{Seat: b.entrant.Seat, Place: b.place, Ticks: b.time})
		}
	}
	r.report(action.RoundReport(r.number, r.rounds(), finishers))
	if r.mode() == action.Knockout {
		var names []string
		for _, e := range r.allEntrants() {
			if e.outIn == r.number {
				names = append(names, e.Name)
			}
		}
		r.report(action.KnockoutReport(names))
	}
}

func (r *Referee) reportStandings() {
	entrants := r.Entrants()
	slices.SortStableFunc(entrants, func(a, b action.Entrant) int { return cmp.Compare(a.Rank, b.Rank) })
	for i, e := range entrants {
		entrants[i].Place = e.Rank
	}
	if r.mode() == action.Knockout {
		r.report(action.KnockoutStandingsReport(entrants))
	} else {
		r.report(action.StandingsReport(entrants))
	}
}

func (r *Referee) report(text string) {
	r.log.Info("race report", "text", text)
	r.out.Broadcast(r.ids(serverRidden), action.FromServer(&action.Chat{Text: text}))
}
