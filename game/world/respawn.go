package world

import (
	"slices"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
)

// RespawnRules numbers the rules in this file, as [Version] does the rest: a recorded run that respawns holds only for its own.
const RespawnRules = 1

// RespawnTicks is how long a rider lies where it has crashed.
const RespawnTicks = 120

const (
	// provenTicks is how long a rider must live on after a spot, for that to count as safe.
	provenTicks = 150
	// Spots are at least so far apart, in ticks and in metres.
	spotTicks    = 50
	spotDistance = 2
	maxSpots     = 32
	// minUpright is the cosine of the most that a bike may be tilted against gravity at a spot: about 37°.
	minUpright = 0.8
	// A bike that is put at a spot must find ground within landingTicks, and live for trialTicks.
	landingTicks = 10
	trialTicks   = 30
)

// spot is a moment of a ride that the rider can be put back to. It has the bike's speed
// too, since a jump that needs a run-up could not be tried again from a standstill.
type spot struct {
	bike        bike.Bike
	clock       int
	gravity     geom.Vec
	cameraAngle float64
	taken       int  // how many strawberries the rider had
	checkpoint  bool // the level's author has chosen it, so it needs neither proof nor ground
	used        bool
}

// respawning is what a world remembers to put its first rider back on the track. It follows
// from the ride alone, so a server and a client choose the same spot without a word.
type respawning struct {
	allowed  bool
	spots    []spot // oldest first
	taken    []int  // the strawberries that the rider has, as entities, in order
	count    int
	at, to   int // the clock at the last respawn, and at its spot
	failures int // respawns in a row that ended at once
	stranded bool
}

func (r *respawning) copyTo(dst *respawning) {
	spots, taken := dst.spots, dst.taken
	*dst = *r
	dst.spots, dst.taken = append(spots[:0], r.spots...), append(taken[:0], r.taken...)
}

// AllowRespawns says whether a crashed rider is put back on the track. Until that first
// happens, it changes no bit of the ride.
func (w *World) AllowRespawns(allowed bool) { w.respawning.allowed = allowed }

// Respawns returns how often the rider has respawned.
func (w *World) Respawns() int { return w.respawning.count }

// RespawnedTo returns the clock of the moment that the last respawn brought back.
func (w *World) RespawnedTo() int { return w.respawning.to }

// Stranded reports whether the rider was due to respawn, and no spot was left. Only starting the level again helps.
func (w *World) Stranded() bool { return w.respawning.stranded }

// WillRespawn reports whether the rider is down, and waits to respawn.
func (w *World) WillRespawn() bool {
	return w.respawning.allowed && !w.respawning.stranded && w.Riders[0].Dead()
}

// Retry is a rider's wish to go back: to a safe spot if respawns are allowed, and otherwise to the active checkpoint.
func (w *World) Retry() {
	switch {
	case !w.respawning.allowed:
		w.ReturnToCheckpoint()
	case w.Riders[0].Riding():
		w.respawn(w.Scene.Clock)
	}
}

func (w *World) respawnIfDue() {
	if w.WillRespawn() && w.Scene.Clock-w.Riders[0].Time >= RespawnTicks {
		w.respawn(w.Riders[0].Time)
	}
}

// noteSpot follows the tick that has just been ridden.
func (w *World) noteSpot() {
	r, s, rider := &w.respawning, &w.Scene, &w.Riders[0]
	if !r.allowed {
		return
	}
	for i := range s.Events {
		switch e := &s.Events[i]; {
		case e.Kind == event.Destroy && e.Player == 0 && slices.Contains(s.track.Strawberries, e.Index):
			r.taken = append(r.taken, e.Index)
		case e.Kind == event.Checkpoint:
			w.addSpot(bike.New(e.Vec, rider.Bike.Facing()), true)
		}
	}
	last, since := s.Level().Start(), r.at
	if n := len(r.spots); n > 0 {
		last, since = r.spots[n-1].bike.Frame().Pos, max(since, r.spots[n-1].clock)
	}
	if s.Clock-since >= spotTicks && rider.Bike.Frame().Pos.Sub(last).Len() >= spotDistance && rider.steadyUnder(s.Gravity) {
		w.addSpot(rider.Bike, false)
	}
}

