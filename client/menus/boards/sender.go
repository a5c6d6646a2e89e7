package boards

import (
	"context"
	"errors"
	"iter"
	"time"

	"berm/client/records"
	"berm/game/profile"
	"berm/game/replay"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

// sender sends one player's best runs, in the background.
type sender struct {
	session *session.Session
	server  string
	player  profile.ID
	book    *records.Book
	history *records.History
	again   bool // also those that the server has judged before

	entered int
	refused map[action.Ruling]int
}

func (m *Menus) newSender(player records.Profile, again bool) *sender {
	return &sender{
		session: m.Game.Session, server: m.server(), player: player.ID, book: m.Records.Book(player), history: m.Records.History(player),
		again: again, refused: map[action.Ruling]int{},
	}
}

// runs yields each best time that the server has not judged, with its run. X-Moto's replays have no controls, and are left out.
func (s *sender) runs(ctx context.Context) iter.Seq2[records.Time, *replay.Replay] {
	return func(yield func(records.Time, *replay.Replay) bool) {
		for _, id := range s.book.Levels() {
			for _, best := range s.book.On(id) {
				if ctx.Err() != nil {
					return
				}
				if best.Version.IsZero() || !s.again && s.history.Sent(s.server, best) {
					continue
				}
				recorded, _ := s.book.BestRun(best.Ref()) // a damaged one is reported when its level is ridden
				if recorded != nil && recorded.Run != nil && !yield(best, recorded) {
					return
				}
			}
		}
	}
}

func (s *sender) hasAny(ctx context.Context) bool {
	for range s.runs(ctx) {
		return true
	}
	return false
}

func (s *sender) sendAll(ctx context.Context) error {
	for best, recorded := range s.runs(ctx) {
		err := s.send(ctx, best, recorded)
		for errors.Is(err, session.RefusedError{Ruling: action.BoardsBusy}) {
			select {
			case <-time.After(retryEvery):
				err = s.send(ctx, best, recorded)
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// send asks for the board first, so that a run leaves this machine only if it can earn a place.
func (s *sender) send(ctx context.Context, best records.Time, recorded *replay.Replay) error {
	board, err := s.session.Board(best.Ref(), s.player, 0, 1).Wait(ctx)
	if err != nil || !board.Known {
		return err
	}
	if board.Own.Place == 0 || recorded.Time < board.Own.Ticks {
		verdict, err := s.session.Submit(s.player, recorded.Run).Wait(ctx)
		if err != nil {
			return err
		}
		switch ruling := verdict.Ruling; {
		case ruling == action.BoardsBusy || ruling == action.BoardsFailed || ruling == action.RunGuest: // no fault of the run's
			return session.RefusedError{Ruling: ruling}
		case ruling == action.RunEntered:
			s.entered++
		case ruling.Refused():
			s.refused[ruling]++
		}
	}
	s.history.NoteSent(s.server, best.Ref(), best.Ticks)
	return nil
}
