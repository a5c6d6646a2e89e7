package racer

import (
	"slices"
	"time"

	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/predict"
)

// inputGap is the least time between two inputs: one for each frame of a 60 Hz display.
const inputGap = 15 * time.Millisecond

// compactRace is a cup on Berm's server, whose bikes it predicts.
type compactRace struct {
	*Racer
	listing   task[*action.RaceLevels]
	state     *action.RaceState // nil until the first
	told      time.Time         // when it came
	own       [action.MaxSeats]action.Entrant
	ended     []Ride         // since the last frame
	stopwatch race.Stopwatch // by which every time here goes

	// Of the round.
	loading task[[]*predict.Bike]
	bikes   []*predict.Bike
	best    [action.MaxSeats]int // of each seat's tries, in ticks
	began   [action.MaxSeats]int // the tick at which each seat's last try that counts did
	linedUp bool                 // the server has given the bikes a start
	clock   predict.Clock
	sent    time.Time
}

func (c *compactRace) enter() {
	enter := &action.RaceEnter{Seats: c.seats}
	if c.state != nil && c.state.Phase == action.Loading && len(c.bikes) != len(c.seats) {
		c.loadLevel()
	} else if c.bikes != nil {
		enter.Round = c.state.Round
	}
	c.session.Send(enter)
	if c.stopwatch.Paused() {
		c.session.Send(&action.RacePause{Paused: true})
	}
	if c.plan != nil {
		c.session.Send(c.plan)
	}
	for seat, level := range c.view.Votes {
		if level != "" {
			c.Vote(seat, level)
		}
	}
	if c.view.Ready {
		c.SetReady(true)
	}
	levels := c.levels
	c.listing = startTask(func() (*action.RaceLevels, error) {
		all, known := levels.List(), &action.RaceLevels{}
		for _, listing := range all[:min(len(all), action.MaxKnownLevels)] {
			known.Keys = append(known.Keys, race.Key(listing.ID))
		}
		return known, nil
	})
}

func (c *compactRace) loadLevel() {
	c.loading, c.bikes, c.view.Missing = nil, nil, nil
	c.best, c.began, c.linedUp = [action.MaxSeats]int{}, [action.MaxSeats]int{}, false
	if c.state.Round == 0 {
		return
	}
	session, levels, state, bikes := c.session, c.levels, c.state, make([]*predict.Bike, len(c.seats))
	c.loading = startTask(func() ([]*predict.Bike, error) {
		track, err := loadTrack(session, levels, state)
		if err != nil {
			return nil, err
		}
		for seat := range bikes {
			bikes[seat], err = predict.New(track, state.Round)
			if err != nil {
				return nil, err
			}
		}
		return bikes, nil
	})
}

func (c *compactRace) receive(now time.Time, p action.Packet) bool {
	switch a := p.Action.(type) {
	case *action.RaceState:
		c.setState(c.stopwatch.Read(now), a)
	case *action.RaceProgress:
		if c.inRound(a.Round) {
			c.clock.Measure(a.Stamp, a.Heard)
			for seat := range min(len(a.Seats), len(c.bikes)) {
				c.bikes[seat].Confirm(a.Seats[seat])
			}
		}
	case *action.RaceCorrection:
		if c.inRound(a.Round) && int(p.From.Seat) < len(c.bikes) {
			c.correct(int(p.From.Seat), a)
		}
	default:
		return false
	}
	return true
}

func (c *compactRace) correct(seat int, correction *action.RaceCorrection) {
	for _, try := range c.bikes[seat].Correct(correction) {
		best := c.best[seat] == 0 || try.Finished && try.Time < c.best[seat] && c.state.Plan.Mode == action.TimeAttack
		if best && try.Finished {
			c.best[seat] = try.Time
		}
		c.ended = append(c.ended, Ride{Ride: try, Seat: seat, Shared: c.state.Plan.Rules == action.ForPot, Best: best})
	}
}

func (c *compactRace) inRound(round uint32) bool { return c.state != nil && c.state.Round == round }

func (c *compactRace) setState(now time.Time, state *action.RaceState) {
	v, last, sameRound := &c.view, c.state, c.inRound(state.Round)
	c.state, c.told = state, now
	if !sameRound {
		c.loadLevel()
	}
	if !sameRound || last.Phase == action.Loading {
		c.clock = predict.NewClock(now, time.Duration(state.Clock)*time.Millisecond)
	}
	v.Host, v.Plan, v.Round, v.Level, v.Candidates = state.Host == c.self, state.Plan, state.Number, state.Level, state.Candidates
	v.OneLife, v.Pausable = state.OneLife, state.Pausable
	c.listEntrants()
	if last != nil && (last.Phase != state.Phase || !sameRound) {
		v.Ready, v.Votes = c.own[0].Ready, [action.MaxSeats]string{}
	}
}

func (c *compactRace) listEntrants() {
	v := &c.view
	v.Entrants, c.own = v.Entrants[:0], [action.MaxSeats]action.Entrant{}
	for _, e := range c.state.Entrants {
		own := e.Rider.Client == c.self
		if own {
			c.own[e.Rider.Seat] = e
		}
		e.Name = action.CleanName(e.Name)
		v.Entrants = append(v.Entrants, Entrant{
			Rider: e.Rider, Seat: e.Seat, Own: own, Ready: e.Ready, Away: e.Away, Vote: e.Vote,
			Fate: e.Fate, Place: e.Place, Time: world.Duration(e.Ticks), Points: e.Points, Gained: e.Gained,
			Rank: e.Rank, Bot: e.Bot, Crashes: e.Crashes, Out: e.Out, OutIn: e.OutIn, Danger: e.Danger,
		})
	}
	if phase := c.state.Phase; phase == action.Racing || phase == action.Results {
		byPlace(v.Entrants)
	} else {
		byRank(v.Entrants)
	}
}

