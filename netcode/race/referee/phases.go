package referee

import (
	"slices"
	"time"

	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/referee/score"
)

// enterPhase starts a phase that lasts so long at most, or has no limit if that is 0.
func (r *Referee) enterPhase(now time.Time, phase action.Phase, lasts time.Duration) {
	r.phase, r.began, r.skipWait, r.until = phase, now, false, time.Time{}
	if lasts != 0 {
		r.until = now.Add(lasts)
	}
	r.published.changed, r.published.told = true, time.Time{}
}

func (r *Referee) setDeadline(until time.Time) {
	r.published.changed = r.published.changed || !until.Equal(r.until)
	r.until = until
}

// waitInLobby starts the cup when all are ready, or the host says so. With no
// host to ask, those who are not ready hold the others up only for a while.
func (r *Referee) waitInLobby(now time.Time) time.Time {
	r.fillWithBots()
	hosted := r.anybody(isHost)
	if hosted || !r.anybody(isReady) {
		r.setDeadline(time.Time{})
	} else if r.until.IsZero() {
		r.setDeadline(now.Add(LobbyTime))
	}
	start := r.until
	switch allReady := len(r.present) > 0 && !r.anybody(unready); {
	case r.skipWait, allReady && hosted && len(r.present) == 1:
		start = now
	case allReady:
		start = earliest(start, r.arrived.Add(GatherTime))
	}
	if start.IsZero() || now.Before(start) {
		return start
	}
	r.skipWait = false
	if !r.openRound(now) {
		r.setDeadline(time.Time{})
	}
	return time.Time{}
}

// openRound loads the next level, and reports whether there is one that somebody can ride.
func (r *Referee) openRound(now time.Time) bool {
	for {
		listing, ok := r.choose()
		if !ok {
			r.noticeOnce(everybody, action.ReasonNoLevel)
			return false
		}
		if !listing.Stock && !r.anybody(predicts) {
			r.noticeOnce(serverRidden, action.ReasonNoStockLevel)
			return false
		}
		round, err := r.load(listing)
		if err == nil {
			r.rotation.ridden(listing)
			r.announce(now, round)
			return true
		}
		r.rotation.drop(listing)
		r.log.Warn("cannot race a level", "level", listing.ID, "error", err)
		r.notify(r.ids(everybody), action.ReasonLevelSkipped, action.Text(listing.ID))
	}
}

func (r *Referee) load(listing race.Listing) (*round, error) {
	track, file, err := r.rotation.levels.Load(level.Ref{ID: listing.ID})
	if err != nil {
		return nil, err
	}
	name := r.random.Uint32() | 1 // 0 is no round
	round := newRound(name, listing, track, file)
	return round, round.prepareRide()
}

func (r *Referee) announce(now time.Time, next *round) {
	if r.number == 0 {
		r.rules = score.New(r.rotation.summary().Rules)
	}
	for _, c := range r.clients {
		c.ready, c.loaded, c.stamp, c.fetched = false, false, 0, 0
	}
	clear(r.votes)
	r.fillWithBots()
	r.reseat()
	r.round = next
	r.number++
	r.enterPhase(now, action.Loading, 0)
}

// waitForLoading starts the countdown when all have the level. The server's own loading can take
// long, and leaves now in the past. So no time limit starts in the same call as that work.
func (r *Referee) waitForLoading(now time.Time) time.Time {
	if r.prepareRides() || now.Equal(r.began) {
		return now.Add(world.TickTime)
	}
	if r.until.IsZero() {
		r.setDeadline(now.Add(LoadingTime))
	}
	if now.Before(r.until) && r.anybody(func(c *client) bool { return c.predicts && !c.loaded }) {
		return r.until
	}
	r.startCountdown(now)
	return time.Time{}
}

// waitAfterRound shows the results or the standings until their time is up or all are ready.
func (r *Referee) waitAfterRound(now time.Time) time.Time {
	end, deserted := r.until, len(r.present) == 0
	switch {
	case deserted && slices.ContainsFunc(r.clients, func(c *client) bool { return c.lost }):
		end = r.began.Add(DesertedTime)
	case deserted, r.skipWait:
		end = now
	case !r.anybody(unready):
		end = r.began.Add(GlanceTime)
	}
	switch {
	case now.Before(end):
		return end
	case deserted, r.phase == action.Standings:
		r.endCup(now)
	case r.number >= r.rounds() || !r.openRound(now):
		r.showStandings(now)
	}
	return time.Time{}
}

func (r *Referee) showStandings(now time.Time) {
	for _, c := range r.clients {
		c.ready = false
	}
	r.enterPhase(now, action.Standings, StandingsTime)
	r.reportStandings()
}

func (r *Referee) endCup(now time.Time) {
	r.round, r.number = nil, 0
	r.clients = slices.DeleteFunc(r.clients, func(c *client) bool { return c.away })
	for _, c := range r.clients {
		c.ready = c.ready && !c.Host // who may want to plan the next cup
		if c.predicts {
			r.out.SetLevel(c.ID, level.Ref{})
		}
	}
	r.rotation.endCup()
	if r.rotation.picked && !r.anybody(isHost) {
		r.rotation.setPlan(r.settings.Plan, false)
	}
	r.enterPhase(now, action.Lobby, 0)
	r.seat(r.clients...)
	for _, e := range r.allEntrants() {
		e.out, e.outIn = false, 0
	}
	r.adoptPlan()
}

// noticeOnce tells some clients why they do not race, unless they know.
func (r *Referee) noticeOnce(concerned func(*client) bool, reason action.Reason) {
	r.notify(r.ids(func(c *client) bool { return concerned(c) && !c.noticed }), reason)
	for _, c := range r.present {
		c.noticed = c.noticed || concerned(c)
	}
}

func (r *Referee) notify(to []action.ID, reason action.Reason, values ...action.Value) {
	r.out.Broadcast(to, action.FromServer(action.NewNotice(reason, values...)))
}
