//go:build e2e && soak && linux

package soak_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"berm/config"
	"berm/e2e/harness"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic/classictest"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
	"berm/netcode/session"
)

const (
	beat        = time.Second / 15
	commonLevel = "common"
)

// crowd is players who come and go. Each session has a new name and key, so that
// whatever the server keeps of one shows.
type crowd struct {
	sync.WaitGroup
	dial   link.Dialer
	frames []frame.Frame

	mu     sync.Mutex
	counts map[string]int
}

// gather starts a crowd, which stays until the context ends.
func gather(ctx context.Context, t *testing.T, host harness.Host) *crowd {
	c := &crowd{dial: host.Dialer("127.0.0.1"), frames: classictest.Frames(t), counts: map[string]int{}}
	repeat := func(players int, longest time.Duration, play func(context.Context)) {
		for range players {
			c.Go(func() {
				for ctx.Err() == nil {
					playing, leave := context.WithTimeout(ctx, longest/4+rand.N(longest*3/4))
					play(playing)
					leave()
				}
			})
		}
	}
	for _, dialect := range []string{"classic", "compact"} {
		repeat(1, 4**length, func(ctx context.Context) { c.ride(ctx, dialect) }) // the server is never empty
		repeat(8, 4*time.Second, func(ctx context.Context) { c.ride(ctx, dialect) })
		repeat(1, 4*time.Minute, func(ctx context.Context) { c.stall(ctx, dialect) })
	}
	repeat(2, time.Minute, c.race)
	repeat(1, time.Minute, c.raceAsXMoto)
	repeat(2, 10*time.Second, c.sayNothing)
	repeat(2, 4*time.Second, c.useBoards)
	return c
}

func (c *crowd) count(what string, n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[what] += n
}

func (c *crowd) counted(what string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counts[what]
}

func roundsOf(mode config.Mode) string { return "rounds of " + string(mode) }

func newName() string { return fmt.Sprintf("rider%08x", rand.Uint32()) }

func (c *crowd) join(dialect string) (*session.Session, *faults) {
	options, faults := session.Options{Name: newName()}, &faults{}
	if dialect == "compact" {
		options.Key = identity.New()
	}
	return session.Start(faults.wrap(c.dial), options), faults
}

// leave ends a session, one time in three as a crash would.
func (c *crowd) leave(s *session.Session, f *faults) {
	if rand.N(3) == 0 {
		f.cut()
		c.count("cut connections", 1)
	}
	s.Close()
	<-s.Done()
}

// everyBeat calls a function until the context ends or it returns false.
func everyBeat(ctx context.Context, do func() bool) {
	for ctx.Err() == nil && do() {
		time.Sleep(beat)
	}
}

func (c *crowd) ride(ctx context.Context, dialect string) {
	s, faults := c.join(dialect)
	defer c.leave(s, faults)
	seats := 1 + rand.N(action.MaxSeats)
	s.SetSeats(racetest.Seats("seat", seats))
	s.SetLevel(level.Ref{ID: commonLevel})
	everyBeat(ctx, func() bool {
		s.SendFrames(time.Now(), slices.Repeat([]*frame.Frame{&c.frames[rand.N(len(c.frames))]}, seats))
		frames := 0
		for _, e := range s.Drain() {
			if e.Kind == session.Joined {
				c.count(dialect+" visits", 1)
			} else if _, ok := e.Action.(*action.Frame); ok {
				frames++
			}
		}
		c.count(dialect+" frames", frames)
		c.fidget(s)
		return true
	})
}

// fidget now and then does what a player might. Offline, that is lost.
func (c *crowd) fidget(s *session.Session) {
	switch rand.N(300) {
	case 0:
		s.SetName(newName())
	case 1:
		s.SetLevel(level.Ref{ID: "level of " + newName()})
	case 2:
		s.SetLevel(level.Ref{ID: commonLevel})
	case 3:
		_ = s.Chat("hello from " + newName())
	case 4:
		_ = s.Console("help")
	case 5:
		s.SendOutcome(0, action.Outcome{Finished: true, Ticks: 1234})
	case 6:
		s.Fetch(level.Ref{ID: commonLevel})
	case 7:
		seats := racetest.Seats(newName(), 1+rand.N(action.MaxSeats))
		seats[0].Livery = uint8(rand.N(action.Liveries))
		s.SetSeats(seats)
		c.count("changes of seats", 1)
	case 8:
		_ = s.ChatAs(uint8(rand.N(action.MaxSeats)), "hello from the sofa")
	}
}

// stall joins, and then only writes, until the server drops it.
func (c *crowd) stall(ctx context.Context, dialect string) {
	s, faults := c.join(dialect)
	defer c.leave(s, faults)
	s.SetLevel(level.Ref{ID: commonLevel})
	if _, err := s.Await(ctx, func(s session.Status) bool { return s.State == session.Connected }); err == nil {
		faults.stall()
		everyBeat(ctx, func() bool {
			return !slices.ContainsFunc(s.Drain(), func(e session.Event) bool { return e.Kind == session.Disconnected })
		})
	}
}

// race has no levels, and so fetches each from the server.
func (c *crowd) race(ctx context.Context) {
	faults := &faults{}
	r := racetest.Join(faults.wrap(c.dial), newName(), racetest.Levels{}, racetest.After(rand.N(100)), racetest.Dawdler)
	defer c.leave(r.Session, faults)
	everyBeat(ctx, func() bool {
		was := r.View.Phase
		r.CatchUp()
		if r.View.Phase != was && r.View.Phase == action.Results {
			c.count("compact rounds", 1)
			c.count(roundsOf(config.Modes()[r.View.Plan.Mode]), 1)
			if slices.ContainsFunc(r.View.Entrants, func(e racer.Entrant) bool { return e.Bot && e.Fate != action.Waiting }) {
				c.count("rounds with bots", 1)
			}
		}
		if rand.N(15) == 0 {
			r.SetReady(true)
		}
		return true
	})
}

// raceAsXMoto stays away half the time, since bots ride no level that X-Moto has.
func (c *crowd) raceAsXMoto(ctx context.Context) {
	if rand.N(2) == 0 {
		<-ctx.Done()
		return
	}
	s, faults := c.join("classic")
	defer c.leave(s, faults)
	everyBeat(ctx, func() bool {
		for _, e := range s.Drain() {
			if e.Kind == session.Joined {
				s.Send(&action.ClientMode{Mode: action.ModeRace})
			} else if _, ok := e.Action.(*action.PrepareToPlay); ok {
				c.count("classic rounds", 1)
			}
		}
		s.SendLossy(&action.PlayerControl{Control: action.Throttle, Value: rand.Float32()})
		return true
	})
}

// sayNothing connects, and waits to be thrown out.
func (c *crowd) sayNothing(ctx context.Context) {
	if l, err := c.dial(ctx); err == nil {
		defer l.Close()
		defer context.AfterFunc(ctx, func() { l.Close() })()
		_, _ = io.Copy(io.Discard, l)
		c.count("silent connections", 1)
	}
}
