package referee

import (
	"cmp"
	"slices"
	"time"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/referee/score"
)

// maxSteps is how many ticks a bike catches up on in one update, so that a slow
// script leaves time to hear the clients.
const maxSteps = 25

// racingBike is one rider's part in a round.
type racingBike struct {
	client  *client
	entrant *entrant
	seat    uint8
	ride    *race.Ride

	start int // the tick of the round's clock at which its ride begins
	count int // the last second of its countdown that was called
	// live is set while it is ridden. That may go on, for fun, after its fate is sealed.
	live   bool
	parked bool // its connection was lost for so long that the round no longer waits for it

	// Its controls come from queue if its client predicts, from the driver of a bot, and otherwise from held.
	queue inputQueue
	held  heldControls
	try   run.Holds // what it has been ridden with since its last start
	// due is the tick that it should have reached. That moves on by updates rather than by the
	// wall clock, so the time that the server has lost itself is held against no rider.
	due int

	fate     action.Fate
	forFun   bool // it was out of a knockout when the round began
	time     int  // at the finish, or in time attack its best; 0 for none
	timeSet  int  // the round's clock when it set that best
	crashes  int
	place    int
	progress progress
	form     form

	frame  frame.Frame
	rested int // updates since its rider stopped
}

// driver rides a bot.
type driver interface {
	// start reports whether it can ride a round's level.
	start(ride *race.Ride) bool
	// next returns the input for the ride's next tick.
	next(ride *race.Ride) run.Input
}

// begin puts a bike at the start.
func (b *racingBike) begin(ride *race.Ride, start int) {
	b.ride, b.start, b.count, b.live = ride, start, int(CountdownTime/time.Second)+1, true
	b.queue, b.held, b.due, b.parked = inputQueue{}, heldControls{}, 0, false
}

func (b *racingBike) id() action.Rider { return action.Rider{Client: b.client.ID, Seat: b.seat} }
func (b *racingBike) riding() bool     { return b.fate == action.Riding }

// fromServer returns a packet for the bike's own client, about the bike.
func (b *racingBike) fromServer(a action.Action) action.Packet {
	return action.Packet{From: action.Rider{Client: action.Server, Seat: b.seat}, Action: a}
}

// heldControls is the controls of a client that says only when one moves.
type heldControls struct {
	pedals bike.Pedals
	pull   float32
	turn   bool
}

func (s *heldControls) move(c *action.PlayerControl) {
	switch {
	case !c.Valid():
	case c.Control == action.Throttle:
		s.pedals.SetThrottle(max(c.Value, 0))
	case c.Control == action.Brake:
		s.pedals.SetBrake(max(c.Value, 0))
	case c.Control == action.Pull:
		s.pull = c.Value
	default:
		s.turn = s.turn || c.Value > 0
	}
}

func (s *heldControls) next() run.Input {
	c := bike.Controls{Drive: s.pedals.Drive(), Pull: s.pull, Turn: s.turn}
	s.turn = false
	return run.Quantise(c)
}

// rideAll rides the bikes up to the round's clock. They go tick by tick
// together, so that a shared strawberry falls to the first at it.
func (r *Referee) rideAll(clock int) {
	for _, b := range r.round.bikes {
		b.due = min(max(b.due, b.ride.Tick)+updateTicks, clock-b.start)
	}
	for range maxSteps {
		moved := false
		for _, b := range r.round.bikes {
			if in, ok := r.input(b, clock); ok {
				r.step(b, in)
				moved = true
			}
		}
		if !moved {
			return
		}
	}
}

// input returns a bike's input for its next tick, if that is to be ridden now.
func (r *Referee) input(b *racingBike, clock int) (_ run.Input, ok bool) {
	switch {
	case !b.live:
	case b.start+b.ride.Tick >= r.round.last:
		r.end(b, action.TimedOut)
	case b.start+b.ride.Tick >= clock:
	case b.client.isBot():
		return b.client.driver.next(b.ride), true
	case !b.client.predicts:
		return b.held.next(), true
	case len(b.queue.inputs) > 0:
		return b.queue.next(), true
	case b.due-b.ride.Tick <= world.Ticks(Patience):
	case b.client.away:
		r.park(b)
	default:
		b.queue.coast(b.ride.Tick)
		ok = true
	}
	return run.Input{}, ok
}

