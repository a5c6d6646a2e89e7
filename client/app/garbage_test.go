package app_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/render/figure"
	"berm/game/frame"
	"berm/game/geom"
	"berm/netcode/host"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

// crowd is 64 riders on other machines, who creep along behind the start. So the same few are named all the while.
type crowd struct {
	sessions []*session.Session
	began    time.Time
	start    geom.Vec
}

func gather(t *testing.T, m *apptest.Machine, address string) *crowd {
	c, data := &crowd{began: time.Now(), start: m.Ride(0).Track.Level.Start()}, t.TempDir()
	for i := range 64 / action.MaxSeats {
		options := session.Options{Key: identity.New()}
		for seat := range action.MaxSeats {
			options.Seats = append(options.Seats, action.Seat{Name: fmt.Sprint("Rider", action.MaxSeats*i+seat)})
		}
		s, _, err := m.Network.Join(address, join.Options{Session: options, Data: data})
		if err != nil {
			t.Fatal(err)
		}
		s.SetLevel(m.Ride(0).Track.Ref)
		c.sessions = append(c.sessions, s)
	}
	return c
}

func (c *crowd) ride() {
	seconds := time.Since(c.began).Seconds()
	for i, s := range c.sessions {
		var seats []*frame.Frame
		for seat := range action.MaxSeats {
			pose := figure.Standing(c.start.Sub(geom.V(1+0.1*float64(action.MaxSeats*i+seat)+0.01*seconds, 0)))
			seats = append(seats, new(frame.FromPose(&pose, seconds)))
		}
		s.SendFrames(time.Now(), seats)
		s.Drain()
	}
}

func (c *crowd) leave() {
	for _, s := range c.sessions {
		s.Close()
	}
}

// Drawing the world has a test of its own, in package render.
func TestAFrameOfFourSeatsAmongACrowdMakesNoGarbage(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		address := m.Network.Serve(host.Options{}).Address
		m = m.Neighbour("Bob", app.Options{Join: address, Level: "berm_rolling_pastures", Players: 4})
		m.On("ride")
		m.Until("the connection", m.Connected)
		others := gather(t, m, address)
		defer others.leave()
		m.Until("the crowd is seen", func() bool {
			others.ride()
			return len(m.App.Runner.Frame.Bikes) == 4+64
		})
		check := func(state string) {
			// Now and then a buffer grows, or a word is shown for the first time.
			const warmUp, frames, allowed = 50, 100, 10
			dirty := 0
			for i := range warmUp + frames {
				others.ride()
				if m.Allocations() > 0 && i >= warmUp {
					dirty++
				}
			}
			if dirty > allowed {
				t.Errorf("%s, %d of %d frames made garbage", state, dirty, frames)
			}
		}
		check("waiting at the start")
		m.Hold(ebiten.KeyArrowUp, true)
		check("riding")
		m.Hold(ebiten.KeyArrowLeft, true)
		m.Until("a crash", m.Ride(0).Down)
		check("after a crash")
	})
}
