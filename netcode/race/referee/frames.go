package referee

import (
	"time"

	"berm/game/event"
	"berm/game/frame"
	"berm/netcode/protocol/action"
)

// How many updates pass between two of each thing.
const (
	updatesPerProgress   = 2
	updatesPerRanking    = 25
	updatesPerStillFrame = 5 // during the countdown
	updatesPerRival      = 2 // for a client that takes many frames in a datagram
	updatesPerSlowRival  = 3 // for one that does not, as on X-Moto's server
	updatesPerCrowdRival = 5 // the same, in a crowd
)

// crowd is how many riders make rivals' frames the server's main cost.
const crowd = 16

// sendFrames sends what is due of frames, progress and corrections.
func (r *Referee) sendFrames(now time.Time) {
	round := r.round
	own, fast, slow := 1, updatesPerRival, updatesPerSlowRival
	if len(round.bikes) > crowd {
		slow = updatesPerCrowdRival
	}
	if r.phase == action.Countdown {
		own, fast, slow = updatesPerStillFrame, updatesPerStillFrame, updatesPerStillFrame
	}
	round.takeFrames()

	round.viewers = round.viewers[:0]
	for i, c := range r.clients {
		due := func(updates int) bool { return (round.updates+i)%updates == 0 } // in turns, so that no update has all the work
		switch {
		case c.away, c.isBot():
		case c.predicts:
			round.viewers = append(round.viewers, Viewer{Client: c.ID, Rivals: due(fast)})
			if c.live() && due(updatesPerProgress) {
				r.confirm(c)
			}
			r.correct(now, c, correctionGap)
		case c.inRound():
			viewer := Viewer{Client: c.ID, Rivals: due(slow)}
			if b := c.bike(0); b.visible() && due(own) {
				viewer.Own = &b.frame
			}
			round.viewers = append(round.viewers, viewer)
		}
	}
	r.out.Show(round.viewers, round.shown)
	if r.phase == action.Racing && round.updates%updatesPerRanking == 0 && round.rank() {
		r.published.changed = true
	}
}

// visible reports whether frames are sent of a bike. A finished one stays long
// enough for every viewer to see it at the flower.
func (b *racingBike) visible() bool {
	return b.moving() || b.ride.Rider().Finished && b.rested <= updatesPerCrowdRival
}

func (b *racingBike) moving() bool { return b.live && (b.riding() || !b.ride.Over()) }

func (r *round) takeFrames() {
	r.shown = r.shown[:0]
	for _, b := range r.bikes {
		b.rested++
		if b.moving() {
			b.rested = 0
		}
		if b.visible() {
			pose := b.ride.Rider().Pose()
			// The time goes on through restarts, or viewers would take new frames for old ones.
			b.frame = frame.FromPose(&pose, event.Seconds(b.ride.Began+b.ride.Scene.Clock))
			r.shown = append(r.shown, RiderFrame{b.id(), b.frame})
		}
	}
}
