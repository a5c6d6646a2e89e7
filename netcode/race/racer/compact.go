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
	listing task[*action.RaceLevels]
	state   *action.RaceState // nil until the first
	told    time.Time         // when it came
	own     [action.MaxSeats]action.Entrant
	ended   []Ride // since the last frame

	// Of the round.
	loading task[[]*predict.Bike]
	bikes   []*predict.Bike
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
		c.setState(now, a)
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
	if ride := c.bikes[seat].Correct(correction); ride != nil {
		c.ended = append(c.ended, Ride{Ride: *ride, Seat: seat, Shared: c.state.Plan.Rules == action.ForPot})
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
	v.OneLife = state.OneLife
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
		byPoints(v.Entrants)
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
	if loaded, ok := c.loading.done(); ok {
		c.bikes, c.view.Missing = loaded.value, loaded.err
		if loaded.err == nil {
			c.session.Send(&action.RaceLoaded{Round: c.state.Round})
		}
	}
	clock := c.clock.Read(now)
	c.showPhase(now, clock)
	if c.state.Phase == action.Loading {
		clock = 0
	}
	c.view.Seats = c.view.Seats[:0]
	for seat := range c.bikes {
		c.view.Seats = append(c.view.Seats, c.rideSeat(clock, seat, inputs[seat]))
	}
	if now.Sub(c.sent) >= inputGap && slices.ContainsFunc(c.own[:], func(e action.Entrant) bool { return e.Fate == action.Riding }) {
		c.sendInput(now)
	}
}

// showPhase gives the go by our own clock, which is ahead of the server's.
func (c *compactRace) showPhase(now time.Time, clock time.Duration) {
	v := &c.view
	v.Phase, v.Left = c.state.Phase, 0
	switch {
	case v.Phase == action.Countdown && clock < 0:
		v.Left = -clock
	case v.Phase == action.Countdown:
		v.Phase = action.Racing
	case c.state.Left > 0:
		v.Left = max(time.Duration(c.state.Left)*time.Millisecond-now.Sub(c.told), time.Millisecond)
	}
}

func (c *compactRace) rideSeat(clock time.Duration, seat int, in run.Input) Seat {
	b, own := c.bikes[seat], &c.own[seat]
	if own.Fate > action.Crashed {
		b.Retire()
	}
	if own.Fate != action.Riding {
		in = run.Input{}
	}
	b.Advance(clock, in)

	s := Seat{Fate: own.Fate, Place: own.Place, Blend: b.Fraction(), Pose: b.Pose(), Events: b.Events(), Rider: b.Rider()}
	s.Previous, s.Scene = b.Scenes()
	switch {
	case own.Fate == action.Waiting:
		s.Time, s.Events = world.Duration(b.Clock()), nil
	case own.Fate == action.Finished:
		s.Time = world.Duration(own.Ticks)
	case s.Rider.Riding():
		s.Time = world.Duration(b.Clock())
	default:
		s.Time = world.Duration(s.Rider.Time)
	}
	if own.Fate == action.Riding && s.Rider.Riding() {
		s.Alert, s.Hooks = b.Alert(), b.KeyHooks()
	}
	if own.Fate == action.Riding && s.Rider.Dead() {
		s.Fate = action.Crashed
	}
	return s
}

func (c *compactRace) sendInput(now time.Time) {
	input := &action.RaceInput{Round: c.state.Round, Stamp: c.clock.Stamp(now), Seats: make([]action.SeatInput, len(c.bikes))}
	for seat, b := range c.bikes {
		if c.own[seat].Fate == action.Riding {
			input.Seats[seat] = b.Input()
		}
	}
	c.session.SendLossy(input)
	c.sent = now
}
