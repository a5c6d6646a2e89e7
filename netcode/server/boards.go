package server

import (
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
)

// Announce sends every client a notice.
func (s *Server) Announce(notice *action.Notice) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.broadcast(s.clients, action.FromServer(notice))
}

// Send sends what the server says for itself, if the client would understand it.
func (c *Client) Send(a action.Action) { c.send(a) }

// takeForBoards hands the boards an action that is theirs, and reports whether it was. It must be called without the lock.
func (c *Client) takeForBoards(a action.Action) bool {
	hook := c.server.Hooks.Boards
	switch a := a.(type) {
	case *action.Part:
	case *action.LevelRequest:
		if hook == nil || a.To != action.Server || c.Info().Mode == action.ModeRace {
			return false
		}
	case action.Numbered:
		if hook == nil {
			c.send(&action.Verdict{Exchange: *a.Tag(), Ruling: action.BoardsOff})
		}
	default:
		return false
	}
	if hook != nil {
		hook(c, a)
	}
	return true
}

func (o outlet) Finish(f referee.Finish) {
	if hook := o.s.Hooks.Finish; hook != nil {
		hook(f)
	}
}