func (r *Referee) step(b *racingBike, in run.Input) {
	alerted, began := b.ride.Alert(), b.ride.Began
	if err := b.ride.Step(in); err != nil {
		r.log.Warn("a level failed", "level", r.round.track.Ref.ID, "error", err)
		r.notify([]action.ID{b.client.ID}, action.ReasonLevelFailed)
		r.end(b, action.Retired)
		return
	}
	b.noteInput(in)
	if b.ride.Began != began {
		b.queue.note(action.Edit{Kind: action.Restart, Tick: b.ride.Began})
	}
	if b.fate == action.Idled && !b.ride.Idled() {
		b.fate, r.published.changed = action.Riding, true
	}
	for i := range b.ride.Scene.Events {
		switch e := &b.ride.Scene.Events[i]; {
		case e.Kind == event.Destroy && e.Entity == level.Strawberry:
			r.strawberryGone(b, e)
		case e.Kind == event.Somersault:
			r.reward(b, score.Somersault)
		case e.Kind == event.Die:
			r.crash(b)
		case e.Kind == event.Finish:
			r.finish(b)
		}
	}
	switch {
	case !b.riding():
		b.live = b.live && b.client.predicts
	case serverRidden(b.client) && b.ride.Over():
		r.startAgain(b)
	case b.ride.Idled() && r.round.rules.Respawn: // the round no longer waits for it, but it may wake up
		r.seal(b, action.Idled)
	case b.ride.Idled():
		r.end(b, action.Idled)
	case serverRidden(b.client) && b.ride.Alert() > 0 && b.ride.Alert() != alerted: // the others work that out for themselves
		r.out.Send(b.client.ID, b.fromServer(&action.KillAlert{Seconds: int32(b.ride.Alert())}))
	}
}

func (r *Referee) crash(b *racingBike) {
	if !b.riding() {
		return
	}
	b.crashes++
	r.published.changed = true
	if r.round.rules == (race.Rules{}) {
		b.queue.note(action.Edit{Kind: action.Crash, Tick: b.ride.Tick})
		r.seal(b, action.Crashed)
	}
}

func (r *Referee) finish(b *racingBike) {
	ticks, clock := b.ride.Rider().Time, b.start+b.ride.Tick
	b.queue.note(action.Edit{Kind: action.Finish, Tick: b.ride.Tick, Value: ticks})
	r.reportFinish(b)
	switch {
	case !b.riding():
	case !r.round.rules.TimeAttack:
		b.time = b.start + b.ride.Time()
		r.reward(b, score.Finish)
		r.seal(b, action.Finished)
		if !b.client.isBot() { // a bot is there for company, and hurries nobody
			r.shorten(clock)
		}
	case b.time == 0 || ticks < b.time:
		b.time, b.timeSet, r.published.changed = ticks, clock, true
	}
}

// strawberryGone follows up a strawberry that has gone from one bike's world.
// That happens once in each, which matters: told twice, X-Moto leaves the level.
func (r *Referee) strawberryGone(b *racingBike, e *event.Event) {
	if serverRidden(b.client) {
		r.out.Send(b.client.ID, action.FromServer(&action.GameEvents{Events: event.Append(nil, e)}))
	}
	taken := r.round.taken
	if e.Player != 0 || !b.riding() || taken == nil || taken[e.Index] {
		return
	}
	taken[e.Index] = true
	r.reward(b, score.Strawberry)
	strawberry := slices.Index(r.round.track.Strawberries, e.Index)
	for _, rival := range r.round.bikes {
		if rival != b && rival.riding() {
			run.Take{Strawberry: strawberry}.Apply(rival.ride.World)
			rival.queue.note(action.Edit{Kind: action.Take, Tick: rival.ride.Tick, Value: strawberry})
		}
	}
}

func (r *Referee) reward(b *racingBike, feat score.Feat) {
	if !b.riding() {
		return
	}
	alive, before := 0, b.entrant.Points
	for _, other := range r.round.bikes {
		if other.riding() || other.fate == action.Finished {
			alive++
		}
	}
	r.rules.Reward(&b.entrant.Account, feat, alive)
	r.published.changed = r.published.changed || b.entrant.Points != before
}

// end stops a bike for good. That seals its fate, if nothing has yet.
func (r *Referee) end(b *racingBike, fate action.Fate) {
	b.live, b.queue.owed = false, true
	switch {
	case !b.riding():
	case b.time > 0:
		r.seal(b, action.Finished)
	default:
		r.seal(b, fate)
	}
}

// park gives up on a bike whose client is away. Unless that costs its one life, it goes on if the client comes back.
func (r *Referee) park(b *racingBike) {
	parked := b.riding() && r.round.rules != race.Rules{}
	r.end(b, action.Retired)
	b.parked = parked
}

// unpark puts a parked bike back in the round, with time for its inputs to arrive.
func (b *racingBike) unpark() {
	if b.parked {
		b.parked, b.live, b.fate, b.due = false, true, action.Riding, b.ride.Tick
	}
}

// seal decides how a bike's round has gone.
func (r *Referee) seal(b *racingBike, fate action.Fate) {
	b.fate, r.published.changed = fate, true
	r.out.Broadcast(r.ids(func(c *client) bool { return c.predicts && c != b.client }), action.Packet{
		From:   b.id(),
		Action: &action.Outcome{Finished: fate == action.Finished, Ticks: int32(cmp.Or(b.time, b.ride.Scene.Clock))},
	})
}
