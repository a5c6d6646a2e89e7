package server

import "berm/netcode/protocol/action"

// loan is a level that a client is fetching from another. The server passes on
// only the chunks that were asked for, so that neither can flood the other.
type loan struct {
	from action.ID
	owed int
}

// maxLoanBacklog is how much may wait for a client that is still sent chunks or requests.
const maxLoanBacklog = 1 << 20

func (s *Server) takeRequest(c *Client, a *action.LevelRequest) {
	if c.loan.from != a.To || a.Offset == 0 {
		c.loan = loan{from: a.To}
	}
	lender := s.byID[a.To]
	if lender == nil || lender == c || a.Level.ID == "" || lender.level != a.Level || c.loan.owed >= action.ChunksInFlight ||
		lender.conn.Queued() > maxLoanBacklog || lender.conn.Send(action.From(c.id, a)) != nil {
		_ = c.conn.Send(action.From(a.To, &action.LevelChunk{To: c.id, Level: a.Level})) // it could ask, so it knows this
		return
	}
	c.loan.owed++
}

func (s *Server) takeChunk(lender *Client, a *action.LevelChunk) {
	if c := s.byID[a.To]; c != nil && c.loan.from == lender.id && c.loan.owed > 0 {
		c.loan.owed--
		_ = c.conn.Send(action.From(lender.id, a))
	}
}
