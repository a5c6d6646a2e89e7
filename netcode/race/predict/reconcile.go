package predict

import (
	"bytes"

	"berm/game/event"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// Stats counts how the prediction has fared.
type Stats struct {
	Checks      int     // states of the server's that it was held against
	Corrections int     // those that differed
	Visible     int     // corrections that moved the bike by VisibleError or more
	Largest     float64 // the farthest that one moved it, in metres
}

// VisibleError is the size of a correction, in metres, that a player may notice.
const VisibleError = 0.05

// Confirm takes the server's word on how far it has got.
func (b *Bike) Confirm(mark action.Mark) {
	b.record.received = max(b.record.received, mark.Received)
	// A lost bike waits for a state, which it must not have ridden past.
	if !b.lost && mark.Tick > b.mark.Tick && b.canReach(mark) {
		b.mark, b.checked = mark, false
	}
}

func (b *Bike) canReach(mark action.Mark) bool {
	return mark.Edits <= b.record.edits && mark.Tick <= len(b.record.inputs)
}

// Ride is a ride that is over, as the server rode it.
type Ride struct {
	Track    *world.Track
	Run      *run.Run
	Finished bool
	Crashed  bool
	Time     int // the server's, in ticks, if it has finished
}

// Correct takes the server's edits and its state of the bike. It returns the whole
// ride once, when the server has ended that and told all its edits, and otherwise nil.
func (b *Bike) Correct(c *action.RaceCorrection) *Ride {
	for i, edit := range c.Edits {
		if c.First+i == b.record.edits { // a new connection is told the old ones again
			b.edit(edit)
		}
	}
	b.record.received = max(b.record.received, c.Mark.Received)
	var rider world.Rider
	if c.Mark.Tick < b.confirmed.Tick || !b.canReach(c.Mark) || rider.UnmarshalBinary(c.State) != nil {
		return nil
	}
	if b.record.states == nil {
		b.record.states = map[int][]byte{}
	}
	b.record.states[c.Mark.Tick] = c.State
	if c.Mark.Tick >= b.mark.Tick {
		b.mark = c.Mark
	}
	b.lost, b.checked = false, false
	if !c.Over || b.returned {
		return nil
	}
	b.returned = true
	track := b.confirmed.Scene.Track()
	ride := &Ride{Track: track, Run: race.NewRun(track, b.round), Finished: rider.Finished, Time: rider.Time}
	ride.Crashed = rider.Dead() && !rider.Finished
	b.record.write(ride.Run, c.Mark.Tick)
	return ride
}

func (b *Bike) edit(edit action.Edit) {
	b.record.edits++
	if edit.Kind == action.Coast {
		b.mispredicted = b.record.coast(edit.Tick, edit.Value) || b.mispredicted
		return
	}
	take := run.Take{Tick: edit.Tick, Strawberry: edit.Value}
	b.record.takes = append(b.record.takes, take)
	if edit.Tick < b.shown.Tick {
		take.Apply(b.shown.World)
	}
}

// reconcile brings the confirmed world up to the server's mark, and corrects the shown one by it.
func (b *Bike) reconcile() {
	if b.checked {
		return
	}
	last := min(b.mark.Tick, b.shown.Tick, b.confirmed.Tick+2*maxSteps)
	for b.adopt(); b.confirmed.Tick < last; b.adopt() {
		b.record.step(b.confirmed)
	}
	if b.confirmed.Tick < b.mark.Tick {
		return
	}
	b.checked = true
	b.lost = b.confirmed.Checksum() != b.mark.Checksum
	if b.lost {
		return
	}
	b.Stats.Checks++
	if b.mispredicted || b.checksums[b.mark.Tick] != b.mark.Checksum {
		b.correct()
	}
}

// adopt gives the confirmed world the server's rider, if that is known for this tick.
func (b *Bike) adopt() {
	state, ok := b.record.states[b.confirmed.Tick]
	switch {
	case !ok:
	case bytes.Equal(state, b.confirmed.State()):
		delete(b.record.states, b.confirmed.Tick)
	default:
		_ = b.confirmed.Rider().UnmarshalBinary(state) // Correct has tried it
	}
}

// correct rides the unconfirmed ticks again from the confirmed world, and hides the jump.
func (b *Bike) correct() {
	was, riding, tick := b.shown.Rider().Pose(), b.shown.Rider().Riding(), b.shown.Tick
	b.checksums[b.mark.Tick] = b.mark.Checksum
	replay := b.restart()
	for replay.Tick < tick {
		b.predict(replay)
	}
	if replay != b.shown {
		replay.Rider().CopyTo(b.shown.Rider())
	}

	rider := b.shown.Rider()
	now := rider.Pose()
	distance := b.error.add(&was, &now, &b.lastPose)
	b.Stats.Corrections++
	b.Stats.Largest = max(b.Stats.Largest, distance)
	if distance >= VisibleError {
		b.Stats.Visible++
	}
	switch {
	case riding && rider.Dead():
		b.events = append(b.events, event.Event{Kind: event.Die, Time: rider.Time, Vec: now.Head()})
	case riding && rider.Finished:
		b.events = append(b.events, event.Event{Kind: event.Finish, Time: rider.Time, Vec: now.Frame.Pos})
	}
}

// restart returns a world in the confirmed one's state, to ride on from. A script
// and physics blocks cannot be copied, which leaves two ways for such a level.
func (b *Bike) restart() *race.Ride {
	mispredicted := b.mispredicted
	b.mispredicted = false
	if race.Plain(&b.confirmed.Scene.Level().Info) {
		b.confirmed.CopyTo(b.shown)
		return b.shown
	}
	// Wrong inputs may have set off the wrong things. So the confirmed world is shown
	// from now on, and a new one catches up from the start over the next frames.
	if mispredicted {
		if fresh, err := race.New(b.confirmed.Scene.Track(), b.round); err == nil {
			b.shown, b.confirmed = b.confirmed, fresh
			return b.shown
		}
	}
	// Otherwise only the rider is off. It is ridden again in a copy without them.
	b.confirmed.CopyTo(&b.scratch)
	return &b.scratch
}
