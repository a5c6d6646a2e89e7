package compact

import (
	"encoding/binary"
	"math"

	"berm/game/run"
	"berm/netcode/protocol/action"
)

// raceCommands are the actions of races, as docs/developers/compact-races.md describes them.
func raceCommands() []command {
	return []command{
		define(medium, func(c *coder, a *action.RaceEnter) {
			list(c, &a.Seats, action.MaxSeats, c.seat)
			c.Uint32(&a.Round)
		}),
		define(huge, func(c *coder, a *action.RaceLevels) { list(c, &a.Keys, action.MaxKnownLevels, c.Uint32) }),
		define(small, func(c *coder, a *action.RaceReady) { c.flag(&a.Ready) }),
		define(medium, func(c *coder, a *action.RaceVote) {
			integer(c, &a.Seat, 0, action.MaxSeats-1)
			c.level(&a.Level)
		}),
		define(huge, (*coder).plan),
		define(small, func(*coder, *action.RaceStart) {}),
		define(small, func(c *coder, a *action.RaceLoaded) { c.Uint32(&a.Round) }),
		define(huge, (*coder).raceState),
		define(small, func(c *coder, a *action.RaceMode) { c.flag(&a.Racing) }),
		define(small, func(c *coder, a *action.RacePause) { c.flag(&a.Paused) }),
		define(maxBundle, func(c *coder, a *action.RaceInput) {
			c.Uint32(&a.Round)
			c.count(&a.Stamp)
			list(c, &a.Seats, action.MaxSeats, func(seat *action.SeatInput) {
				c.tick(&seat.From)
				list(c, (*[]run.Hold)(&seat.Holds), action.MaxHolds, c.hold)
				c.flag(&seat.Lost)
			})
		}),
		define(medium, func(c *coder, a *action.RaceProgress) {
			c.Uint32(&a.Round)
			c.count(&a.Stamp)
			c.signed(&a.Heard)
			list(c, &a.Seats, action.MaxSeats, c.mark)
		}),
		define(huge, func(c *coder, a *action.RaceCorrection) {
			c.Uint32(&a.Round)
			c.mark(&a.Mark)
			c.flag(&a.Over)
			c.count(&a.First)
			list(c, &a.Edits, action.MaxEdits, func(edit *action.Edit) {
				integer(c, &edit.Kind, action.Coast, action.Crash)
				c.tick(&edit.Tick)
				c.count(&edit.Value)
			})
			c.VarBytes(&a.State, action.MaxRiderData)
		}),
	}
}

func (c *coder) count(v *int)  { integer(c, v, 0, math.MaxInt32) }
func (c *coder) signed(v *int) { integer(c, v, math.MinInt32, math.MaxInt32) }
func (c *coder) tick(v *int)   { integer(c, v, 0, action.MaxTick) }

func (c *coder) plan(p *action.RacePlan) {
	list(c, &p.Levels, action.MaxRounds, c.level)
	integer(c, &p.Rounds, 0, action.MaxRounds)
	integer(c, &p.Rules, action.ByPlace, action.ForPot)
	c.flag(&p.Vote)
	integer(c, &p.Mode, action.Cup, action.Knockout)
	integer(c, &p.Minutes, 0, action.MaxMinutes)
	c.flag(&p.OneLife)
	integer(c, &p.Bots, 0, action.MaxBots)
	integer(c, &p.Strength, action.Matched, action.Hard)
}

func (c *coder) raceState(s *action.RaceState) {
	integer(c, &s.Phase, action.Lobby, action.Standings)
	c.plan(&s.Plan)
	c.id(&s.Host)
	integer(c, &s.Number, 0, action.MaxRounds)
	c.Uint32(&s.Round)
	c.ref(&s.Level)
	c.Uint32(&s.Layout)
	c.signed(&s.Clock)
	c.count(&s.Left)
	c.flag(&s.OneLife)
	c.flag(&s.Pausable)
	list(c, &s.Candidates, action.MaxCandidates, func(candidate *action.Candidate) {
		c.level(&candidate.Level)
		integer(c, &candidate.Votes, 0, action.MaxEntrants)
	})
	list(c, &s.Entrants, action.MaxEntrants, func(e *action.Entrant) {
		c.rider(&e.Rider)
		c.seat(&e.Seat)
		c.flag(&e.Ready)
		c.flag(&e.Away)
		integer(c, &e.Fate, action.Waiting, action.Retired)
		integer(c, &e.Place, 0, math.MaxInt16)
		c.count(&e.Ticks)
		c.count(&e.Points)
		c.signed(&e.Gained)
		integer(c, &e.Rank, 0, math.MaxInt16)
		c.flag(&e.Bot)
		c.tick(&e.Start)
		c.count(&e.Crashes)
		c.flag(&e.Out)
		integer(c, &e.OutIn, 0, action.MaxRounds)
		c.flag(&e.Danger)
		integer(c, &e.Vote, 0, action.MaxCandidates)
	})
}

// hold takes three bytes, or five with a script's keys, so that four seats' worth fit a datagram.
func (c *coder) hold(h *run.Hold) {
	const turn, hooks, retry = 0x80, 0x40, 0x20
	b := [3]byte{byte(h.Drive), byte(h.Pull), byte(h.Ticks)}
	if h.Turn {
		b[2] |= turn
	}
	if h.Retry {
		b[2] |= retry
	}
	if h.Hooks != 0 {
		b[2] |= hooks
	}
	c.Fixed(b[:])
	var keys [2]byte
	if b[2]&hooks != 0 {
		binary.LittleEndian.PutUint16(keys[:], h.Hooks)
		c.Fixed(keys[:])
		c.Require(keys != [2]byte{})
	}
	if c.Reading {
		h.Input = run.Input{Drive: int8(b[0]), Pull: int8(b[1]), Turn: b[2]&turn != 0, Hooks: binary.LittleEndian.Uint16(keys[:])}
		h.Retry, h.Ticks = b[2]&retry != 0, int(b[2]&^(turn|hooks|retry))
	}
	c.Require(h.Drive >= -run.Full && h.Pull >= -run.Full && h.Ticks > 0 && h.Ticks <= action.MaxHoldTicks)
}

func (c *coder) mark(m *action.Mark) {
	c.tick(&m.Received)
	c.tick(&m.Tick)
	c.count(&m.Edits)
	c.Uint32(&m.Checksum)
}
