// Package world is the simulation: riders on a level, advanced tick by tick from
// their controls. Riding alone, a server's race, prediction and tests all call
// the same [World.Step], which gives the same bits on every machine.
package world

import (
	"berm/game/bike"
	"berm/game/event"
	"berm/game/ground"
	"berm/game/rigid"
	"berm/game/script"
)

// Version numbers the simulation. It goes up with any change that could give the
// same controls another ride, since a recorded run holds only for its own version.
// Every earlier version can still be ridden. Version 2 lets physics blocks sleep.
const Version = 2

// HasVersion reports whether a version of the simulation can be ridden.
func HasVersion(version int) bool { return 1 <= version && version <= Version }

// Options are the choices made when a level starts.
type Options struct {
	Version int          // of the simulation; 0 means the latest
	Riders  int          // 0 means 1
	Seed    uint64       // of a script's random numbers
	Keys    script.Keys  // what a script is told of the players' keys; may be nil
	Log     func(string) // takes what a script logs; may be nil
}

// World is one run of a level. Its riders share the scene, so a strawberry that
// one takes is gone for all, but never collide. It belongs to one goroutine.
type World struct {
	Scene  Scene
	Riders []Rider

	checkpoint checkpoint
	respawning respawning
	queue      []event.Event // to take effect at the end of this tick, or of the next between ticks
	err        error

	// These cannot be copied. Each is nil if the level has no use for it.
	script *script.Script
	bodies *rigid.Space

	// Memory that a step reuses.
	terrain        ground.Terrain
	found, current []int32
	finishing      []int
}

// checkpoint is what the active checkpoint remembers.
type checkpoint struct {
	facing       bike.Facing
	gone         bits
	strawberries int
}

// New starts a level. It fails only if the level's script does.
func New(t *Track, options Options) (*World, error) {
	w := &World{Scene: NewScene(t)}
	if t.Level.Scripted {
		var err error
		w.script, err = script.Load(&t.Level.Script, script.Options{
			Host: host{w}, Seed: options.Seed, Keys: options.Keys, Log: options.Log,
		})
		if err != nil {
			return nil, err
		}
	}
	if t.bodies != nil {
		w.bodies = t.bodies.Start()
		if options.Version != 1 {
			w.bodies.AllowSleep()
		}
	}
	w.runQueue() // the commands of the script's top level, before there are riders

	w.Riders = make([]Rider, max(options.Riders, 1))
	for i := range w.Riders {
		w.Riders[i].Bike = bike.New(t.Level.Start(), bike.Right)
		if w.bodies != nil {
			w.bodies.AddBike(w.Riders[i].wheels())
		}
	}
	w.tell((*script.Script).Start)
	if w.err != nil {
		return nil, w.err
	}
	return w, nil
}

// Step advances the world by one tick. Riders beyond the end of controls let go
// of everything. An error, from the level's script or its physics blocks, ends the
// level: each later call returns it again and does nothing.
func (w *World) Step(controls []bike.Controls) error {
	if w.err != nil {
		return w.err
	}
	w.respawnIfDue()
	w.Scene.beginTick()
	if w.Scene.Clock > 1 { // X-Moto dates the commands of OnLoad 0
		for i := range w.queue { // a replay is to apply a key hook's commands when the run did
			w.queue[i].Time = w.Scene.Clock
		}
	}
	w.stepBodies()
	for i := range w.Riders {
		if w.Riders[i].Riding() {
			w.testZones(i)
			w.testEntities(i)
		}
	}
	due := w.Scene.due()
	w.tell(func(s *script.Script) error { return s.Step(w.Scene.Clock, due) })
	w.Scene.runMotions(due)
	w.stepBikes(controls)
	w.runQueue()
	w.noteSpot()
	return w.err
}

// Over reports whether no rider is still riding.
func (w *World) Over() bool {
	for i := range w.Riders {
		if w.Riders[i].Riding() {
			return false
		}
	}
	return true
}

// CopyTo makes dst a copy of w, reusing its memory; dst may be a zero World.
// A script and the rigid bodies cannot be copied. So the copy goes on with the
// motions under way, but calls no script and leaves physics blocks where they
// are; [World.Queue] and [Scene.PlaceBody] can feed it what the original did.
func (w *World) CopyTo(dst *World) {
	w.Scene.CopyTo(&dst.Scene)
	if len(dst.Riders) != len(w.Riders) {
		dst.Riders = make([]Rider, len(w.Riders))
	}
	for i := range w.Riders {
		w.Riders[i].CopyTo(&dst.Riders[i])
	}
	gone := append(dst.checkpoint.gone[:0], w.checkpoint.gone...)
	dst.checkpoint = w.checkpoint
	dst.checkpoint.gone = gone
	w.respawning.copyTo(&dst.respawning)
	dst.queue = append(dst.queue[:0], w.queue...)
	dst.err, dst.script, dst.bodies = w.err, nil, nil
}

// ReturnToCheckpoint puts every rider, dead or alive, at the active checkpoint,
// and brings back the entities taken since. The clock runs on. It returns false
// if there is no checkpoint, or a rider has finished.
func (w *World) ReturnToCheckpoint() bool {
	s := &w.Scene
	for i := range w.Riders {
		if w.Riders[i].Finished {
			return false
		}
	}
	if s.Checkpoint == None {
		return false
	}
	w.queue = append(w.revivals(), w.queue...)
	copy(s.gone, w.checkpoint.gone)
	s.Strawberries = w.checkpoint.strawberries
	pos, _ := s.Entity(s.Checkpoint)
	for i := range w.Riders {
		w.Riders[i].Time = 0
		w.teleport(i, pos, w.checkpoint.facing)
	}
	id := s.Level().Entities[s.Checkpoint].ID
	w.Queue(event.Event{Kind: event.Return, Index: s.Checkpoint, ID: id, Vec: pos, Right: w.checkpoint.facing == bike.Right})
	return true
}

// revivals returns an event for each entity that has gone since the checkpoint was touched.
func (w *World) revivals() (events []event.Event) {
	for i := range w.Scene.Level().Entities {
		if w.Scene.Gone(i) && !w.checkpoint.gone.has(i) {
			pos, _ := w.Scene.Entity(i)
			events = append(events, event.Event{Kind: event.Revive, Index: i, ID: w.Scene.Level().Entities[i].ID, Vec: pos})
		}
	}
	return events
}

// KeyHooks returns the keys that the script is listening for.
func (w *World) KeyHooks() []script.Hook {
	if w.script == nil {
		return nil
	}
	return w.script.KeyHooks()
}

// PressKeyHook tells the script that the key of KeyHooks()[i] has gone down. If
// the script fails, the next Step says so.
func (w *World) PressKeyHook(i int) {
	w.tell(func(s *script.Script) error { return s.PressKeyHook(i) })
}

// tell calls the script, if there is one and it has not failed.
func (w *World) tell(call func(*script.Script) error) {
	if w.script != nil && w.err == nil {
		w.err = call(w.script)
	}
}
