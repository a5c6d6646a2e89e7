//go:build e2e && linux

// Package load is a crowd of free riders for a server on loopback. It is the
// same for X-Moto's server and Berm's, and counts and times what they deliver.
package load

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/frame"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// Beat is the time between a rider's frames, as X-Moto sends them.
const Beat = 100 * time.Millisecond

// maxHandshakes is how many riders may be shaking hands at once. Real ones have a machine
// each for that, and X-Moto's server has a short backlog.
const maxHandshakes = 4

// Plan describes a crowd.
type Plan struct {
	Size    int
	Room    int    // riders on each level; 0 for all on one
	Level   string // of the first room
	Compact bool
	// Run is what every rider does, forwards and then backwards. Each in a room
	// is Spacing metres to the right of the one before.
	Run     []frame.Frame
	Spacing float32
}

// Crowd rides until it is stopped, or its benchmark ends.
type Crowd struct {
	Plan
	// JoinTime is from the first connection until all have bound their sockets, and know each other.
	JoinTime time.Duration

	tb      testing.TB
	host    harness.Host
	ctx     context.Context
	meter   conn.Meter
	riders  []*loadClient
	running sync.WaitGroup

	mu       sync.Mutex
	byID     map[action.ID]*loadClient
	tally    tally
	complete bool // all have joined
}

// Gather returns once the whole crowd rides on the server of a host.
func Gather(tb testing.TB, host harness.Host, plan Plan) *Crowd {
	tb.Helper()
	if plan.Room == 0 {
		plan.Room = plan.Size
	}
	c := &Crowd{Plan: plan, tb: tb, host: host, ctx: tb.Context(), byID: map[action.ID]*loadClient{}}
	tb.Cleanup(func() {
		c.running.Wait()
		for _, r := range c.riders {
			r.socket.close()
		}
	})
	if err := host.Do(c.openSockets); err != nil {
		tb.Fatal(err)
	}
	c.running.Go(c.pump)
	began := time.Now()
	handshakes := make(chan struct{}, maxHandshakes)
	for _, r := range c.riders {
		handshakes <- struct{}{}
		c.running.Go(func() {
			first, err := r.join()
			<-handshakes
			if err == nil {
				err = r.serve(first)
			}
			if c.ctx.Err() == nil {
				tb.Errorf("rider %d: %v", r.index, err)
			}
		})
	}
	testkit.Eventually(tb, "the whole crowd rides", func() bool {
		return tb.Failed() || !slices.ContainsFunc(c.riders, func(r *loadClient) bool { return !r.settled() })
	})
	c.JoinTime = time.Since(began)
	if tb.Failed() {
		tb.FailNow()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.complete = true
	return c
}

func (c *Crowd) openSockets() error {
	for i := range c.Size {
		r, err := newRider(c, i)
		if err != nil {
			return err
		}
		c.riders = append(c.riders, r)
	}
	return nil
}

func (c *Crowd) level(index int) string {
	if room := index / c.Room; room > 0 {
		return fmt.Sprint(c.Level, room)
	}
	return c.Level
}

// learn notes the riders' ids. A rider's name is its index.
func (c *Crowd) learn(changes []action.ClientChange) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, change := range changes {
		if index, err := strconv.Atoi(change.Name); err == nil {
			c.byID[change.Client] = c.riders[index]
		}
	}
}
