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

// In each update the bikes are ridden some ticks further, and X-Moto is sent the frame of its own.
const (
	updateTicks = 2
	updateTime  = updateTicks * world.TickTime
)

// round is one level being raced.
type round struct {
	name   uint32
	stock  bool // X-Moto can race it
	track  *world.Track
	layout uint32
	file   action.LevelFile
	goals  []int // the entities that are strawberries or flowers

	goAt    time.Time
	last    int // the tick at which the time is up
	updates int
	due     time.Time // the next update
	count   int       // the last second of the countdown that was called

	rides []*race.Ride  // made while the clients load
	bikes []*racingBike // by place
	taken map[int]bool  // strawberries, if they are shared

	// Reused by each update.
	shown, own []RiderFrame
	viewers    []action.ID
}

func newRound(name uint32, listing race.Listing, track *world.Track, file []byte) *round {
	return &round{
		name: name, stock: listing.Stock, track: track,
		layout: race.Layout(track.Level), file: action.NewLevelFile(track.Ref, file), goals: track.Level.Goals(),
	}
}

// clock returns the time since the go, or 0 before the countdown.
func (r *round) clock(now time.Time) time.Duration {
	if r.goAt.IsZero() {
		return 0
	}
	return now.Sub(r.goAt)
}

// sendChunk answers a request for a piece of the round's level.
func (r *Referee) sendChunk(c *client, request *action.LevelRequest) {
	var file action.LevelFile
	if r.round != nil && c.fetched < MaxFetches*len(r.round.file.File) {
		file = r.round.file
	}
	chunk := file.Answer(c.ID, request)
	c.fetched += len(chunk.Data)
	r.out.Send(c.ID, action.FromServer(chunk))
}

func (r *Referee) startCountdown(now time.Time) {
	round := r.round
	round.goAt, round.due = now.Add(CountdownTime), now
	round.last, round.count = world.Ticks(r.settings.TimeLimit), int(CountdownTime/time.Second)+1
	if r.rotation.plan.Rules == action.ForPot {
		round.taken = map[int]bool{}
	}
	for _, c := range r.clients {
		switch {
		case c.away:
		case c.predicts && c.loaded, !c.predicts && round.stock:
			r.lineUp(c)
		default:
			r.out.SetLevel(c.ID, level.Ref{})
		}
	}
	if !round.stock {
		r.noticeOnce(serverRidden, action.ReasonNoStockLevel)
	}
	r.tellServerRidden(&action.PrepareToPlay{Level: round.track.Ref.ID, Clients: r.ids((*client).inRound)})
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
	had, needed := len(r.round.rides), 0
	for _, c := range r.present {
		needed += len(c.entrants)
	}
	for range needed - had {
		if err := r.round.prepareRide(); err != nil { // though the same start worked when the level was loaded
			r.log.Warn("cannot start a ride", "level", r.round.track.Ref.ID, "error", err)
			break
		}
	}
	return len(r.round.rides) > had
}

func (r *Referee) lineUp(c *client) {
	round := r.round
	if len(round.rides) < len(round.bikes)+len(c.entrants) {
		return
	}
	c.noticed = false
	for seat, e := range c.entrants {
		e.bike = &racingBike{client: c, entrant: e, seat: uint8(seat), ride: round.rides[len(round.bikes)], fate: action.Riding}
		round.bikes = append(round.bikes, e.bike)
	}
	r.out.SetLevel(c.ID, r.round.track.Ref)
}

// tellServerRidden sends an action to the round's racers that do not predict.
func (r *Referee) tellServerRidden(a action.Action) {
	r.out.Broadcast(r.ids(func(c *client) bool { return !c.predicts && c.inRound() }), action.FromServer(a))
}

// runRound runs one update of the countdown or the race.
func (r *Referee) runRound(now time.Time) time.Time {
	round := r.round
	if now.Before(round.due) {
		return round.due
	}
	clock := round.clock(now)
	if r.phase == action.Countdown {
		r.countDown(clock)
	}
	if r.phase == action.Racing {
		r.rideAll(world.Ticks(clock))
	}
	r.sendFrames(now)
	if !slices.ContainsFunc(round.bikes, (*racingBike).riding) {
		r.finishRound(now)
	}
	round.updates++
	round.due = round.due.Add((now.Sub(round.due)/updateTime + 1) * updateTime)
	return round.due
}

func (r *Referee) countDown(clock time.Duration) {
	round := r.round
	if left := int(max(-clock+time.Second-1, 0) / time.Second); left < round.count {
		round.count = left
		r.tellServerRidden(&action.PrepareToGo{Seconds: int32(left)})
	}
	if clock < 0 {
		return
	}
	var accounts []*score.Account
	for _, b := range round.bikes {
		if b.riding() {
			accounts = append(accounts, &b.entrant.Account)
		}
	}
	r.rules.Begin(accounts, round.track.Level.Count(level.Strawberry))
	r.enterPhase(round.goAt, action.Racing, r.settings.TimeLimit)
	r.published.scores = nil
}

// shorten leaves the others only so long after a finish.
func (r *Referee) shorten(tick int) {
	if last := tick + world.Ticks(r.settings.AfterWinner); last < r.round.last {
		r.round.last = last
		r.setDeadline(r.round.goAt.Add(world.Duration(last)))
	}
}

func (r *Referee) finishRound(now time.Time) {
	r.round.rank()
	var results []score.Result
	for _, b := range r.round.bikes {
		results = append(results, score.Result{Account: &b.entrant.Account, Place: b.place})
	}
	r.rules.End(results)
	for _, c := range r.clients {
		r.correct(now, c, 0)
	}
	r.enterPhase(now, action.Results, ResultsTime)
	r.published.scores = nil
	r.reportResults()
}
