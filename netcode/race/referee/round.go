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

// A beat is how often the bikes are ridden, and X-Moto is sent its own.
const (
	beatTicks = 2
	beat      = beatTicks * world.TickTime
)

// round is one level being raced.
type round struct {
	name   uint32
	stock  bool // X-Moto can race it
	track  *world.Track
	layout uint32
	loan   action.LevelFile
	goals  []int // the entities that are strawberries or flowers

	goAt  time.Time
	last  int // the tick at which the time is up
	beats int
	due   time.Time // the next beat
	count int       // the last second of the countdown that was called

	rides []*race.Ride  // made while the clients load
	bikes []*racingBike // by place
	taken map[int]bool  // strawberries, if they are shared

	// Reused by each beat.
	shown, own []RiderFrame
	viewers    []action.ID
}

func newRound(name uint32, listing race.Listing, track *world.Track, file []byte) *round {
	return &round{
		name: name, stock: listing.Stock, track: track,
		layout: race.Layout(track.Level), loan: action.NewLevelFile(track.Ref, file), goals: track.Level.Goals(),
	}
}

// clock returns the time since the go, or 0 before the countdown.
func (r *round) clock(now time.Time) time.Duration {
	if r.goAt.IsZero() {
		return 0
	}
	return now.Sub(r.goAt)
}

// lend answers a request for a piece of the round's level.
func (r *Referee) lend(m *client, request *action.LevelRequest) {
	var loan action.LevelFile
	if r.round != nil && m.borrowed < MaxFetches*len(r.round.loan.File) {
		loan = r.round.loan
	}
	chunk := loan.Answer(m.ID, request)
	m.borrowed += len(chunk.Data)
	r.out.Send(m.ID, action.FromServer(chunk))
}

func (r *Referee) startCountdown(now time.Time) {
	round := r.round
	round.goAt, round.due = now.Add(CountdownTime), now
	round.last, round.count = world.Ticks(r.settings.TimeLimit), int(CountdownTime/time.Second)+1
	if r.rota.plan.Rules == action.ForPot {
		round.taken = map[int]bool{}
	}
	for _, m := range r.members {
		switch {
		case m.away:
		case m.predicts && m.loaded, !m.predicts && round.stock:
			r.lineUp(m)
		default:
			r.out.SetLevel(m.ID, level.Ref{})
		}
	}
	if !round.stock {
		r.noticeOnce(remote, action.ReasonNoStockLevel)
	}
	r.tellRemotes(&action.PrepareToPlay{Level: round.track.Ref.ID, Clients: r.ids((*client).inRound)})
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
	for _, m := range r.present {
		needed += len(m.riders)
	}
	for range needed - had {
		if err := r.round.prepareRide(); err != nil { // though the same start worked when the level was loaded
			r.log.Warn("cannot start a ride", "level", r.round.track.Ref.ID, "error", err)
			break
		}
	}
	return len(r.round.rides) > had
}

func (r *Referee) lineUp(m *client) {
	round := r.round
	if len(round.rides) < len(round.bikes)+len(m.riders) {
		return
	}
	m.noticed = false
	for seat, rider := range m.riders {
		rider.bike = &racingBike{member: m, rider: rider, seat: uint8(seat), ride: round.rides[len(round.bikes)], fate: action.Riding}
		round.bikes = append(round.bikes, rider.bike)
	}
	r.out.SetLevel(m.ID, r.round.track.Ref)
}

// tellRemotes sends an action to the round's racers that do not predict.
func (r *Referee) tellRemotes(a action.Action) {
	r.out.Broadcast(r.ids(func(m *client) bool { return !m.predicts && m.inRound() }), action.FromServer(a))
}

// runRound runs one beat of the countdown or the race.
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
	r.showBikes(now)
	if !slices.ContainsFunc(round.bikes, (*racingBike).riding) {
		r.finishRound(now)
	}
	round.beats++
	round.due = round.due.Add((now.Sub(round.due)/beat + 1) * beat)
	return round.due
}

func (r *Referee) countDown(clock time.Duration) {
	round := r.round
	if left := int(max(-clock+time.Second-1, 0) / time.Second); left < round.count {
		round.count = left
		r.tellRemotes(&action.PrepareToGo{Seconds: int32(left)})
	}
	if clock < 0 {
		return
	}
	var accounts []*score.Account
	for _, b := range round.bikes {
		if b.riding() {
			accounts = append(accounts, &b.rider.Account)
		}
	}
	r.rules.Begin(accounts, round.track.Level.Count(level.Strawberry))
	r.enterPhase(round.goAt, action.Racing, r.settings.TimeLimit)
	r.news.scores = nil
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
		results = append(results, score.Result{Account: &b.rider.Account, Place: b.place})
	}
	r.rules.End(results)
	for _, m := range r.members {
		r.correct(now, m, 0)
	}
	r.enterPhase(now, action.Results, ResultsTime)
	r.news.scores = nil
	r.reportResults()
}
