package server

import (
	"math/rand/v2"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/internal/alarm"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
)

// How many actions may wait for the referee. Controls wait for its next tick
// until there are wakeAt, and are lost beyond maxWaiting, as a datagram might be.
const (
	wakeAt     = 1024
	maxWaiting = 1 << 16
)

// refereeLoop runs a referee beside the server, so that neither a slow script nor loading a level holds up the server.
// The server queues jobs for it under its lock, and queueing never waits for the referee.
type refereeLoop struct {
	out outlet

	mu      sync.Mutex
	alarm   alarm.Alarm // that calls update
	waiting []job
	hurried bool // the jobs are not to wait for the referee's next tick
	closed  bool

	working sync.Mutex // held while the referee works
	referee *referee.Referee
	jobs    []job // the list that was done last, for reuse
}

// job is an action for the referee, or else anything that is to be done to it.
type job struct {
	arrived time.Time
	from    action.ID
	action  action.Action
	do      func(*referee.Referee)
}

func startReferee(r *referee.Referee, out outlet) *refereeLoop {
	l := &refereeLoop{out: out, referee: r}
	l.alarm = alarm.New(l.update)
	return l
}

// useAlarm changes to another kind of alarm.
func (l *refereeLoop) useAlarm(open func(call func()) alarm.Alarm) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.alarm.Close()
	l.alarm = open(l.update)
	l.alarm.Set(0)
}

func refereeSettings(race config.Race) referee.Settings {
	return referee.Settings{
		Plan: referee.PlanFromSettings(race.Plan), Seed: rand.Uint64(),
		TimeLimit: time.Duration(race.TimeLimit) * time.Second, AfterWinner: time.Duration(race.AfterWinner) * time.Second,
	}
}

// close waits for an update that is under way.
func (l *refereeLoop) close() {
	l.working.Lock()
	defer l.working.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.alarm.Close()
}

// update does the jobs and whatever else is due, and sets the alarm for the next time.
func (l *refereeLoop) update() {
	l.working.Lock()
	defer l.working.Unlock()
	if l.closed { // which changes only under both locks
		return
	}
	l.out.beforeUpdate()
	l.mu.Lock()
	l.jobs, l.waiting, l.hurried = l.waiting, l.jobs[:0], false
	l.mu.Unlock()
	for _, j := range l.jobs {
		if j.do != nil {
			j.do(l.referee)
		} else {
			l.referee.Receive(j.arrived, j.from, j.action)
		}
	}
	clear(l.jobs)
	next := l.referee.Advance(time.Now())
	l.out.afterUpdate(l.referee.Bikes())

	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.hurried && !next.IsZero() {
		l.alarm.Set(time.Until(next))
	}
}

func (l *refereeLoop) add(j job, urgent bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if urgent || len(l.waiting) < maxWaiting {
		l.waiting = append(l.waiting, j)
	}
	if (urgent || len(l.waiting) >= wakeAt) && !l.hurried && !l.closed {
		l.hurried = true
		l.alarm.Set(0)
	}
}

func (l *refereeLoop) do(f func(*referee.Referee)) { l.add(job{do: f}, true) }

func (l *refereeLoop) enter(now time.Time, c referee.ClientInfo, enter *action.RaceEnter) {
	l.do(func(r *referee.Referee) { r.Enter(now, c, enter) })
}

func (l *refereeLoop) receive(arrived time.Time, from action.ID, a action.Action) {
	l.add(job{arrived: arrived, from: from, action: a}, !a.Kind().Lossy())
}

func (l *refereeLoop) rename(client action.ID, name string) {
	l.do(func(r *referee.Referee) { r.Rename(client, name) })
}

// leave is told whether the client's connection was lost, as opposed to ended by either side.
func (l *refereeLoop) leave(client action.ID, lost bool) {
	l.do(func(r *referee.Referee) { r.Leave(client, lost) })
}

func (l *refereeLoop) reconfigure(race config.Race) {
	l.do(func(r *referee.Referee) { r.Reconfigure(refereeSettings(race)) })
}

func (l *refereeLoop) entrants() []action.Entrant {
	l.working.Lock()
	defer l.working.Unlock()
	return l.referee.Entrants()
}
