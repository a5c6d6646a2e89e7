// Package referee runs a server's races: who takes part, on which level, how
// every bike rides, and who wins. It is a state machine that is told the time,
// with no goroutine, clock or socket of its own.
package referee

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/referee/score"
)

// Sender sends a referee's packets. Its methods must not block, and keep none of their slices.
type Sender interface {
	Send(to action.ID, p action.Packet)
	SendLossy(to action.ID, p action.Packet)
	Broadcast(to []action.ID, p action.Packet)
	// Show sends each viewer what is due to it of an update's frames.
	Show(viewers []Viewer, frames []RiderFrame)
	// SetLevel tells the whole server which level a client is on.
	SetLevel(client action.ID, ref level.Ref)
}

// Viewer is a client that is due frames.
type Viewer struct {
	Client action.ID
	Own    *frame.Frame // of a bike that only the server rides; X-Moto expects it from [action.Server]
	Rivals bool         // it is due the frames that are not of its own riders
}

// RiderFrame is a rider's frame.
type RiderFrame struct {
	Rider action.Rider
	Frame frame.Frame
}

// Referee runs one cup after another. It belongs to one goroutine, which calls
// [Referee.Advance] after any other method, and again at the time that it returns.
type Referee struct {
	settings Settings
	out      Sender
	log      *slog.Logger
	random   *rand.Rand

	clients []*client             // in order of arrival, those who are away included
	present map[action.ID]*client // the others
	arrived time.Time             // when the newest came

	unseated []*entrant        // who have left their seats, and keep their points
	votes    map[player]string // for the next level

	rotation rotation
	replan   bool // the settings have a new plan, which waits for the lobby
	rules    score.Rules
	// number counts the cup's rounds, and round is the last of them. It is nil in the lobby.
	number int
	round  *round

	phase    action.Phase
	began    time.Time // the phase
	until    time.Time // when it ends at the latest; zero for no limit
	skipWait bool      // the host has said to go on

	stopwatch race.Stopwatch // by which all those times go
	published published
}

// New returns a referee with nobody in its lobby.
func New(settings Settings, levels race.Levels, out Sender, log *slog.Logger) *Referee {
	random := rand.New(rand.NewPCG(settings.Seed, 0))
	return &Referee{
		settings: settings, out: out, log: log, random: random,
		present:  map[action.ID]*client{},
		votes:    map[player]string{},
		rotation: rotation{levels: levels, random: random, log: log, plan: settings.Plan},
		rules:    score.New(settings.Plan.Rules),
	}
}

// Reconfigure changes the settings: the time limits from the next round on, and the plan from the next cup.
func (r *Referee) Reconfigure(settings Settings) {
	r.settings, r.replan = settings, true
	r.adoptPlan()
}

func (r *Referee) adoptPlan() {
	if r.replan && r.phase == action.Lobby && !r.rotation.picked {
		r.rotation.setPlan(r.settings.Plan, false)
		r.replan, r.published.changed = false, true
	}
}

// Receive takes an action from a client in race mode, and the time when it arrived.
func (r *Referee) Receive(arrived time.Time, from action.ID, a action.Action) {
	c := r.present[from]
	if c == nil {
		return
	}
	switch a := a.(type) {
	case *action.PlayerControl:
		if b := c.bike(0); b != nil {
			b.held.move(a)
		}
	case *action.RaceInput:
		r.takeInput(r.stopwatch.Read(arrived), c, a)
	case *action.RacePause:
		r.setPaused(arrived, a.Paused)
	case *action.RaceLoaded:
		if r.round != nil && a.Round == r.round.name {
			c.loaded = true
			r.startLate(r.stopwatch.Read(arrived), c)
		}
	case *action.LevelRequest:
		r.sendChunk(c, a)
	default:
		r.takeLobbyAction(c, a)
	}
}

func (r *Referee) takeLobbyAction(c *client, a action.Action) {
	switch a := a.(type) {
	case *action.RaceLevels:
		c.levels = slices.Sorted(slices.Values(a.Keys))
	case *action.RaceReady:
		c.ready = a.Ready
	case *action.RaceVote:
		r.takeVote(c, a)
	case *action.RaceStart:
		r.skipWait = r.skipWait || c.Host
	case *action.RacePlan:
		if c.Host && r.phase == action.Lobby {
			r.rotation.setPlan(*a, true)
		}
	}
	r.published.changed = true
}

// Advance does all that is due. It returns when there is more to do, or the
// zero time if nothing happens until a client acts.
func (r *Referee) Advance(now time.Time) time.Time {
	r.setPaused(now, r.stopwatch.Paused())
	if r.stopwatch.Paused() {
		r.published.told = time.Time{} // the gap between two states would never pass
		return r.publish(r.stopwatch.Read(now))
	}
	return r.stopwatch.When(r.advance(r.stopwatch.Read(now)))
}

func (r *Referee) advance(now time.Time) time.Time {
	for {
		var next time.Time
		phase := r.phase
		switch phase {
		case action.Lobby:
			next = r.waitInLobby(now)
		case action.Loading:
			next = r.waitForLoading(now)
		case action.Countdown, action.Racing:
			next = r.runRound(now)
		case action.Results, action.Standings:
			next = r.waitAfterRound(now)
		}
		if r.phase == phase {
			return earliest(next, r.publish(now))
		}
	}
}

// earliest returns the earlier of two times, of which the zero time is never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// ids returns the clients that are present and pass a test.
func (r *Referee) ids(wanted func(*client) bool) []action.ID {
	var ids []action.ID
	for _, c := range r.clients {
		if !c.away && !c.isBot() && wanted(c) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// anybody reports whether some client that is present passes a test.
func (r *Referee) anybody(test func(*client) bool) bool {
	return slices.ContainsFunc(r.clients, func(c *client) bool { return !c.away && !c.isBot() && test(c) })
}

// Tests for ids and anybody. A client that does not predict, such as X-Moto, has its bike ridden by the server alone.
func everybody(*client) bool      { return true }
func predicts(c *client) bool     { return c.predicts }
func serverRidden(c *client) bool { return !c.predicts && !c.isBot() }
func isReady(c *client) bool      { return c.ready || !c.predicts }
func unready(c *client) bool      { return !isReady(c) }
func isHost(c *client) bool       { return c.Host && c.predicts }
