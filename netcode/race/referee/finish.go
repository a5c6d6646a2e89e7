package referee

import (
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// Finish is a try that a player with a profile has ridden to the finish.
type Finish struct {
	Client action.ID
	Key    identity.Fingerprint
	Seat   action.Seat
	Track  *world.Track
	Ticks  int // on the try's own clock
	// Run has the try's controls, without any respawn or strawberry of a rival. So it gives another time if those had a part.
	Run *run.Run
}

// FinishTaker is a [Sender] that wants to hear of finishes. It must not keep the referee waiting.
type FinishTaker interface {
	Finish(Finish)
}

// noteInput adds the input of the tick that has just been ridden to a bike's try.
func (b *racingBike) noteInput(in run.Input) {
	if b.ride.TryTick() == 1 {
		b.try = nil
	}
	in.Retry = false
	b.try = b.try.Add(run.Hold{Input: in, Ticks: 1})
}

func (r *Referee) reportFinish(b *racingBike) {
	taker, ok := r.out.(FinishTaker)
	if !ok || b.client.Key.IsZero() || b.entrant.Profile.IsZero() {
		return
	}
	track := b.ride.Scene.Track()
	try := race.NewRun(track, r.round.name)
	try.Holds, b.try = b.try, nil
	taker.Finish(Finish{Client: b.client.ID, Key: b.client.Key, Seat: b.entrant.Seat, Track: track, Ticks: b.ride.Rider().Time, Run: try})
}
