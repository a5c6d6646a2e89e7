package racer

import (
	"context"
	"errors"

	"berm/game/replay"
	"berm/netcode/race/predict"
)

// ErrOtherOutcome is the error for a run that ends differently here than the server has said.
var ErrOtherOutcome = errors.New("the run ends differently here than on the server")

// Ride is one try of a seat as the server rode it, with the ticks that it coasted and the strawberries that rivals took.
type Ride struct {
	predict.Ride
	Seat   int  // among the round's
	Shared bool // the strawberries were, so its time is no match for a ride alone
	Best   bool // no earlier try of this seat's round is better
}

// Replay rides the run again, which may take a while. So a time is not kept on a server's word alone.
func (r *Ride) Replay(ctx context.Context, player string) (*replay.Replay, error) {
	recorded, err := replay.FromRun(ctx, r.Run, r.Track, player)
	if err == nil && (recorded.Finished != r.Finished || r.Finished && recorded.Time != r.Time) {
		return nil, ErrOtherOutcome
	}
	return recorded, err
}
