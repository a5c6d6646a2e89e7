package server

import (
	"context"
	"time"

	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
)

// readStream handles a client's packets until its connection ends, and returns why.
func (c *Client) readStream() error {
	ctx := c.conn.Context()
	for ctx.Err() == nil {
		p, err := c.conn.Read()
		if err == nil {
			err = c.pace(ctx, p.Action)
		}
		if err == nil {
			err = c.takeFromStream(p)
		}
		if err != nil && ctx.Err() == nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// pace makes a client wait that sends too much.
func (c *Client) pace(ctx context.Context, a action.Action) error {
	limiter := c.limits.stream
	if r, ok := a.(*action.LevelRequest); ok && r.To == action.Server && r.Offset == 0 { // for which a level may be loaded
		limiter = c.limits.updates
	}
	switch a.Kind() {
	case action.KindChangeName, action.KindPlayingLevel, action.KindSeats, action.KindOutcome, action.KindClientMode,
		action.KindClientsNumberQuery, action.KindRaceEnter, action.KindRaceLevels, action.KindRaceReady,
		action.KindRaceVote, action.KindRacePlan, action.KindRaceStart, action.KindRacePause,
		action.KindBoardQuery, action.KindRunQuery, action.KindRankingQuery, action.KindLevelsQuery:
		limiter = c.limits.updates
	}
	if limiter.Allow() { // which, unlike Wait, allocates nothing
		return nil
	}
	return limiter.Wait(ctx)
}

// takeFromStream does itself what calls out of the package or takes time, and so must not hold the lock.
func (c *Client) takeFromStream(p action.Packet) error {
	s := c.server
	taken := c.takeForBoards(p.Action)
	var err error
	switch a := p.Action.(type) {
	case *action.ChangeName:
		err = c.wish(c.renamed(action.CleanName(a.Name)))
	case *action.Seats:
		err = c.wish(a.Seats)
	case *action.RaceEnter:
		err = c.wish(a.Seats)
	case *action.Message:
		c.chat(0, &action.Chat{Text: a.Text})
	case *action.Chat:
		c.chat(p.From.Seat, a)
	case *action.ConsoleLine:
		c.answer(s.commands.Line(c.conn.Context(), c, a.Line))
	case *action.Call:
		c.answer(s.commands.Call(c.conn.Context(), c, a.Number, a.Arguments))
	case *action.ClientsNumberQuery:
		c.send(s.count())
	}
	if err != nil {
		return err
	}
	now := time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stats.StreamPacketsIn++
	switch p.Action.(type) {
	case *action.PlayingLevel, *action.Outcome, *action.ClientMode, *action.RaceEnter:
		s.readHeld() // these must not overtake the client's last frames
	}
	c.liveness.heard = now
	if !c.gone && !taken {
		s.take(now, c, p)
		s.deliver(now, c.room)
	}
	return nil
}

func (c *Client) answer(result command.Result, err error) {
	for _, piece := range action.SplitText(plain.Text(command.Answer(result, err))) {
		c.send(&action.ConsoleAnswer{Text: piece})
	}
}

// take handles what only touches the server's state. It ignores what no client should send.
func (s *Server) take(now time.Time, c *Client, p action.Packet) {
	switch a := p.Action.(type) {
	case *action.Frame:
		s.takeFrame(now, c, p.From.Seat, a)
	case *action.Ping:
		c.takePing(now, a)
	case *action.Goodbye:
		c.leaving = true
	case *action.UDPBindValidation:
		c.confirmPath()
	case *action.UDPBindQuery:
		s.unbind(c)
		c.path.confirmed = false
		c.queryPath(now)
	case *action.PlayingLevel:
		if c.mode == action.ModeGhost && action.ValidLevelID(a.Level.ID) { // a racer's level is the referee's to say
			s.setLevel(c, action.CleanLevel(a.Level))
		}
	case *action.Outcome:
		s.takeOutcome(c, p.From.Seat, a)
	case *action.LevelRequest:
		if a.To == action.Server && c.mode == action.ModeRace {
			s.referee.receive(now, c.id, a)
		} else {
			s.takeRequest(c, a)
		}
	case *action.LevelChunk:
		s.takeChunk(c, a)
	default:
		s.takeForRace(now, c, a)
	}
}
