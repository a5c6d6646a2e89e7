package referee

import (
	"time"

	"berm/game/event"
	"berm/game/frame"
	"berm/netcode/protocol/action"
)

// How many beats pass between two of each thing.
const (
	beatsPerProgress   = 2
	beatsPerRanking    = 25
	beatsPerStillFrame = 5 // during the countdown
	beatsPerRival      = 2 // for a client that takes many frames in a datagram
	beatsPerSlowRival  = 3 // for one that does not, as on X-Moto's server
	beatsPerCrowdRival = 5 // the same, in a crowd
)

// crowd is how many riders make rivals' frames the server's main cost.
const crowd = 16

// showBikes sends what is due of frames, progress and corrections.
func (r *Referee) showBikes(now time.Time) {
	round := r.round
	own, fast, slow := 1, beatsPerRival, beatsPerSlowRival
	if len(round.bikes) > crowd {
		slow = beatsPerCrowdRival
	}
	if r.phase == action.Countdown {
		own, fast, slow = beatsPerStillFrame, beatsPerStillFrame, beatsPerStillFrame
	}
	round.takeFrames()

	round.viewers, round.own = round.viewers[:0], round.own[:0]
	for i, m := range r.members {
		due := func(beats int) bool { return (round.beats+i)%beats == 0 } // in turns, so that no beat has all the work
		switch {
		case m.away:
		case m.predicts:
			if due(fast) {
				round.viewers = append(round.viewers, m.ID)
			}
			if m.riding() && due(beatsPerProgress) {
				r.confirm(m)
			}
			r.correct(now, m, correctionGap)
		case m.inRound():
			if due(slow) {
				round.viewers = append(round.viewers, m.ID)
			}
			if b := m.bike(0); b.visible() && due(own) {
				round.own = append(round.own, RiderFrame{b.id(), b.frame})
			}
		}
	}
	r.out.ShowOwn(round.own)
	r.out.Show(round.viewers, round.shown)
	if r.phase == action.Racing && round.beats%beatsPerRanking == 0 && round.rank() {
		r.news.changed = true
	}
}

// visible reports whether frames are sent of a bike. A finished one stays long
// enough for every viewer to see it at the flower.
func (b *racingBike) visible() bool {
	return b.riding() || b.fate == action.Finished && b.rested <= beatsPerCrowdRival
}

func (r *round) takeFrames() {
	r.shown = r.shown[:0]
	for _, b := range r.bikes {
		if !b.riding() {
			b.rested++
		}
		if b.visible() {
			pose := b.ride.Rider().Pose()
			b.frame = frame.FromPose(&pose, event.Seconds(b.ride.Scene.Clock))
			r.shown = append(r.shown, RiderFrame{b.id(), b.frame})
		}
	}
}
