package racetest

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"berm/e2e/testkit"
	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racer"
	"berm/netcode/session"
)

// FrameTime is less than a tick, so that a pilot is asked for each.
const FrameTime = 5 * time.Millisecond

// Seats returns so many seats, called name, name2 and so on.
func Seats(name string, n int) []action.Seat {
	seats := []action.Seat{Seat(name)}
	for len(seats) < n {
		seats = append(seats, Seat(fmt.Sprint(name, len(seats)+1)))
	}
	return seats
}

// Seat returns a seat with a profile, whose id is the same whenever its first name is.
func Seat(name string) action.Seat {
	sum := sha256.Sum256([]byte(name))
	return action.Seat{Name: name, Profile: profile.ID(sum[:])}
}

// Client is the game in race mode without its window: a session, a racer and a pilot for each seat.
type Client struct {
	*racer.Racer
	Session *session.Session
	Pilots  []Pilot
	View    *racer.View
	Rides   []racer.Ride // that have ended

	drawn time.Time
}

// Join starts to join a server's races. Close the session afterwards.
func Join(dial link.Dialer, name string, levels race.Levels, pilots ...Pilot) *Client {
	s := session.Start(dial, session.Options{Name: name, Key: identity.New()})
	c := &Client{Racer: racer.New(s, levels), Session: s, Pilots: pilots, View: &racer.View{}, drawn: time.Now()}
	c.Enter(Seats(name, len(pilots)))
	return c
}

// Hear gives the racer what the session has received.
func (c *Client) Hear() {
	for _, e := range c.Session.Drain() {
		switch e.Kind {
		case session.Joined:
			c.Connected(e.Action.(*action.Welcome).Client, c.Session.Can(action.KindRaceEnter))
		case session.Received:
			c.Receive(e.At, e.Packet)
		}
	}
}

// CatchUp runs every frame that is due, so that a busy machine changes no ride.
func (c *Client) CatchUp() {
	for c.Hear(); time.Since(c.drawn) >= FrameTime; {
		c.drawn = c.drawn.Add(FrameTime)
		c.View = c.Update(c.drawn, Inputs(c.View, c.Pilots))
		c.Rides = append(c.Rides, c.View.Ended...)
	}
}

// RideUntil keeps clients riding until a condition holds.
func RideUntil(t *testing.T, what string, holds func() bool, clients ...*Client) {
	t.Helper()
	testkit.Eventually(t, what, func() bool {
		for _, c := range clients {
			c.CatchUp()
		}
		return holds()
	})
}
