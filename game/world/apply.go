package world

import (
	"math"
	"slices"

	"berm/game/event"
	"berm/game/geom"
	"berm/game/level"
)

// Limits on what a script shows. Older messages and longer text are dropped.
const (
	MaxMessages     = 8
	MaxMessageBytes = 2048
)

const (
	sharedBoxTicks = 40 // messages this close together share a box
	// maxCatchUp is how many ticks of scripts and motions one step runs after a
	// penalty. The rest follow in the next steps.
	maxCatchUp      = 1000
	maxCatchUpMoves = 10 * MaxMotions // and fewer ticks, if there are many motions
)

// Advance starts the next tick of a scene that is driven by recorded events
// rather than by a [World]: the clock goes on and so do the motions.
func (s *Scene) Advance() {
	s.beginTick()
	s.runMotions(s.due())
}

func (s *Scene) beginTick() {
	s.Clock++
	s.Events = s.Events[:0]
	for len(s.Messages) > 0 && s.Clock >= s.Messages[0].Since+MessageTicks {
		s.Messages = slices.Delete(s.Messages, 0, 1)
	}
}

// due returns how many ticks scripts and motions are to run in this step.
func (s *Scene) due() int {
	return max(0, min(s.Clock-s.moved, maxCatchUp, maxCatchUpMoves/max(len(s.motions), 1)))
}

// Apply carries out an event's effect on the scene and adds it to Events. Focus
// is the bike that the camera follows. An event about a block or an entity that
// is not there changes nothing.
func (s *Scene) Apply(e event.Event, focus geom.Vec) {
	if s.applyToBlock(&e) && s.applyToEntity(&e) && s.startOrStopMotion(&e) {
		s.applyToLevel(&e)
		s.Camera.apply(&e, s.Gravity, focus)
		s.Events = append(s.Events, e)
	}
}

// applyToBlock returns false if e is for a block that cannot move.
func (s *Scene) applyToBlock(e *event.Event) bool {
	if !slices.Contains([]event.Kind{event.MoveBlock, event.SetBlockPos, event.SetBlockPivot, event.SetBlockAngle}, e.Kind) {
		return true
	}
	slot := s.track.slot(e.ID)
	if slot == None {
		return false
	}
	switch p := &s.blocks[slot]; e.Kind {
	case event.MoveBlock:
		p.move(e.Vec)
	case event.SetBlockPos:
		p.pos = e.Vec.Sub(p.pivot).Single()
	case event.SetBlockPivot:
		p.pivot = e.Vec
	case event.SetBlockAngle:
		p.angle = e.Value
	}
	return true
}

// applyToEntity returns false if e is for an entity that is not there.
func (s *Scene) applyToEntity(e *event.Event) bool {
	switch e.Kind {
	case event.SetEntityPos:
		i := s.track.EntityIndex(e.ID)
		if i == None {
			return false
		}
		s.movable(i).pos = e.Vec
	case event.Destroy:
		e.Index = s.find(e)
		if e.Index == None {
			return false
		}
		entity := &s.Level().Entities[e.Index]
		e.Entity, e.Radius = entity.Kind, entity.Radius
		e.Vec, _ = s.Entity(e.Index)
		s.gone.add(e.Index)
		if entity.Kind == level.Strawberry {
			s.Strawberries--
		}
	case event.Revive:
		e.Index = s.nearest(e, true)
		if e.Index == None {
			return false
		}
		s.gone.remove(e.Index)
		if s.Level().Entities[e.Index].Kind == level.Strawberry {
			s.Strawberries++
		}
	case event.Checkpoint:
		if e.Index == None { // as in a replay
			e.Index = s.find(e)
		}
		return e.Index != None
	}
	return true
}

// find returns the entity that a Destroy or Checkpoint event means. Ids need not be unique,
// and replays hold no index, so among several it is the nearest that remains.
func (s *Scene) find(e *event.Event) int {
	if s.pinpoints(e) && !s.Gone(e.Index) {
		return e.Index
	}
	return s.nearest(e, false)
}

// nearest returns the entity of an event's id that is closest to its position, among those that are gone or those that are not.
func (s *Scene) nearest(e *event.Event, gone bool) int {
	nearest, distance := None, math.Inf(1)
	for _, i := range s.track.entityIDs[e.ID] {
		if pos, _ := s.Entity(i); s.Gone(i) == gone && pos.Sub(e.Vec).Len() < distance {
			nearest, distance = i, pos.Sub(e.Vec).Len()
		}
	}
	return nearest
}

// pinpoints reports whether an event's Index is an entity of its id, at its position.
func (s *Scene) pinpoints(e *event.Event) bool {
	entities := s.Level().Entities
	if e.Index < 0 || e.Index >= len(entities) || entities[e.Index].ID != e.ID || entities[e.Index].Kind == level.Joint {
		return false
	}
	pos, _ := s.Entity(e.Index)
	return pos == e.Vec
}

func (s *Scene) applyToLevel(e *event.Event) {
	switch e.Kind {
	case event.Message:
		s.show(e.Text)
	case event.ClearMessages:
		s.Messages = s.Messages[:0]
	case event.WorldArrow, event.ScreenArrow:
		s.Arrow = Arrow{Shown: true, OnScreen: e.Kind == event.ScreenArrow, Pos: e.Vec, Degrees: e.Value}
	case event.HideArrow:
		s.Arrow = Arrow{}
	case event.SetGravity:
		s.Gravity = e.Vec
	case event.PlayMusic:
		s.Music = Music{Name: e.Text}
	case event.StopMusic:
		s.Music.Stopped = true
	case event.Checkpoint:
		s.Checkpoint = e.Index
	case event.Penalty:
		lost := max(0, min(e.Period, MaxClock-s.Clock))
		s.Clock += lost
		for i := range s.Messages { // a message that explains the penalty must outlive it
			s.Messages[i].Since += lost
		}
	}
}

// move rounds as X-Moto does, since scripts compare the positions that they read back.
func (p *placement) move(by geom.Vec) { p.pos = p.pos.Add(by).Single() }
