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

// Ride is a try that is over, as the server rode it.
type Ride struct {
	Track    *world.Track
	Run      *run.Run
	Finished bool
	Crashed  bool
	Time     int // the server's, in ticks, if it has finished
}

// Correct takes the server's edits and its state of the bike. It returns each try that has
// reached the finish or cost the one life, once. If there is none by the end, it returns the last.
func (b *Bike) Correct(c *action.RaceCorrection) (tries []Ride) {
	for i, edit := range c.Edits {
		if c.First+i == b.record.edits { // a new connection is told the old ones again
			tries = append(tries, b.edit(edit)...)
		}
	}
	b.record.received = max(b.record.received, c.Mark.Received)

	var rider world.Rider
	if c.Mark.Tick < b.confirmed.Tick || !b.canReach(c.Mark) || rider.UnmarshalBinary(c.State) != nil {
		return tries
	}
	if b.record.states == nil {
		b.record.states = map[int][]byte{}
	}
	b.record.states[c.Mark.Tick] = c.State
	if c.Mark.Tick >= b.mark.Tick {
		b.mark = c.Mark
	}
	b.lost, b.checked = false, false
	if c.Over && b.record.returned == 0 {
		return b.try(Ride{Crashed: rider.Dead()}, c.Mark.Tick)
	}
	return tries
}

// edit returns the try that the edit ends, if any.
func (b *Bike) edit(edit action.Edit) []Ride {
	b.record.edits++
	switch edit.Kind {
	case action.Coast:
		b.mispredicted = b.record.coast(edit.Tick, edit.Value) || b.mispredicted
	case action.Take:
		take := run.Take{Tick: edit.Tick, Strawberry: edit.Value}
		b.record.takes = append(b.record.takes, take)
		if b.shown.Began <= edit.Tick && edit.Tick < b.shown.Tick {
			take.Apply(b.shown.World)
		}
	case action.Restart:
		b.record.began = edit.Tick
	case action.Finish, action.Crash:
		return b.try(Ride{Finished: edit.Kind == action.Finish, Crashed: edit.Kind == action.Crash, Time: edit.Value}, edit.Tick)
	}
	return nil
}

// try completes the try that ends at a tick. A server cannot have one returned twice, or one that was never ridden.
func (b *Bike) try(try Ride, end int) []Ride {
	rec, track := &b.record, b.confirmed.Scene.Track()
	if rec.began < rec.returned || end <= rec.began || end > len(rec.inputs) {
		return nil
	}
	rec.returned = end
	try.Track, try.Run = track, b.confirmed.Rules().Try(track, b.round, rec.inputs[rec.began:end])
	for _, take := range rec.takes {
		if rec.began <= take.Tick && take.Tick < end {
			try.Run.Takes = append(try.Run.Takes, run.Take{Tick: take.Tick - rec.began, Strawberry: take.Strawberry})
		}
	}
	return []Ride{try}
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
			fresh.SetRules(b.confirmed.Rules())
			b.shown, b.confirmed = b.confirmed, fresh
			return b.shown
		}
	}
	// Otherwise only the rider is off. It is ridden again in a copy without them.
	b.confirmed.CopyTo(&b.scratch)
	return &b.scratch
}
