package referee

import (
	"slices"
	"time"

	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

// correctionGap is the least time between two corrections of a bike.
const correctionGap = 100 * time.Millisecond

// inputQueue holds a predicted bike's inputs until they are ridden, and the edits that
// the server made beyond them until the client has been told.
type inputQueue struct {
	inputs []run.Input // from the bike's next tick on

	edits  []action.Edit
	told   int  // how many of them this connection has been sent
	sealed int  // how many any connection has, which can no longer change
	owed   bool // the client is to be sent the bike's state
	sent   time.Time
}

// take keeps the inputs that follow those already there, up to a last tick.
func (q *inputQueue) take(in *action.SeatInput, ridden, last int) {
	tick := in.From
	for input := range in.Holds.Inputs() {
		if tick == ridden+len(q.inputs) && tick < last {
			q.inputs = append(q.inputs, input)
		}
		tick++
	}
	q.owed = q.owed || in.Lost
}

func (q *inputQueue) next() run.Input {
	input := q.inputs[0]
	q.inputs = q.inputs[1:]
	return input
}

func (q *inputQueue) note(edit action.Edit) { q.edits = append(q.edits, edit) }

// coast notes that a tick is ridden with no controls.
func (q *inputQueue) coast(tick int) {
	if n := len(q.edits); n > q.sealed && q.edits[n-1].Kind == action.Coast && q.edits[n-1].Tick+q.edits[n-1].Value == tick {
		q.edits[n-1].Value++
		return
	}
	q.note(action.Edit{Kind: action.Coast, Tick: tick, Value: 1})
}

// resend starts again for a new connection, since the old one may have lost anything.
func (q *inputQueue) resend() { q.told, q.owed = 0, true }

func (b *racingBike) mark() action.Mark {
	return action.Mark{
		Received: b.ride.Tick + len(b.queue.inputs), Tick: b.ride.Tick,
		Edits: len(b.queue.edits), Checksum: b.ride.Checksum(),
	}
}

// takeInput gives a client's inputs to its own bikes. However many it sends,
// none is ridden before its tick has come on the round's clock.
func (r *Referee) takeInput(arrived time.Time, c *client, in *action.RaceInput) {
	if !c.predicts || !c.live() || in.Round != r.round.name {
		return
	}
	clock := r.round.clock(arrived)
	if in.Stamp > c.stamp {
		c.stamp, c.heard = in.Stamp, int(clock.Milliseconds())
	}
	for seat := range in.Seats {
		if b := c.bike(seat); b != nil && b.live {
			b.queue.take(&in.Seats[seat], b.ride.Tick, min(world.Ticks(clock+MaxLead), r.round.last)-b.start)
		}
	}
}

// confirm tells a client how far its bikes have got.
func (r *Referee) confirm(c *client) {
	progress := &action.RaceProgress{Round: r.round.name, Stamp: c.stamp, Heard: c.heard}
	for seat := 0; c.bike(seat) != nil; seat++ {
		progress.Seats = append(progress.Seats, c.bike(seat).mark())
	}
	r.out.SendLossy(c.ID, action.FromServer(progress))
}

// correct sends a client the state of each bike that needs it and has had none for a while.
func (r *Referee) correct(now time.Time, c *client, while time.Duration) {
	for seat := 0; c.predicts && !c.away && c.bike(seat) != nil; seat++ {
		b := c.bike(seat)
		q := &b.queue
		for (q.owed || q.told < len(q.edits)) && now.Sub(q.sent) >= while {
			end := min(len(q.edits), q.told+action.MaxEdits)
			r.out.Send(c.ID, b.fromServer(&action.RaceCorrection{
				Round: r.round.name, Mark: b.mark(), Over: !b.live, First: q.told,
				Edits: slices.Clone(q.edits[q.told:end]), State: slices.Clone(b.ride.State()),
			}))
			q.told, q.sealed, q.owed, q.sent = end, max(q.sealed, end), false, now
		}
	}
}
