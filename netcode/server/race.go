package server

import (
	"slices"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
)

// inviteGap is the least time between two notices that a race has opened.
const inviteGap = 30 * time.Second

// Races handles the clients in race mode. Its methods are called under the
// server's lock, so they must neither block nor call the server.
type Races interface {
	// Enter is given the seats as they were granted, or nil for a client that does not predict its bikes.
	Enter(now time.Time, c referee.Client, enter *action.RaceEnter)
	Receive(arrived time.Time, from action.ID, a action.Action)
	Rename(client action.ID, name string)
	// Leave is told whether the client's connection ended without a word.
	Leave(client action.ID, lost bool)
}

func (s *Server) takeForRace(now time.Time, c *Client, a action.Action) {
	switch a := a.(type) {
	case *action.RaceEnter:
		s.enterRace(now, c, a)
	case *action.ClientMode:
		if a.Mode == action.ModeRace {
			s.enterRace(now, c, nil)
			return
		}
		if c.mode == action.ModeRace {
			s.Hooks.Races.Leave(c.id, false)
		}
		s.setLevel(c, level.Ref{})
		c.mode = action.ModeGhost
		s.announce(c)
	case *action.PlayerControl, *action.RaceInput, *action.RaceLevels, *action.RaceReady,
		*action.RaceVote, *action.RacePlan, *action.RaceStart, *action.RaceLoaded:
		if c.mode == action.ModeRace {
			s.Hooks.Races.Receive(now, c.id, a)
		}
	}
}

func (s *Server) enterRace(now time.Time, c *Client, enter *action.RaceEnter) {
	if !c.named() {
		return
	}
	if c.mode == action.ModeGhost {
		s.setLevel(c, level.Ref{})
	}
	if s.Hooks.Races == nil {
		c.Tell("This server runs no races.")
		return
	}
	if c.mode == action.ModeGhost {
		s.invite(now, c)
		c.mode = action.ModeRace
		s.announce(c)
	}
	if enter != nil {
		enter.Seats = slices.Clone(c.seats) // as they were granted
	}
	s.Hooks.Races.Enter(now, referee.Client{ID: c.id, Name: c.name, Livery: c.seats[0].Livery, Key: c.guest.Key, Host: c.isHost()}, enter)
}

// invite tells the free riders if a client is about to be the first in a race.
func (s *Server) invite(now time.Time, first *Client) {
	if now.Sub(s.invited) < inviteGap || slices.ContainsFunc(s.clients, func(c *Client) bool { return c.mode == action.ModeRace }) {
		return
	}
	s.invited = now
	others := only(s.clients, func(c *Client) bool { return c != first })
	s.broadcast(others, action.FromServer(&action.Chat{Text: first.name + " has opened a race."}))
}

// Outlet returns how a referee speaks to the server's racers. It skips a client that has left the race.
func (s *Server) Outlet() referee.Outlet { return outlet{s} }

type outlet struct{ s *Server }

func (o outlet) racer(id action.ID) *Client {
	if c := o.s.byID[id]; c != nil && c.mode == action.ModeRace {
		return c
	}
	return nil
}

func (o outlet) Send(to action.ID, p action.Packet) { o.Broadcast([]action.ID{to}, p) }

func (o outlet) Broadcast(to []action.ID, p action.Packet) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	racers := make([]*Client, 0, len(to))
	for _, id := range to {
		if c := o.racer(id); c != nil {
			racers = append(racers, c)
		}
	}
	o.s.broadcast(racers, p)
}

func (o outlet) SendLossy(to action.ID, p action.Packet) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	if c := o.racer(to); c != nil {
		_ = c.conn.SendLossy(p) // a client is not sent what it would not understand
	}
}

func (o outlet) Show(viewers []action.ID, frames []referee.Shown) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	out := &o.s.relay
	defer out.fanout.Flush()
	for i := range frames {
		out.fanout.Add(frames[i].Rider, &frames[i].Frame)
	}
	for _, id := range viewers {
		out.picks = out.picks[:0]
		for i := range frames {
			if frames[i].Rider.Client != id {
				out.picks = append(out.picks, i)
			}
		}
		o.show(id)
	}
}

func (o outlet) ShowOwn(frames []referee.Shown) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	out := &o.s.relay
	defer out.fanout.Flush()
	for i := range frames {
		out.picks = append(out.picks[:0], out.fanout.Add(action.Rider{Client: action.Server}, &frames[i].Frame))
		o.show(frames[i].Rider.Client)
	}
}

// show sends a racer the frames that have been picked.
func (o outlet) show(to action.ID) {
	if c, out := o.racer(to), &o.s.relay; c != nil {
		out.fanout.Send(c.conn, out.picks)
		o.s.stats.FramesRelayed += uint64(len(out.picks))
	}
}

func (o outlet) SetLevel(client action.ID, ref level.Ref) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	if c := o.racer(client); c != nil {
		o.s.setLevel(c, ref)
	}
}