// steadyUnder reports whether r rides on the ground, roughly upright.
func (r *Rider) steadyUnder(gravity geom.Vec) bool {
	down := geom.V(0, -1).Rotate(geom.Rot(r.Bike.Frame().Angle))
	return r.Riding() && r.grounded() && down.Dot(gravity) >= minUpright*gravity.Len()
}

func (r *Rider) grounded() bool { return r.Bike.Grounded(bike.Rear) || r.Bike.Grounded(bike.Front) }

func (w *World) addSpot(b bike.Bike, checkpoint bool) {
	r, s := &w.respawning, &w.Scene
	if len(r.spots) == maxSpots { // the older half is thinned out, so that some spots reach far back
		for i := range maxSpots / 4 {
			r.spots = slices.Delete(r.spots, i, i+1)
		}
	}
	r.spots = append(r.spots, spot{
		bike: b, clock: s.Clock, gravity: s.Gravity, cameraAngle: s.Camera.Angle, taken: len(r.taken), checkpoint: checkpoint,
	})
}

// respawn puts the rider at the newest spot that is good, given that its ride went wrong at a clock
// time. A spot is used once. So one that kills again, or that the rider is stuck at, gives way to an earlier one.
func (w *World) respawn(wrong int) {
	r := &w.respawning
	if r.count > 0 && wrong-r.at < spotTicks && w.Riders[0].Dead() {
		// The level may have become deadly as a whole, and trying every spot would take a minute.
		r.spots = r.spots[:max(len(r.spots)-1<<r.failures, 0)]
		r.failures++
	} else {
		r.failures = 0
	}
	for ; len(r.spots) > 0; r.spots = r.spots[:len(r.spots)-1] {
		at := &r.spots[len(r.spots)-1]
		if !at.used && (at.checkpoint || wrong-at.clock >= provenTicks && w.holds(at)) {
			w.putBack(at)
			return
		}
	}
	r.stranded = true
}

// holds tries a spot in a copy of the world, since the ground may have moved away from it, or something deadly into it.
func (w *World) holds(at *spot) bool {
	if w.Riders[0].Riding() && w.Riders[0].Bike.Frame().Pos.Sub(at.bike.Frame().Pos).Len() < spotDistance {
		return false // that is where it is stuck
	}
	var trial World
	w.CopyTo(&trial)
	trial.AllowRespawns(false)
	trial.queue, trial.Scene.Gravity = nil, at.gravity
	rider := &trial.Riders[0]
	rider.Bike = at.bike
	rider.Bike.Wake()
	landed := false
	for tick := range trialTicks {
		_ = trial.Step(nil) // a copy has nothing that can fail
		landed = landed || rider.grounded()
		if rider.Dead() || !landed && tick >= landingTicks {
			return false
		}
	}
	return true
}

// putBack also undoes what has changed for the rider since the spot, so that a crash is never a short cut.
func (w *World) putBack(at *spot) {
	r, s, rider := &w.respawning, &w.Scene, &w.Riders[0]
	at.used, r.at, r.to = true, s.Clock, at.clock
	r.count++

	for _, i := range r.taken[at.taken:] {
		pos, _ := s.Entity(i)
		w.Queue(event.Event{Kind: event.Revive, Index: i, ID: s.Level().Entities[i].ID, Vec: pos})
		s.gone.remove(i)
		s.Strawberries++
		rider.Strawberries--
	}
	r.taken = r.taken[:at.taken]
	if s.Gravity != at.gravity {
		s.Gravity = at.gravity
		w.Queue(event.Event{Kind: event.SetGravity, Vec: at.gravity})
	}
	if s.Camera.Angle != at.cameraAngle {
		w.Queue(event.Event{Kind: event.CameraRotate, Value: at.cameraAngle})
	}

	rider.Bike, rider.Time = at.bike, 0
	rider.Bike.Wake()
	if w.bodies != nil {
		w.bodies.MoveBike(0, rider.wheels())
	}
	w.Queue(event.Event{Kind: event.Return, Index: None, Vec: rider.Bike.Frame().Pos, Right: rider.Bike.Facing() == bike.Right})
}
