package world

import (
	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/script"
)

// Queue has an event take effect at the end of the tick, or of the next one if
// it is called between ticks. A server can thus kill a rider who has left, and a
// client can pass on what a server's script did.
func (w *World) Queue(e event.Event) {
	e.Time = w.Scene.Clock
	w.queue = append(w.queue, e)
}

// runQueue carries out the queued events and those that they raise. Finishes
// come last, so that a death in the same tick wins.
func (w *World) runQueue() {
	for i := 0; i < len(w.queue) && w.err == nil; i++ {
		w.run(w.queue[i])
	}
	w.queue = w.queue[:0]
	for _, player := range w.finishing {
		w.finish(player)
	}
	w.finishing = w.finishing[:0]
}

func (w *World) run(e event.Event) {
	switch e.Kind {
	case event.Die, event.DieAll:
		w.forRiders(&e, w.kill)
		return
	case event.Finish:
		w.forRiders(&e, func(player int) { w.finishing = append(w.finishing, player) })
		return
	case event.Teleport, event.TeleportAll:
		w.forRiders(&e, func(player int) {
			if w.Riders[player].Riding() {
				w.teleport(player, e.Vec, facing(e.Right))
			}
		})
	case event.AddForce:
		w.forRiders(&e, func(player int) { w.Riders[player].addForce(&e, w.Scene.Clock) })
	case event.SetGravity:
		for i := range w.Riders {
			w.Riders[i].Bike.Wake()
		}
	case event.SetBlockPos:
		if w.bodies != nil {
			w.bodies.Move(w.Scene.track.BlockIndex(e.ID), e.Vec)
		}
	case event.Destroy:
		w.destroy(e)
		return
	case event.Revive: // which a return or a respawn has done already
		w.Scene.Events = append(w.Scene.Events, e)
		return
	}
	w.Scene.Apply(e, w.focus())
	w.tell(func(s *script.Script) error { return s.Notify(&e) })
	if e.Kind == event.Touch {
		w.touch(e)
	}
}

// forRiders calls do for each rider that e is about.
func (w *World) forRiders(e *event.Event, do func(player int)) {
	for i := range w.Riders {
		if i == e.Player || e.Kind == event.DieAll || e.Kind == event.TeleportAll {
			do(i)
		}
	}
}

func (w *World) focus() geom.Vec {
	if len(w.Riders) == 0 {
		return w.Scene.Level().Start()
	}
	return w.Riders[0].Bike.Frame().Pos
}

// touch carries out what an entity does to the rider who has met it.
func (w *World) touch(e event.Event) {
	switch s := &w.Scene; e.Entity {
	case level.Strawberry:
		e.Kind = event.Destroy
		w.Queue(e)
	case level.Wrecker:
		w.Queue(event.Event{Kind: event.Die, Player: e.Player})
	case level.Checkpoint:
		if s.Checkpoint != e.Index {
			e.Kind = event.Checkpoint
			s.Apply(e, geom.Vec{})
		}
		w.checkpoint = checkpoint{w.Riders[e.Player].Bike.Facing(), append(w.checkpoint.gone[:0], s.gone...), s.Strawberries}
	}
}

func (w *World) destroy(e event.Event) {
	s := &w.Scene
	if s.pinpoints(&e) && s.Gone(e.Index) {
		return // taken twice in one tick, which must not cost a namesake too
	}
	before := s.Strawberries
	s.Apply(e, geom.Vec{})
	w.forRiders(&e, func(player int) { w.Riders[player].Strawberries += before - s.Strawberries })
}

func (w *World) kill(player int) {
	if r := &w.Riders[player]; r.Riding() {
		r.Bike.Kill()
		w.retire(event.Die, player, r.Bike.Head())
	}
}

func (w *World) finish(player int) {
	if r := &w.Riders[player]; r.Riding() {
		r.Finished = true
		w.retire(event.Finish, player, r.Bike.Frame().Pos)
	}
}

func (w *World) retire(kind event.Kind, player int, at geom.Vec) {
	w.Riders[player].Time = w.Scene.Clock
	w.Scene.Apply(event.Event{Kind: kind, Time: w.Scene.Clock, Player: player, Vec: at}, at)
}

func (w *World) teleport(player int, at geom.Vec, facing bike.Facing) {
	r := &w.Riders[player]
	r.Bike.Teleport(at, facing)
	if w.bodies != nil {
		w.bodies.MoveBike(player, r.wheels())
	}
}

func facing(right bool) bike.Facing {
	if right {
		return bike.Right
	}
	return bike.Left
}
