package session

import (
	"golang.org/x/time/rate"

	"berm/netcode/protocol/action"
)

const (
	maxRequests = 256
	// chunksPerSecond and maxBacklog leave the line free for the ride.
	chunksPerSecond = 128
	maxBacklog      = 1 << 20
)

// request is another player's for a chunk of our level.
type request struct {
	from action.ID
	*action.LevelRequest
}

func (l *connection) takeRequest(from action.ID, r *action.LevelRequest) {
	s := l.session
	if s.options.LevelFile != nil && r.Level.ID != "" && (r.Level == s.level || r.Level == l.raceLevel) {
		select {
		case l.asked <- request{from, r}:
			return
		default:
		}
	}
	s.send(&action.LevelChunk{To: from, Level: r.Level})
}

// lendLevels answers requests, off the session's lock since it reads files.
func (l *connection) lendLevels() {
	ctx, pace := l.conn.Context(), rate.NewLimiter(chunksPerSecond, chunksPerSecond)
	var lent action.LevelFile // the level that was asked for last
	for pace.Wait(ctx) == nil {
		select {
		case <-ctx.Done():
		case r := <-l.asked:
			if r.Level != lent.Level {
				if file, err := l.session.options.LevelFile(r.Level); err == nil {
					lent = action.NewLevelFile(r.Level, file)
				}
			}
			answer := &action.LevelChunk{To: r.from, Level: r.Level}
			if l.conn.Queued() < maxBacklog {
				answer = lent.Answer(r.from, r.LevelRequest)
			}
			_ = l.conn.Send(action.Packet{Action: answer}) // it fits, and the server that asked knows it
		}
	}
}
