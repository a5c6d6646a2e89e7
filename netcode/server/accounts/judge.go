package accounts

import (
	"context"
	"errors"
	"net/netip"

	"golang.org/x/sync/semaphore"

	"berm/netcode/internal/throttle"
	"berm/netcode/protocol/action"
)

// MaxWaiting is how many guesses may wait for their turn.
const MaxWaiting = 32

// The ways in which a guess fails.
//
//nolint:staticcheck // the words of a wrong join password, shown as they are
var (
	ErrWrong     = errors.New(action.TextPassword)
	ErrThrottled = errors.New(action.TextThrottled)
	ErrBusy      = errors.New("too many are logging in: try again in a moment")
)

// Judge checks guesses one at a time, so that they take one core and the
// memory of one hash however many arrive.
type Judge struct {
	guesses       throttle.Guesses
	waiting, turn *semaphore.Weighted
}

// NewJudge returns a judge that has seen no guess.
func NewJudge() *Judge {
	return &Judge{waiting: semaphore.NewWeighted(MaxWaiting), turn: semaphore.NewWeighted(1)}
}

// Check returns nil if the guess is right and its origin may still guess. The
// hash is looked up when the guess has its turn, so a refused guess costs nothing.
func (j *Judge) Check(ctx context.Context, from netip.Addr, guess string, lookUp func() Hash) error {
	if j.spent(from) {
		return ErrThrottled
	}
	if !j.waiting.TryAcquire(1) {
		return ErrBusy
	}
	defer j.waiting.Release(1)
	if err := j.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer j.turn.Release(1)
	if j.spent(from) { // by the guesses that were ahead in the queue
		return ErrThrottled
	}
	if !lookUp().matches(guess) {
		j.guesses.Allow(from, false)
		return ErrWrong
	}
	return nil
}

// spent reports whether an origin has no guess left. A right guess is free, so asking costs none.
func (j *Judge) spent(from netip.Addr) bool { return !j.guesses.Allow(from, true) }
