package compact

import (
	"math"
	"unicode/utf8"

	"berm/netcode/protocol/action"
)

// boardCommands are the actions of the boards, as docs/developers/compact-boards.md describes them.
func boardCommands() []command {
	return []command{
		define(action.MaxPart+small, func(c *coder, a *action.Part) { c.VarBytes(&a.Data, action.MaxPart) }),
		define(small, func(c *coder, a *action.Submit) {
			c.Uint32(&a.Number)
			c.Fixed(a.Profile[:])
		}),
		define(small, func(c *coder, a *action.Offer) {
			c.Uint32(&a.Number)
			c.Fixed(a.Profile[:])
			c.count(&a.FileSize)
		}),
		define(large, func(c *coder, a *action.Verdict) {
			c.Uint32(&a.Number)
			integer(c, &a.Ruling, 0, math.MaxUint8)
			c.Fixed(a.Profile[:])
			c.ref(&a.Level)
			c.count(&a.Ticks)
			c.entry(&a.Best)
			c.entry(&a.Above)
			c.count(&a.Total)
		}),
		define(medium, func(c *coder, a *action.BoardQuery) {
			c.Uint32(&a.Number)
			c.ref(&a.Level)
			c.Fixed(a.Profile[:])
			c.count(&a.Skip)
			integer(c, &a.Count, 0, action.MaxRows)
		}),
		define(huge, func(c *coder, a *action.Board) {
			c.Uint32(&a.Number)
			c.ref(&a.Level)
			c.flag(&a.Known)
			c.count(&a.Total)
			list(c, &a.Entries, action.MaxRows, c.entry)
			c.entry(&a.Above)
			c.entry(&a.Own)
			c.entry(&a.Below)
		}),
		define(small, func(c *coder, a *action.RunQuery) {
			c.Uint32(&a.Number)
			integer(c, &a.Run, 0, math.MaxInt64)
		}),
		define(small, func(c *coder, a *action.RunFile) { c.Uint32(&a.Number) }),
		define(small, func(c *coder, a *action.RankingQuery) {
			c.Uint32(&a.Number)
			c.Fixed(a.Profile[:])
			c.count(&a.Skip)
			integer(c, &a.Count, 0, action.MaxRows)
		}),
		define(huge, func(c *coder, a *action.Ranking) {
			c.Uint32(&a.Number)
			c.count(&a.Total)
			list(c, &a.Standings, action.MaxRows, c.standing)
			c.standing(&a.Own)
		}),
		define(small, func(c *coder, a *action.LevelsQuery) {
			c.Uint32(&a.Number)
			c.count(&a.Skip)
		}),
		define(2*huge, func(c *coder, a *action.Levels) {
			c.Uint32(&a.Number)
			c.count(&a.Total)
			list(c, &a.Levels, action.MaxRows, c.serverLevel)
			c.serverLevel(&a.Week)
		}),
	}
}

func (c *coder) entry(e *action.Entry) {
	c.count(&e.Place)
	integer(c, &e.Run, 0, math.MaxInt64)
	integer(c, &e.Player, 0, math.MaxInt64)
	c.name(&e.Name)
	c.count(&e.Ticks)
	integer(c, &e.Date, 0, math.MaxInt64)
	c.flag(&e.Live)
}

func (c *coder) standing(s *action.Standing) {
	c.count(&s.Place)
	integer(c, &s.Player, 0, math.MaxInt64)
	c.name(&s.Name)
	c.count(&s.Points)
	c.count(&s.Records)
	c.count(&s.Levels)
}

func (c *coder) serverLevel(l *action.ServerLevel) {
	c.ref(&l.Level)
	c.VarString(&l.Name, utf8.UTFMax*action.MaxTitle)
	c.VarString(&l.Author, utf8.UTFMax*action.MaxTitle)
	c.count(&l.Riders)
	c.entry(&l.Record)
}
