package server

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
)

// How many actions may wait for the referee. Controls wait for its next tick
// until there are wakeAt, and are lost beyond maxWaiting, as a datagram might be.
const (
	wakeAt     = 1024
	maxWaiting = 1 << 16
)

// refereeLoop runs a referee on a goroutine of its own, so that neither a slow script nor loading a level holds up the server.
// The server queues jobs for it under its lock, and queueing never waits for the referee.
type refereeLoop struct {
	out  outlet
	wake chan struct{}
	stop context.CancelFunc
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

func startReferee(r *referee.Referee, out outlet) *refereeLoop {
	ctx, stop := context.WithCancel(context.Background())
	l := &refereeLoop{wake: make(chan struct{}, 1), stop: stop, referee: r, out: out}
	l.done.Go(func() { l.run(ctx) })
	return l
}

func refereeSettings(race config.Race) referee.Settings {
	return referee.Settings{
		Plan: referee.PlanFromSettings(race.Plan), Seed: rand.Uint64(),
		TimeLimit: time.Duration(race.TimeLimit) * time.Second, AfterWinner: time.Duration(race.AfterWinner) * time.Second,
	}
}

func (l *refereeLoop) close() {
	l.stop()
	l.done.Wait()
}

func (l *refereeLoop) run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for jobs := []job(nil); ; {
		select {
		case <-ctx.Done():
			return
		case <-l.wake:
		case <-timer.C:
		}
		l.out.beforeUpdate()
		l.mu.Lock()
		jobs, l.waiting = l.waiting, jobs[:0]
		l.mu.Unlock()
		if next := l.work(jobs); next.IsZero() {
			timer.Stop()
		} else {
			timer.Reset(time.Until(next))
		}
		clear(jobs)
	}
}

func (l *refereeLoop) work(jobs []job) (next time.Time) {
	l.working.Lock()
	defer l.working.Unlock()
	for _, j := range jobs {
		if j.do != nil {
			j.do(l.referee)
		} else {
			l.referee.Receive(j.arrived, j.from, j.action)
		}
	}
	next = l.referee.Advance(time.Now())
	l.out.afterUpdate(l.referee.Bikes())
	return next
}

func (l *refereeLoop) add(j job, urgent bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if urgent || len(l.waiting) < maxWaiting {
		l.waiting = append(l.waiting, j)
	}
	if urgent || len(l.waiting) >= wakeAt {
		select {
		case l.wake <- struct{}{}:
		default:
		}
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
