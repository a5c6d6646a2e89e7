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

// inputQueue is the exchange about one predicted bike: its inputs come in, and what
// the server did beyond them goes out.
type inputQueue struct {
	inputs []run.Input // from the bike's next tick on

	edits  []action.Edit
	told   int  // how many of them this connection has been sent
	sealed int  // how many any connection has, which can no longer change
	owed   bool // the client is to be sent the bike's state
	sent   time.Time
}

// take keeps the inputs that follow those already there, up to a last tick.
func (f *inputQueue) take(in *action.SeatInput, ridden, last int) {
	tick := in.From
	for input := range in.Holds.Inputs() {
		if tick == ridden+len(f.inputs) && tick < last {
			f.inputs = append(f.inputs, input)
		}
		tick++
	}
	f.owed = f.owed || in.Lost
}

func (f *inputQueue) next() run.Input {
	input := f.inputs[0]
	f.inputs = f.inputs[1:]
	return input
}

func (f *inputQueue) note(edit action.Edit) { f.edits = append(f.edits, edit) }

// coast notes that a tick is ridden with no controls.
func (f *inputQueue) coast(tick int) {
	if n := len(f.edits); n > f.sealed && f.edits[n-1].Kind == action.Coast && f.edits[n-1].Tick+f.edits[n-1].Value == tick {
		f.edits[n-1].Value++
		return
	}
	f.note(action.Edit{Kind: action.Coast, Tick: tick, Value: 1})
}

// retell starts again for a new connection, since the old one may have lost anything.
func (f *inputQueue) retell() { f.told, f.owed = 0, true }

func (b *racingBike) mark() action.Mark {
	return action.Mark{Received: b.ride.Tick + len(b.feed.inputs), Tick: b.ride.Tick, Edits: len(b.feed.edits), Checksum: b.ride.Checksum()}
}

// takeInput gives a member's inputs to its own bikes. However many it sends,
// none is ridden before its tick has come on the round's clock.
func (r *Referee) takeInput(arrived time.Time, m *client, in *action.RaceInput) {
	if !m.predicts || !m.riding() || in.Round != r.round.name {
		return
	}
	clock := r.round.clock(arrived)
	if in.Stamp > m.stamp {
		m.stamp, m.heard = in.Stamp, int(clock.Milliseconds())
	}
	for seat := range in.Seats {
		if b := m.bike(seat); b != nil && b.riding() {
			b.feed.take(&in.Seats[seat], b.ride.Tick, min(world.Ticks(clock+MaxLead), r.round.last))
		}
	}
}

// confirm tells a member how far its bikes have got.
func (r *Referee) confirm(m *client) {
	progress := &action.RaceProgress{Round: r.round.name, Stamp: m.stamp, Heard: m.heard}
	for seat := 0; m.bike(seat) != nil; seat++ {
		progress.Seats = append(progress.Seats, m.bike(seat).mark())
	}
	r.out.SendLossy(m.ID, action.FromServer(progress))
}

// correct sends a member the state of each bike that needs it and has had none for a while.
func (r *Referee) correct(now time.Time, m *client, while time.Duration) {
	for seat := 0; m.predicts && !m.away && m.bike(seat) != nil; seat++ {
		b := m.bike(seat)
		f := &b.feed
		for (f.owed || f.told < len(f.edits)) && now.Sub(f.sent) >= while {
			end := min(len(f.edits), f.told+action.MaxEdits)
			r.out.Send(m.ID, b.fromServer(&action.RaceCorrection{
				Round: r.round.name, Mark: b.mark(), Over: !b.riding(), First: f.told,
				Edits: slices.Clone(f.edits[f.told:end]), State: slices.Clone(b.ride.State()),
			}))
			f.told, f.sealed, f.owed, f.sent = end, max(f.sealed, end), false, now
		}
	}
}
