package console

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"berm/netcode/protocol/command"
	"berm/netcode/server"
)

// How many of the players who have left can still be banned or muted, and for how long. They are kept in memory only.
const (
	MaxLeft  = 200
	LeftTime = time.Hour
)

type departure struct {
	target
	at time.Time
}

type departures struct {
	mu   sync.Mutex
	list []departure // the latest first
}

func (d *departures) add(info server.Info, seat int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.list = slices.Insert(d.list[:min(len(d.list), MaxLeft-1)], 0, departure{target{Info: info, seat: seat}, time.Now()})
}

func (d *departures) lately() []departure {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.list = slices.DeleteFunc(d.list, func(gone departure) bool { return time.Since(gone.at) > LeftTime })
	return slices.Clone(d.list)
}

func (c *Console) clientLeft(was server.Info) {
	for seat := range was.Seats {
		c.left.add(was, seat)
	}
}

// seatsLeft notes the players who get up while their machine stays.
func (c *Console) seatsLeft(was, now server.Info) {
	staying := map[string]bool{}
	for seat := range now.Wishes {
		staying[c.mark(now, seat)] = true
	}
	for seat := range was.Seats {
		if !staying[c.mark(was, seat)] {
			c.left.add(was, seat)
		}
	}
}

// Left is the result of lsleft, the latest first.
type Left struct {
	Players []LeftPlayer `json:"players"`
}

// LeftPlayer is a player who has left lately. Somebody else may have their seat by now, so they have a handle and no plain ID.
type LeftPlayer struct {
	Handle  string     `json:"handle"`
	Name    string     `json:"name"`
	Address netip.Addr `json:"address,omitzero"`
	Ago     int64      `json:"ago_s"`
}

// Text implements [command.Result].
func (l Left) Text() string {
	return command.Columns(l.Players, "Nobody has left lately", "ID\tNAME\tADDRESS\tLEFT", func(p LeftPlayer) string {
		return fmt.Sprintf("%s\t%s\t%s\t%v ago", p.Handle, p.Name, addressText(p.Address), time.Duration(p.Ago)*time.Second)
	})
}

func (c *Console) listLeft(context.Context, command.Call) (command.Result, error) {
	left, listed := Left{Players: []LeftPlayer{}}, map[string]bool{}
	for _, gone := range c.left.lately() {
		if mark := c.mark(gone.Info, gone.seat); !listed[mark] {
			listed[mark] = true
			left.Players = append(left.Players, LeftPlayer{
				Handle: c.handle(gone.Info, gone.seat), Name: gone.name(), Address: gone.Address, Ago: int64(time.Since(gone.at).Seconds()),
			})
		}
	}
	return left, nil
}
