package web

import (
	"context"
	"errors"
	"time"
)

// MaxWaiting is how many requests for a replay or a level's outline are taken at once.
const MaxWaiting = 16

var errBusy = errors.New("the server is busy: try again in a moment")

// worker does the slow jobs one at a time, and rests after each for as long as it took. So visitors together get half of one core
// at most, and the boards' checks get their turn between two replays.
type worker struct{ waiting, turn chan struct{} }

func newWorker() worker { return worker{make(chan struct{}, MaxWaiting), make(chan struct{}, 1)} }

func (w worker) do(ctx context.Context, job func() error) error {
	select {
	case w.waiting <- struct{}{}:
		defer func() { <-w.waiting }()
	default:
		return errBusy
	}
	select {
	case w.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	began := time.Now()
	defer func() { time.AfterFunc(time.Since(began), func() { <-w.turn }) }()
	return job()
}
