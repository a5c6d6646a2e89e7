package replay

import (
	"cmp"
	"slices"

	"berm/game/event"
)

// journal sorts a ride's events into a replay's Events and Extras. X-Moto cannot bring
// an entity back, and fails if one goes twice. So a loss that a return to a checkpoint
// undoes moves to the extras, and X-Moto shows the entity until it goes for good.
type journal struct {
	encoded []byte
	extras  []event.Event
	losses  map[int]loss // by entity, of those that are gone
	undone  []span       // of encoded
}

// span is the bytes of one event.
type span struct{ from, to int }

type loss struct {
	span
	event event.Event
}

func (j *journal) add(e event.Event) {
	switch e.Kind {
	case event.Revive:
		if lost, ok := j.losses[e.Index]; ok {
			delete(j.losses, e.Index)
			j.undone = append(j.undone, lost.span)
			j.extras = append(j.extras, lost.event, extra(&e))
		}
	case event.Checkpoint, event.Die:
		j.extras = append(j.extras, extra(&e))
	case event.Return:
		j.extras = append(j.extras, extra(&e))
		j.add(event.Event{Kind: event.Teleport, Time: e.Time, Vec: e.Vec, Right: e.Right}) // or the bike would slide there
	default:
		from := len(j.encoded)
		j.encoded = event.Append(j.encoded, &e)
		if e.Kind == event.Destroy {
			j.losses[e.Index] = loss{span{from, len(j.encoded)}, extra(&e)}
		}
	}
}

// split returns copies of the two kinds of events, each in order of time.
func (j *journal) split() (events []byte, extras []event.Event) {
	slices.SortFunc(j.undone, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	from := 0
	for _, skipped := range j.undone {
		events, from = append(events, j.encoded[from:skipped.from]...), skipped.to
	}
	extras = slices.Clone(j.extras)
	slices.SortStableFunc(extras, func(a, b event.Event) int { return cmp.Compare(a.Time, b.Time) })
	return append(events, j.encoded[from:]...), extras
}
