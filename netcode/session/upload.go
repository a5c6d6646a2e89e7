package session

import (
	"golang.org/x/time/rate"

	"berm/netcode/protocol/action"
)

const (
	maxRequests = 256
	// chunksPerSecond and maxBacklog leave bandwidth for the ride.
	chunksPerSecond = 128
	maxBacklog      = 1 << 20
)

// request is another player's request for a chunk of our level.
type request struct {
	from action.ID
	*action.LevelRequest
}

func (c *connection) takeRequest(from action.ID, r *action.LevelRequest) {
	s := c.session
	if s.options.LevelFile != nil && r.Level.ID != "" && (r.Level == s.level || r.Level == c.raceLevel) {
		select {
		case c.requests <- request{from, r}:
			return
		default:
		}
	}
	s.send(&action.LevelChunk{To: from, Level: r.Level})
}

// serveLevelFiles answers requests, off the session's lock since it reads files.
func (c *connection) serveLevelFiles() {
	ctx, pace := c.conn.Context(), rate.NewLimiter(chunksPerSecond, chunksPerSecond)
	var prepared action.LevelFile // the level that was asked for last
	for pace.Wait(ctx) == nil {
		select {
		case <-ctx.Done():
		case r := <-c.requests:
			if r.Level != prepared.Level {
				if file, err := c.session.options.LevelFile(r.Level); err == nil {
					prepared = action.NewLevelFile(r.Level, file)
				}
			}
			answer := &action.LevelChunk{To: r.from, Level: r.Level}
			if c.conn.Queued() < maxBacklog {
				answer = prepared.Answer(r.from, r.LevelRequest)
			}
			_ = c.conn.Send(action.Packet{Action: answer}) // it fits, and the server that asked knows it
		}
	}
}
