//go:build e2e && linux

// Package network_test joins Berm's session, berm-server and stock X-Moto over
// real sockets and through real NATs.
package network_test

import (
	"crypto/rand"
	"slices"
	"sync"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic/classictest"
	"berm/netcode/session"
)

// level is the one that a stock client is started on.
const levelID = "_iL03_"

// dialects gives each dialect's key: a session without one speaks only the classic dialect.
func dialects() map[string]*identity.Key {
	return map[string]*identity.Key{"classic": nil, "compact": identity.New()}
}

// seat names a rider in a way that outlasts a reconnection.
type seat struct {
	name   string
	number uint8
}

// client is the game without its window: a session, and a loop that feeds and drains it.
type client struct {
	*session.Session
	t     testing.TB
	name  string
	seats int

	mu   sync.Mutex
	seen map[seat][]receivedFrame
	chat []string
}

type receivedFrame struct {
	at    time.Time
	frame frame.Frame
}

func join(t testing.TB, host harness.Host, address, name string, key *identity.Key, seats int) *client {
	t.Helper()
	r := &client{t: t, name: name, seats: seats, seen: map[seat][]receivedFrame{}}
	r.Session = session.Start(host.Dialer(address), session.Options{Name: name, Key: key})
	t.Cleanup(func() { r.Close(); <-r.Done() })
	r.SetLevel(level.Ref{ID: levelID})
	go r.loop(classictest.Frames(t)[0])
	r.until("is connected", func(s session.Status) bool { return s.State == session.Connected })
	return r
}

func (r *client) loop(pose frame.Frame) {
	poses := slices.Repeat([]*frame.Frame{&pose}, r.seats)
	for began, ticks := time.Now(), time.Tick(time.Second/120); r.Status().State != session.Closed; <-ticks {
		pose.Time = float32(time.Since(began).Seconds())
		r.SendFrames(time.Now(), poses)
		r.mu.Lock()
		for _, e := range r.Drain() {
			switch a := e.Action.(type) {
			case *action.Frame:
				from := seat{e.Name, e.From.Seat}
				r.seen[from] = append(r.seen[from], receivedFrame{e.At, a.Frame})
			case *action.Chat:
				r.chat = append(r.chat, e.Name+": "+a.Text)
			}
		}
		r.mu.Unlock()
	}
}

func (r *client) until(what string, holds func(session.Status) bool) {
	r.t.Helper()
	testkit.Eventually(r.t, r.name+" "+what, func() bool { return holds(r.Status()) })
}

func usesUDP(s session.Status) bool { return s.UDP }

// sightings returns the frames of a seat that have come since a time.
func (r *client) sightings(of seat, since time.Time) []receivedFrame {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.seen[of]), func(s receivedFrame) bool { return s.at.Before(since) })
}

// sees waits for some more frames of each of a player's seats.
func (r *client) sees(name string, seats int) {
	r.t.Helper()
	since := time.Now()
	for number := range uint8(seats) {
		testkit.Eventually(r.t, r.name+" sees each seat of "+name, func() bool { return len(r.sightings(seat{name, number}, since)) >= 5 })
	}
}

func (r *client) heard(line string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.chat, line)
}

// repeat says something every second until it is heard, since a line may go down with its connection.
func repeat(t testing.TB, what string, say func(), heard func() bool) {
	t.Helper()
	var last time.Time
	testkit.Eventually(t, what, func() bool {
		if time.Since(last) > time.Second {
			say()
			last = time.Now()
		}
		return heard()
	})
}

// meet checks that riders see and hear each other.
func meet(a, b *client) {
	a.t.Helper()
	a.sees(b.name, b.seats)
	b.sees(a.name, a.seats)
	line := rand.Text()[:6] // short, since a test takes a long line on X-Moto's screen for its own
	repeat(a.t, b.name+" hears "+a.name, func() { _ = a.Chat(line) }, func() bool { return b.heard(a.name + ": " + line) })
}
