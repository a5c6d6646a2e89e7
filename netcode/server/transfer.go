package server

import "berm/netcode/protocol/action"

// transfer is a level that a client is fetching from another. The server passes on
// only the chunks that were asked for, so that neither can flood the other.
type transfer struct {
	from action.ID
	owed int
}

// maxTransferBacklog is how much may wait for a client that is still sent chunks or requests.
const maxTransferBacklog = 1 << 20

func (s *Server) takeRequest(c *Client, a *action.LevelRequest) {
	if c.transfer.from != a.To || a.Offset == 0 {
		c.transfer = transfer{from: a.To}
	}
	sender := s.byID[a.To]
	if sender == nil || sender == c || a.Level.ID == "" || sender.level != a.Level || c.transfer.owed >= action.ChunksInFlight ||
		sender.conn.Queued() > maxTransferBacklog || sender.conn.Send(action.From(c.id, a)) != nil {
		_ = c.conn.Send(action.From(a.To, &action.LevelChunk{To: c.id, Level: a.Level})) // it could ask, so it knows this
		return
	}
	c.transfer.owed++
}

func (s *Server) takeChunk(sender *Client, a *action.LevelChunk) {
	if c := s.byID[a.To]; c != nil && c.transfer.from == sender.id && c.transfer.owed > 0 {
		c.transfer.owed--
		_ = c.conn.Send(action.From(sender.id, a))
	}
}
