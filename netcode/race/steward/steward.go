// Package steward gives a server its races. It runs a referee on a goroutine of
// its own, so that neither a slow script nor loading a level holds up the server.
package steward

import (
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/referee"
	"berm/netcode/server"
)

// How many actions may wait for the referee. Controls wait for its next beat
// until there are wakeAt, and are lost beyond maxWaiting, as a datagram might be.
const (
	wakeAt     = 1024
	maxWaiting = 1 << 16
)

// Steward is a server's races. Its methods may be called from any goroutine.
type Steward struct {
	wake chan struct{}
	stop chan struct{}
	done sync.WaitGroup

	mu      sync.Mutex
	waiting []job

	working sync.Mutex // held while the referee works
	referee *referee.Referee
}

// job is an action for the referee, or else anything that is to be done to it.
type job struct {
	arrived time.Time
	from    action.ID
	action  action.Action
	do      func(*referee.Referee)
}

// Start plugs races into a server that is not serving yet. Close the steward after the server.
func Start(srv *server.Server, levels race.Levels, log *slog.Logger) *Steward {
	s := &Steward{
		wake: make(chan struct{}, 1), stop: make(chan struct{}),
		referee: referee.New(settings(srv.Settings().Race), levels, srv.Outlet(), log),
	}
	srv.Hooks.Races = s
	s.done.Go(s.run)
	return s
}

func settings(race config.Race) referee.Settings {
	plan := action.RacePlan{Levels: race.Levels, Rounds: race.Rounds, Vote: race.Vote}
	if race.Rules == config.RulesPot {
		plan.Rules = action.ForPot
	}
	return referee.Settings{
		Plan: plan, Seed: rand.Uint64(),
		TimeLimit: time.Duration(race.TimeLimit) * time.Second, AfterWinner: time.Duration(race.AfterWinner) * time.Second,
	}
}

// Close ends the races.
func (s *Steward) Close() {
	close(s.stop)
	s.done.Wait()
}

func (s *Steward) run() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for jobs := []job(nil); ; {
		select {
		case <-s.stop:
			return
		case <-s.wake:
		case <-timer.C:
		}
		s.mu.Lock()
		jobs, s.waiting = s.waiting, jobs[:0]
		s.mu.Unlock()
		if next := s.work(jobs); next.IsZero() {
			timer.Stop()
		} else {
			timer.Reset(time.Until(next))
		}
		clear(jobs)
	}
}

func (s *Steward) work(jobs []job) (next time.Time) {
	s.working.Lock()
	defer s.working.Unlock()
	for _, j := range jobs {
		if j.do != nil {
			j.do(s.referee)
		} else {
			s.referee.Receive(j.arrived, j.from, j.action)
		}
	}
	return s.referee.Advance(time.Now())
}

func (s *Steward) add(j job, urgent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if urgent || len(s.waiting) < maxWaiting {
		s.waiting = append(s.waiting, j)
	}
	if urgent || len(s.waiting) >= wakeAt {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

func (s *Steward) do(f func(*referee.Referee)) { s.add(job{do: f}, true) }

// Enter implements [server.Races].
func (s *Steward) Enter(now time.Time, c referee.Client, enter *action.RaceEnter) {
	s.do(func(r *referee.Referee) { r.Enter(now, c, enter) })
}

// Receive implements [server.Races].
func (s *Steward) Receive(arrived time.Time, from action.ID, a action.Action) {
	s.add(job{arrived: arrived, from: from, action: a}, !a.Kind().Lossy())
}

// Rename implements [server.Races].
func (s *Steward) Rename(client action.ID, name string) {
	s.do(func(r *referee.Referee) { r.Rename(client, name) })
}

// Leave implements [server.Races].
func (s *Steward) Leave(client action.ID, lost bool) {
	s.do(func(r *referee.Referee) { r.Leave(client, lost) })
}

// Reconfigure changes the time limits from the next round on, and the rest from the next cup.
func (s *Steward) Reconfigure(race config.Race) {
	s.do(func(r *referee.Referee) { r.Reconfigure(settings(race)) })
}

// Entrants returns the riders of the cup with their points, in order of arrival.
func (s *Steward) Entrants() []action.Entrant {
	s.working.Lock()
	defer s.working.Unlock()
	return s.referee.Entrants()
}
