package compact

import (
	"math"

	"berm/netcode/protocol/action"
)

// bermCommands are the actions that only this dialect has.
func bermCommands() []command {
	return []command{
		define(medium, func(c *coder, a *action.Hello) {
			c.Fixed(a.Key[:])
			c.Fixed(a.Signature[:])
			c.Fixed(a.Run[:])
			list(c, &a.Seats, action.MaxSeats, c.seat)
		}),
		define(small, func(c *coder, a *action.Challenge) { c.Fixed(a.Share[:]) }),
		define(medium, func(c *coder, a *action.Proof) {
			c.Fixed(a.Share[:])
			c.Fixed(a.Tag[:])
		}),
		define(medium, func(c *coder, a *action.Welcome) {
			c.id(&a.Client)
			c.VarString(&a.Name, medium)
			c.Fixed(a.Tag[:])
		}),
		define(medium, func(c *coder, a *action.Seats) { list(c, &a.Seats, action.MaxSeats, c.seat) }),
		define(small, func(c *coder, a *action.Outcome) {
			c.flag(&a.Finished)
			integer(c, &a.Ticks, 0, math.MaxInt32)
		}),
		define(huge, func(c *coder, a *action.Pings) {
			list(c, &a.Pings, huge, func(ping *action.ClientPing) {
				c.id(&ping.Client)
				integer(c, &ping.Millis, 0, math.MaxUint16)
			})
		}),
		define(huge, func(c *coder, a *action.Commands) {
			list(c, &a.Commands, medium, func(command *action.Command) {
				integer(c, &command.Number, action.KindCall, math.MaxInt16)
				c.VarString(&command.Name, small)
				c.VarString(&command.Usage, medium)
				c.VarString(&command.Help, medium)
				c.flag(&command.Admin)
				c.flag(&command.Secret)
			})
		}),
		define(medium, func(c *coder, a *action.LevelRequest) {
			c.id(&a.To)
			c.ref(&a.Level)
			integer(c, &a.Offset, 0, action.MaxLevelFile)
		}),
		define(action.ChunkSize+medium, func(c *coder, a *action.LevelChunk) {
			c.id(&a.To)
			c.ref(&a.Level)
			integer(c, &a.Size, 0, action.MaxLevelFile)
			c.Fixed(a.Hash[:])
			integer(c, &a.Offset, 0, action.MaxLevelFile)
			c.VarBytes(&a.Data, action.ChunkSize)
		}),
		define(huge, (*coder).notice),
		define(small, func(*coder, *action.Host) {}),
		define(small, func(*coder, *action.Goodbye) {}),
		define(large, func(c *coder, a *action.Call) { c.VarString(&a.Arguments, action.MaxText) }),
	}
}

// notice has the same layout for every reason, so that a peer can read one that it does not know.
func (c *coder) notice(n *action.Notice) {
	integer(c, &n.Reason, 0, math.MaxUint16)
	for i := range n.Values {
		c.VarString(&n.Values[i].Text, action.MaxText)
		integer(c, &n.Values[i].Number, math.MinInt64, math.MaxInt64)
	}
	c.VarString(&n.Text, action.MaxText)
}

func (c *coder) seat(seat *action.Seat) {
	c.Fixed(seat.Profile[:])
	c.name(&seat.Name)
	integer(c, &seat.Livery, 0, action.Liveries-1)
}
