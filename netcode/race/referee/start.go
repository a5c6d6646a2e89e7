package referee

import (
	"slices"
	"time"

	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

const countdownTicks = int(CountdownTime / world.TickTime)

func (r *Referee) startCountdown(now time.Time) {
	round, plan := r.round, r.rotation.summary()
	round.goAt, round.due, round.last = now.Add(CountdownTime), now, world.Ticks(r.settings.TimeLimit)
	round.rules = race.Rules{
		Respawn: !plan.OneLife && (!round.stock || !r.anybody(serverRidden)), TimeAttack: plan.Mode == action.TimeAttack,
	}
	if round.rules.TimeAttack {
		round.last = world.Ticks(time.Duration(plan.Minutes) * time.Minute)
	}
	if plan.Rules == action.ForPot {
		round.taken = map[int]bool{}
	}
	for _, c := range r.clients {
		if !c.away && !r.lineUp(c, 0) && !c.isBot() {
			r.out.SetLevel(c.ID, level.Ref{})
		}
	}
	if !round.stock {
		r.noticeOnce(serverRidden, action.ReasonNoStockLevel)
	}
	r.callToStart(r.ids(func(c *client) bool { return serverRidden(c) && c.inRound() }))
	r.enterPhase(now, action.Countdown, CountdownTime)
	r.log.Info("a round starts", "round", r.number, "level", round.track.Ref.ID, "riders", len(round.bikes))
}

func (r *round) prepareRide() error {
	ride, err := race.New(r.track, r.name)
	if err == nil {
		r.rides = append(r.rides, ride)
	}
	return err
}

// prepareRides makes a ride for each rider who is here, and reports whether any was lacking.
func (r *Referee) prepareRides() bool {
	needed := 0
	for _, c := range r.clients {
		if !c.away {
			needed += len(c.entrants)
		}
	}
	had := len(r.round.rides)
	return had < needed && r.haveRides(needed)
}

// haveRides makes sure that so many rides are ready to be taken.
func (r *Referee) haveRides(needed int) bool {
	for len(r.round.rides) < needed {
		if err := r.round.prepareRide(); err != nil { // though the same start worked when the level was loaded
			r.log.Warn("cannot start a ride", "level", r.round.track.Ref.ID, "error", err)
			return false
		}
	}
	return true
}

func (r *round) takeRide() *race.Ride {
	ride := r.rides[0]
	r.rides = r.rides[1:]
	ride.SetRules(r.rules)
	return ride
}

// lineUp gives a client's riders bikes that start at a tick of the round's clock, and reports whether it can ride the level.
func (r *Referee) lineUp(c *client, start int) bool {
	round := r.round
	switch {
	case c.predicts && !c.loaded, serverRidden(c) && !round.stock, !r.haveRides(len(c.entrants)):
		return false
	case c.isBot() && !c.driver.start(round.rides[0]):
		return false
	}
	c.noticed = false
	for seat, e := range c.entrants {
		if earlier := slices.IndexFunc(round.bikes, func(b *racingBike) bool { return b.entrant == e }); earlier >= 0 {
			r.replace(round.bikes[earlier], c, seat, start)
			continue
		}
		e.bike = &racingBike{client: c, entrant: e, seat: uint8(seat), forFun: e.out, fate: action.Riding}
		e.bike.begin(round.takeRide(), start)
		round.bikes = append(round.bikes, e.bike)
	}
	if !c.isBot() {
		r.out.SetLevel(c.ID, round.track.Ref)
	}
	r.published.changed = true
	return true
}

// replace gives a new ride to a rider who has had one in this round. What it has achieved stays, and so does the loss of its one life.
func (r *Referee) replace(b *racingBike, c *client, seat, start int) {
	b.client, b.seat, b.entrant.bike = c, uint8(seat), b
	if r.round.rules.TimeAttack || b.fate != action.Finished && r.round.rules.Respawn {
		b.fate = action.Riding
	}
	b.begin(r.round.takeRide(), start)
}

// startLate lets a client into the round that is under way, with a countdown of its own.
// X-Moto cannot respawn, so only time attack, where that decides nothing, takes it late.
func (r *Referee) startLate(now time.Time, c *client) {
	if !r.underWay() || c.inRound() || serverRidden(c) && !r.round.rules.TimeAttack {
		return
	}
	start := world.Ticks(r.round.clock(now)) + countdownTicks
	if r.phase == action.Countdown && c.predicts {
		start = 0
	}
	if start < r.round.last && r.lineUp(c, start) && serverRidden(c) {
		r.callToStart([]action.ID{c.ID})
	}
}

// startAgain gives X-Moto its next try of time attack. It can only be sent the level afresh.
func (r *Referee) startAgain(b *racingBike) {
	if start := b.start + b.ride.Tick + countdownTicks; start < r.round.last && r.haveRides(1) {
		b.begin(r.round.takeRide(), start)
		r.callToStart([]action.ID{b.client.ID})
	} else {
		r.end(b, action.TimedOut)
	}
}

// callToStart has clients that do not predict open the round's level.
func (r *Referee) callToStart(to []action.ID) {
	r.out.Broadcast(to, action.FromServer(&action.PrepareToPlay{Level: r.round.track.Ref.ID, Clients: r.ids((*client).inRound)}))
}

// countDown calls the seconds to its start for each rider that does not work them out for itself.
func (r *Referee) countDown(clock time.Duration) {
	for _, b := range r.round.bikes {
		left := int(max(world.Duration(b.start)-clock+time.Second-1, 0) / time.Second)
		if b.live && serverRidden(b.client) && left < b.count {
			b.count = left
			r.out.Send(b.client.ID, action.FromServer(&action.PrepareToGo{Seconds: int32(left)}))
		}
	}
}
