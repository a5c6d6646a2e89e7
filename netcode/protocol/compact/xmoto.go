package compact

import "berm/netcode/protocol/action"

// xmotoCommands are the actions that the classic dialect has too.
func xmotoCommands() []command {
	return []command{
		define(medium, func(c *coder, a *action.ClientInfos) {
			c.int32(&a.Version)
			c.VarString(&a.BindKey, medium)
			c.VarString(&a.Program, medium)
		}),
		define(small, func(*coder, *action.UDPBindQuery) {}),
		define(medium, func(c *coder, a *action.UDPBind) { c.VarString(&a.Key, medium) }),
		define(small, func(*coder, *action.UDPBindValidation) {}),
		define(huge, func(c *coder, a *action.ServerError) {
			c.notice(&a.Notice)
			integer(c, &a.Seat, 0, action.MaxSeats)
		}),
		define(medium, func(c *coder, a *action.ChangeName) { c.name(&a.Name) }),
		define(large, func(c *coder, a *action.ChangeClients) {
			list(c, &a.Changes, large, func(change *action.ClientChange) {
				c.id(&change.Client)
				c.flag(&change.Left)
				if !change.Left {
					c.name(&change.Name)
				}
			})
		}),
		define(large, func(c *coder, a *action.Message) { c.VarString(&a.Text, action.MaxText) }),
		define(large, func(c *coder, a *action.Chat) {
			list(c, &a.To, action.MaxRecipients, c.id)
			c.VarString(&a.Text, action.MaxText)
		}),
		define(medium, func(c *coder, a *action.PlayingLevel) { c.ref(&a.Level) }),
		define[action.Frame](maxBundle, nil), // see frame.go
		define(small, func(c *coder, a *action.ClientMode) { integer(c, &a.Mode, action.ModeGhost, action.ModeRace) }),
		define(small, func(c *coder, a *action.PlayerControl) {
			integer(c, &a.Control, action.Brake, action.Turn)
			c.float32(&a.Value)
			c.Require(a.Valid())
		}),
		define(huge, func(c *coder, a *action.PrepareToPlay) {
			c.level(&a.Level)
			list(c, &a.Clients, huge, c.id)
		}),
		define(small, func(c *coder, a *action.PrepareToGo) { c.int32(&a.Seconds) }),
		define(small, func(c *coder, a *action.KillAlert) { c.int32(&a.Seconds) }),
		define(large, func(c *coder, a *action.GameEvents) { c.VarBytes(&a.Events, large) }),
		define(huge, func(c *coder, a *action.Points) {
			list(c, &a.Scores, huge, func(score *action.Score) {
				c.id(&score.Client)
				c.int32(&score.Points)
			})
		}),
		define(small, func(*coder, *action.ClientsNumberQuery) {}),
		define(small, func(c *coder, a *action.ClientsNumber) {
			c.int32(&a.TCP)
			c.int32(&a.UDP)
			c.int32(&a.Ghosts)
			c.int32(&a.Racers)
		}),
		define(large, func(c *coder, a *action.ConsoleLine) { c.VarString(&a.Line, action.MaxText) }),
		define(large, func(c *coder, a *action.ConsoleAnswer) { c.VarString(&a.Text, action.MaxText) }),
		define(small, func(c *coder, a *action.Ping) {
			c.flag(&a.Pong)
			c.int32(&a.Number)
		}),
	}
}
