package world

import (
	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/script"
)

// farAway is the distance from the origin, in metres, at which a bike is lost:
// it dies and stops, before its numbers can overflow.
const farAway = 1e9

func (w *World) stepBodies() {
	if w.bodies == nil {
		return
	}
	for _, s := range w.Scene.shoves {
		w.bodies.Shove(s.block, s.force, s.torque)
	}
	w.err = w.bodies.Step(w.Scene.Gravity, w.Scene.PlaceBody)
}

func (w *World) stepBikes(controls []bike.Controls) {
	w.Scene.PlaceTerrain(&w.terrain)
	for i := range w.Riders {
		r := &w.Riders[i]
		switch pos := r.Bike.Frame().Pos; {
		case r.Finished:
		case !(pos.Dot(pos) < farAway*farAway):
			w.kill(i)
		case i < len(controls):
			w.stepBike(i, controls[i])
		default:
			w.stepBike(i, bike.Controls{})
		}
		if w.bodies != nil {
			w.bodies.Follow(i, r.wheels())
		}
	}
}

func (w *World) stepBike(player int, controls bike.Controls) {
	r, s := &w.Riders[player], &w.Scene
	grounded := [...]bool{bike.Rear: r.Bike.Grounded(bike.Rear), bike.Front: r.Bike.Grounded(bike.Front)}
	outcome := r.Bike.Step(controls, &bike.Surroundings{Terrain: &w.terrain, Clock: s.Clock, Gravity: s.Gravity, Push: r.push(s.Clock)})
	for number, wheel := range [...]int{bike.Front, bike.Rear} {
		if now := r.Bike.Grounded(wheel); now != grounded[wheel] {
			w.tell(func(s *script.Script) error { return s.WheelTouches(number+1, now, player) })
		}
	}
	if outcome.HeadHit {
		w.Queue(event.Event{Kind: event.Die, Player: player})
	}
	if outcome.Somersault {
		w.run(event.Event{Kind: event.Somersault, Time: s.Clock, Player: player, Right: outcome.Clockwise})
	}
}

func (r *Rider) wheels() [2]geom.Vec {
	return [...]geom.Vec{r.Bike.Wheel(bike.Rear), r.Bike.Wheel(bike.Front)}
}
