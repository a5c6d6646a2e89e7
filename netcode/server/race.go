package server

import (
	"slices"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
)

// raceNoticeGap is the least time between two notices that a race has opened.
const raceNoticeGap = 30 * time.Second

// Entrants returns the riders of the cup with their points, in order of arrival. A server without races has none.
func (s *Server) Entrants() []action.Entrant {
	if s.referee == nil {
		return nil
	}
	return s.referee.entrants()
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
			s.referee.leave(c.id, false)
		}
		s.setLevel(c, level.Ref{})
		c.mode = action.ModeGhost
		s.announce(c)
	case *action.PlayerControl, *action.RaceInput, *action.RaceLevels, *action.RaceReady,
		*action.RaceVote, *action.RacePlan, *action.RaceStart, *action.RaceLoaded, *action.RacePause:
		if c.mode == action.ModeRace {
			s.referee.receive(now, c.id, a)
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
	if s.referee == nil {
		c.Notify(action.ReasonNoRaces)
		return
	}
	if c.mode == action.ModeGhost {
		s.announceRace(now, c)
		c.mode = action.ModeRace
		s.announce(c)
	}
	if enter != nil {
		enter.Seats = slices.Clone(c.seats) // as they were granted
	}
	s.referee.enter(now, referee.ClientInfo{ID: c.id, Name: c.name, Livery: c.seats[0].Livery, Key: c.hello.Key, Host: c.isHost()}, enter)
}

// announceRace tells the free riders if a client is about to be the first in a race.
func (s *Server) announceRace(now time.Time, first *Client) {
	if now.Sub(s.raceAnnounced) < raceNoticeGap ||
		slices.ContainsFunc(s.clients, func(c *Client) bool { return c.mode == action.ModeRace }) {
		return
	}
	s.raceAnnounced = now
	others := only(s.clients, func(c *Client) bool { return c != first })
	s.broadcast(others, action.FromServer(action.NewNotice(action.ReasonRaceOpened, action.Text(first.name))))
}