func (c *compactRace) update(now time.Time, inputs [action.MaxSeats]run.Input) {
	c.view.Ended, c.ended = c.ended, nil
	if known, ok := c.listing.done(); ok {
		c.session.Send(known.value)
	}
	if c.state == nil {
		return
	}
	c.followPause(now)
	now = c.stopwatch.Read(now)
	if loaded, ok := c.loading.done(); ok {
		c.bikes, c.view.Missing = loaded.value, loaded.err
		if loaded.err == nil {
			c.session.Send(&action.RaceLoaded{Round: c.state.Round})
		}
	}
	c.lineUp()
	clock := c.clock.Read(now) - world.Duration(c.own[0].Start)
	c.showPhase(now, clock)
	if c.state.Phase == action.Loading || !c.linedUp {
		clock = 0
	}
	c.view.Seats = c.view.Seats[:0]
	for seat := range c.bikes {
		c.view.Seats = append(c.view.Seats, c.rideSeat(clock, seat, inputs[seat]))
	}
	if now.Sub(c.sent) >= inputGap && slices.ContainsFunc(c.own[:], c.steers) {
		c.sendInput(now)
	}
}

// followPause stops our clock at once. It is ahead of the server's by the time that the word takes, so both stop at the same reading.
func (c *compactRace) followPause(now time.Time) {
	c.view.Paused = c.pause && c.state.Pausable
	if c.view.Paused != c.stopwatch.Paused() {
		c.stopwatch.SetPaused(now, c.view.Paused)
		c.session.Send(&action.RacePause{Paused: c.view.Paused})
	}
}

// lineUp readies the bikes once the server has given them a start, which for a late comer is in the middle of the round.
func (c *compactRace) lineUp() {
	if c.linedUp || c.bikes == nil || c.own[0].Fate == action.Waiting {
		return
	}
	c.linedUp = true
	for _, b := range c.bikes {
		b.SetRules(race.Rules{Respawn: !c.state.OneLife, TimeAttack: c.state.Plan.Mode == action.TimeAttack})
	}
}

// steers reports whether the server takes a rider's inputs. After a finish or a crash it does, so that the rider can go on for fun.
func (c *compactRace) steers(e action.Entrant) bool {
	goesOn := e.Fate == action.Finished || e.Fate == action.Crashed || e.Fate == action.Idled && !c.state.OneLife
	return c.linedUp && c.state.Phase <= action.Racing && (e.Fate == action.Riding || goesOn)
}

// showPhase gives the go by our own clock, which is ahead of the server's.
func (c *compactRace) showPhase(now time.Time, clock time.Duration) {
	v := &c.view
	v.Phase, v.Left = c.state.Phase, 0
	switch {
	case (v.Phase == action.Countdown || v.Phase == action.Racing) && clock < 0:
		v.Phase, v.Left = action.Countdown, -clock
	case v.Phase == action.Countdown:
		v.Phase = action.Racing
	case c.state.Left > 0:
		v.Left = max(time.Duration(c.state.Left)*time.Millisecond-now.Sub(c.told), time.Millisecond)
	}
}

func (c *compactRace) rideSeat(clock time.Duration, seat int, in run.Input) Seat {
	b, own := c.bikes[seat], c.own[seat]
	steers := c.steers(own)
	if own.Fate > action.Crashed && !steers {
		b.Retire()
	}
	if !steers || c.view.Paused {
		in = run.Input{}
	}
	b.Advance(clock, in)

	s := Seat{
		Fate: own.Fate, Place: own.Place, Blend: b.Fraction(), Pose: b.Pose(), Events: b.Events(), Rider: b.Rider(),
		Respawning: steers && b.WillRespawn(), PutBack: b.PutBack(),
	}
	s.Previous, s.Scene = b.Scenes()
	if own.Fate == action.Riding || own.Fate == action.Idled {
		c.began[seat] = b.Began()
	}
	s.ForFun = steers && b.Began() > c.began[seat]
	s.Time = c.seatTime(b, own, s.ForFun)
	if steers && s.Rider.Riding() {
		s.Hooks = b.KeyHooks()
	}
	if own.Fate == action.Riding && s.Rider.Riding() {
		s.Alert = b.Alert()
	}
	if own.Fate == action.Riding && s.Rider.Dead() && !s.Respawning {
		s.Fate = action.Crashed
	}
	return s
}

// seatTime returns what a seat's clock shows: the time since the round's go, or in time attack and for fun that of the try.
func (c *compactRace) seatTime(b *predict.Bike, own action.Entrant, forFun bool) time.Duration {
	ticks := b.Clock()
	if !b.Rider().Riding() && !b.WillRespawn() {
		ticks = b.Rider().Time
	}
	switch {
	case own.Fate == action.Finished && !forFun:
		ticks = own.Ticks
	case !forFun && c.state.Plan.Mode != action.TimeAttack:
		ticks += own.Start + b.Began()
	}
	return world.Duration(ticks)
}

func (c *compactRace) sendInput(now time.Time) {
	input := &action.RaceInput{Round: c.state.Round, Stamp: c.clock.Stamp(now), Seats: make([]action.SeatInput, len(c.bikes))}
	for seat, b := range c.bikes {
		if c.steers(c.own[seat]) {
			input.Seats[seat] = b.Input()
		}
	}
	c.session.SendLossy(input)
	c.sent = now
}
