package desktop

import (
	"context"
	"log/slog"
)

// A Request is something that the game asks of the system for a while. The system's calls
// are made on another goroutine, and it forgets them if the game dies.
type Request struct {
	name string
	// hold makes the request, and withdraws it when ctx ends. It returns early only if there is nothing to hold.
	hold     func(ctx context.Context) error
	log      *slog.Logger
	withdraw context.CancelFunc // nil while it is not made
}

// ScreenOn keeps the screen from dimming or locking. No system takes a gamepad or a phone for a sign of life.
func ScreenOn(log *slog.Logger) *Request {
	return &Request{name: "screen on", hold: holdScreenOn, log: log}
}

// FullSpeed keeps the system from slowing the game down while its window is hidden.
func FullSpeed(log *slog.Logger) *Request {
	return &Request{name: "full speed", hold: holdFullSpeed, log: log}
}

// Set makes or withdraws the request. It may be called in every frame.
func (r *Request) Set(wanted bool) {
	if wanted == (r.withdraw != nil) {
		return
	}
	r.log.Debug("request", "name", r.name, "wanted", wanted)
	if !wanted {
		r.withdraw()
		r.withdraw = nil
		return
	}
	ctx, withdraw := context.WithCancel(context.Background())
	r.withdraw = withdraw
	go func() {
		if err := r.hold(ctx); err != nil {
			r.log.Info("the system refused a request", "name", r.name, "error", err)
		}
	}()
}
