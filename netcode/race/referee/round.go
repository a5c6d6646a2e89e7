package referee

import (
	"slices"
	"time"

	"berm/game/bot"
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

	rules   race.Rules
	goAt    time.Time
	last    int // the tick at which the time is up
	updates int
	due     time.Time // the next update

	rides []*race.Ride  // made while the clients load, and not taken yet
	bikes []*racingBike // by place
	taken map[int]bool  // strawberries, if they are shared

	line       *bot.Line // that the bots follow; nil if none rides
	peopleRode int       // the last tick of the clock at which a person did

	// Reused by each update.
	shown   []RiderFrame
	viewers []Viewer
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

// runRound runs one update of the countdown or the race.
func (r *Referee) runRound(now time.Time) time.Time {
	round := r.round
	if now.Before(round.due) {
		return round.due
	}
	clock := round.clock(now)
	r.countDown(clock)
	if r.phase == action.Countdown && clock >= 0 {
		r.giveGo()
	}
	if r.phase == action.Racing {
		r.rideAll(world.Ticks(clock))
		r.mindBots(world.Ticks(clock))
	}
	r.sendFrames(now)
	if !slices.ContainsFunc(round.bikes, (*racingBike).riding) {
		r.finishRound(now)
	}
	round.updates++
	round.due = round.due.Add((now.Sub(round.due)/updateTime + 1) * updateTime)
	return round.due
}

// giveGo ends the countdown.
func (r *Referee) giveGo() {
	round := r.round
	var accounts []*score.Account
	for _, b := range round.bikes {
		if b.riding() {
			accounts = append(accounts, &b.entrant.Account)
		}
	}
	r.rules.Begin(accounts, round.track.Level.Count(level.Strawberry))
	r.enterPhase(round.goAt, action.Racing, world.Duration(round.last))
	if round.rules.TimeAttack {
		r.report(action.TimeAttackReport(r.rotation.summary().Minutes))
	}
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
	for _, b := range r.round.bikes {
		if b.live {
			r.end(b, b.fate)
		}
	}
	r.round.rank()
	var results []score.Result
	for _, b := range r.round.bikes {
		results = append(results, score.Result{Account: &b.entrant.Account, Place: b.place})
	}
	r.rules.End(results)
	r.knockOut()
	r.rememberPaces()
	for _, c := range r.clients {
		r.correct(now, c, 0)
	}
	r.enterPhase(now, action.Results, ResultsTime)
	r.published.scores = nil
	r.reportResults()
}

// Bikes returns how many bikes the referee is riding in updates that are 20 ms apart. It is 0 while there are no such updates.
func (r *Referee) Bikes() int {
	if !r.underWay() || r.stopwatch.Paused() {
		return 0
	}
	return len(r.round.bikes)
}

func (r *Referee) underWay() bool { return r.phase == action.Countdown || r.phase == action.Racing }

func (r *Referee) mode() action.GameMode { return r.rotation.plan.Mode }
