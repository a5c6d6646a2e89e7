// Package racer is a client's side of races, on Berm's server or X-Moto's. It
// turns what the session receives and what the players press into a [View].
package racer

import (
	"slices"
	"time"

	"berm/game/level"
	"berm/game/run"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/predict"
)

// Session is the connection that a racer speaks on. Its methods must not
// block, except for FetchRaceLevel, which is called on another goroutine.
type Session interface {
	Send(a action.Action)
	// SendLossy sends an action that may be lost or overtaken.
	SendLossy(a action.Action)
	Reconnect()
	// FetchRaceLevel gets the file of the level that the server is racing.
	FetchRaceLevel(ref level.Ref) ([]byte, error)
}

// Racer is one machine's part in races. It never blocks, and belongs to one
// goroutine. Make it with the session, and tell it everything from the start.
type Racer struct {
	session Session
	levels  race.Levels

	connected  bool
	self       action.ID
	bermServer bool // the server is Berm's
	names      map[action.ID]string

	seats []action.Seat // none outside race mode
	plan  *action.RacePlan
	pause bool // is wanted
	race  mode // nil until both entered and connected
	view  View
}

// mode is what differs between the two kinds of server.
type mode interface {
	// enter asks the server for a place.
	enter()
	// receive reports whether the packet was for the race alone.
	receive(now time.Time, p action.Packet) bool
	update(now time.Time, inputs [action.MaxSeats]run.Input)
}

// New returns a racer that is not in race mode.
func New(session Session, levels race.Levels) *Racer {
	return &Racer{session: session, levels: levels, names: map[action.ID]string{}}
}

// Connected is to be called for each new connection of the session. BermServer
// says that the server knows Berm's race actions, and self is then our id.
func (r *Racer) Connected(self action.ID, bermServer bool) {
	if r.race != nil && bermServer != r.bermServer {
		r.race, r.view = nil, View{}
	}
	r.connected, r.self, r.bermServer = true, self, bermServer
	clear(r.names)
	r.enter()
}

// Enter enters race mode with one to four seats. Called again, it changes the
// seats for the next round.
func (r *Racer) Enter(seats []action.Seat) {
	again := r.Entered()
	seats = action.CleanSeats(seats)
	r.moveVotes(seats)
	r.seats = seats
	if !again || r.bermServer {
		r.enter()
	}
}

func (r *Racer) enter() {
	switch {
	case !r.connected || !r.Entered():
		return
	case !r.bermServer:
		r.race = &classicRace{Racer: r}
	case r.race == nil:
		r.race = &compactRace{Racer: r}
	}
	r.race.enter()
}

// Entered reports whether the racer is in race mode.
func (r *Racer) Entered() bool { return len(r.seats) > 0 }

// Leave returns to free riding.
func (r *Racer) Leave() {
	switch {
	case r.race == nil:
	case r.bermServer:
		r.session.Send(&action.ClientMode{Mode: action.ModeGhost})
	default: // X-Moto's server lets nobody out of its races
		r.connected = false
		r.session.Reconnect()
	}
	r.seats, r.plan, r.pause, r.race, r.view = nil, nil, false, nil, View{}
}

// SetReady says whether the players want the next round to start. A round's start clears it.
func (r *Racer) SetReady(ready bool) {
	r.view.Ready = ready
	r.ask(&action.RaceReady{Ready: ready})
}

// Vote has the player in one of the entered seats back one of the view's candidates.
func (r *Racer) Vote(seat int, level string) {
	r.view.Votes[seat] = level
	r.ask(&action.RaceVote{Seat: uint8(seat), Level: level})
}

// moveVotes has the votes follow their players to new seats.
func (r *Racer) moveVotes(seats []action.Seat) {
	var votes [action.MaxSeats]string
	for to, seat := range seats {
		same := func(old action.Seat) bool {
			return old.Profile == seat.Profile && (!old.Profile.IsZero() || old.Name == seat.Name) // a guest has only a name
		}
		if from := slices.IndexFunc(r.seats, same); from >= 0 {
			votes[to] = r.view.Votes[from]
		}
	}
	r.view.Votes = votes
}

// SetPlan sets the cup's levels and rules. The server takes it only from the host, in the lobby.
func (r *Racer) SetPlan(plan action.RacePlan) {
	plan.Levels = slices.Clone(plan.Levels[:min(len(plan.Levels), action.MaxRounds)])
	plan.Rounds = max(0, min(plan.Rounds, action.MaxRounds))
	plan.Minutes, plan.Bots = max(0, min(plan.Minutes, action.MaxMinutes)), max(0, min(plan.Bots, action.MaxBots))
	r.plan = &plan
	r.ask(r.plan)
}

// Start has the host's server go on from the lobby, results or standings without waiting for anybody.
func (r *Racer) Start() {
	if r.race == nil {
		r.SetReady(true) // the nearest thing that can wait for the connection
	}
	r.ask(&action.RaceStart{})
}

// Pause says whether the players want the race to stand still. It does only while nobody else is in it, as the view shows.
func (r *Racer) Pause(wanted bool) { r.pause = wanted }

func (r *Racer) ask(a action.Action) {
	if r.race != nil && r.bermServer {
		r.session.Send(a)
	}
}

// Receive takes a packet that the session received, and reports whether it
// was for the race alone. Rivals' frames and outcomes are not.
func (r *Racer) Receive(now time.Time, p action.Packet) bool {
	switch a := p.Action.(type) {
	case *action.ChangeName:
		r.names[p.From.Client] = action.CleanName(a.Name)
	case *action.ChangeClients:
		for _, change := range a.Changes {
			r.names[change.Client] = action.CleanName(change.Name)
			if change.Left {
				delete(r.names, change.Client)
			}
		}
	}
	return r.race != nil && p.From.Client == action.Server && r.race.receive(now, p)
}

// Update rides up to now with each seat's input. Call it for every drawn
// frame, in any phase. The view is valid until the racer's next call.
func (r *Racer) Update(now time.Time, inputs []run.Input) *View {
	if r.race != nil {
		var all [action.MaxSeats]run.Input
		copy(all[:], inputs)
		r.race.update(now, all)
	}
	return &r.view
}

// Stats returns how each seat's prediction has fared in this round.
func (r *Racer) Stats() []predict.Stats {
	var stats []predict.Stats
	if c, ok := r.race.(*compactRace); ok {
		for _, b := range c.bikes {
			stats = append(stats, b.Stats)
		}
	}
	return stats
}
