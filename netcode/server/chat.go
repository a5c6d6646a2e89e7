package server

import (
	"slices"
	"strings"
	"time"

	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// Say sends every client a notice.
func (s *Server) Say(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, piece := range action.SplitText(plain.Text(text)) {
		s.broadcast(s.clients, action.FromServer(&action.Chat{Text: piece}))
	}
}

// broadcast sends a packet to some clients, apart from its source.
func (s *Server) broadcast(to []*Client, p action.Packet) {
	s.publish() // X-Moto ignores a source that it has not been told of
	var b conn.Broadcast
	b.Add(p)
	for _, c := range to {
		if c.id != p.From.Client {
			b.Send(c.conn)
		}
	}
}

func (c *Client) chat(seat uint8, a *action.Chat) {
	s, info := c.server, c.Info()
	if !c.knowsSeats() {
		seat = 0
	}
	a.Text = plain.Text(a.Text)
	if strings.TrimSpace(a.Text) == "" || int(seat) >= len(info.Seats) {
		return
	}
	author := info.Seats[seat].Name
	if s.Hooks.Muted != nil && s.Hooks.Muted(info, int(seat)) {
		c.Notify(action.ReasonMuted, action.Text(author))
		return
	}
	s.mu.Lock()
	sent := s.passChat(c, seat, a)
	s.mu.Unlock()
	if sent && len(a.To) == 0 && s.Hooks.Chat != nil {
		s.Hooks.Chat(c.id, author, a.Text)
	}
}

func (s *Server) passChat(c *Client, seat uint8, a *action.Chat) bool {
	switch {
	case c.gone:
	case len(a.Text) > action.MaxText:
		c.Notify(action.ReasonLineTooLong)
	case !c.limits.chat.AllowN(time.Now(), 1+len(a.Text)/chatUnit):
		c.Notify(action.ReasonChatTooFast)
	default:
		s.routeChat(c, seat, a)
		return true
	}
	return false
}

// routeChat sends a line to its recipients. X-Moto calls a machine by its first seat, so there the others sign their lines.
func (s *Server) routeChat(from *Client, seat uint8, a *action.Chat) {
	to := s.recipients(from, a)
	if seat > 0 {
		s.broadcast(only(to, func(c *Client) bool { return !c.knowsSeats() }), action.From(from.id, a.Signed(from.seats[seat].Name)))
		to = only(to, (*Client).knowsSeats)
	}
	s.broadcast(to, action.Packet{From: action.Rider{Client: from.id, Seat: seat}, Action: a})
}

// only returns a copy of clients with those who pass a test.
func only(clients []*Client, keep func(*Client) bool) []*Client {
	return slices.DeleteFunc(slices.Clone(clients), func(c *Client) bool { return !keep(c) })
}

func (s *Server) recipients(from *Client, a *action.Chat) []*Client {
	if len(a.To) == 0 {
		return s.clients
	}
	var to []*Client
	for _, id := range a.To {
		if c := s.byID[id]; c == nil {
			from.Notify(action.ReasonRecipientLeft)
		} else if !slices.Contains(to, c) {
			to = append(to, c)
		}
	}
	return to
}
