package world

import (
	"math"

	"berm/game/event"
	"berm/game/geom"
	"berm/game/level"
)

// None stands for no block or entity, where an index is expected.
const None = -1

// Scene is the state of a level at one moment, apart from its riders: what a
// viewport draws. A [World] has one, and so has the playback of a replay. Blocks
// and entities go by their index in the level.
type Scene struct {
	Clock        int // ticks since the start, penalties included
	Gravity      geom.Vec
	Strawberries int // how many remain
	Checkpoint   int // the active entity, or None
	Camera       Camera
	Arrow        Arrow
	Music        Music
	Messages     []Message     // oldest first; only those that are to be shown
	Events       []event.Event // what took effect in the last tick

	track    *Track
	gone     bits
	blocks   []placement // by Track.slots
	entities []placement // empty until a script moves one
	motions  []motion
	moved    int     // the clock up to which motions have run
	shoves   []shove // what the motions of the last tick ask of physics blocks
}

// placement is where a block or entity that can move is now.
type placement struct {
	pos, pivot geom.Vec
	angle      float64
}

// NewScene returns a track's scene before anything has happened.
func NewScene(t *Track) Scene {
	l := t.Level
	s := Scene{
		Gravity:      geom.V(0, -9.81),
		Strawberries: l.Count(level.Strawberry),
		Checkpoint:   None,
		Camera:       Camera{Zoom: DefaultZoom, TurnSpeed: math.Pi / 180},
		Music:        Music{Name: l.Music},
		track:        t,
		moved:        1, // nothing moves in the first tick
		gone:         newBits(len(l.Entities)),
	}
	for _, m := range t.movers {
		s.blocks = append(s.blocks, placement{pos: l.Blocks[m.block].Pos.Add(m.centre)})
	}
	return s
}

// Track returns the track that s is on.
func (s *Scene) Track() *Track { return s.track }

// Level returns the level that s is a moment of.
func (s *Scene) Level() *level.Level { return s.track.Level }

// Block returns what takes the vertices of a block, as the level has them, to the world.
func (s *Scene) Block(i int) geom.Transform {
	slot := s.track.slots[i]
	if slot == None {
		return geom.At(s.Level().Blocks[i].Pos)
	}
	p := s.blocks[slot]
	rot := geom.Rot(p.angle)
	return geom.Transform{Origin: p.pos.Add(p.pivot).Sub(p.pivot.Add(s.track.movers[slot].centre).Rotate(rot)), Rot: rot}
}

// Entity returns an entity's position and the angle of its image.
func (s *Scene) Entity(i int) (pos geom.Vec, angle float64) {
	if len(s.entities) == 0 {
		e := &s.Level().Entities[i]
		return e.Pos, e.Angle
	}
	return s.entities[i].pos, s.entities[i].angle
}

// movable returns an entity's placement, to be changed.
func (s *Scene) movable(i int) *placement {
	if len(s.entities) == 0 {
		for _, e := range s.Level().Entities {
			s.entities = append(s.entities, placement{pos: e.Pos, angle: e.Angle})
		}
	}
	return &s.entities[i]
}

// Body returns the centre and angle of a dynamic block, as scripts and replays know them.
func (s *Scene) Body(i int) (pos geom.Vec, angle float64) {
	if slot := s.track.slots[i]; slot != None {
		return s.blocks[slot].pos, s.blocks[slot].angle
	}
	return s.Level().Blocks[i].Pos, 0
}

// PlaceBody sets what [Scene.Body] returns, if the block is dynamic.
func (s *Scene) PlaceBody(i int, pos geom.Vec, angle float64) {
	if slot := s.track.slots[i]; slot != None {
		s.blocks[slot].pos, s.blocks[slot].angle = pos.Single(), geom.Single(angle)
	}
}

// Gone reports whether an entity has been taken or destroyed.
func (s *Scene) Gone(i int) bool { return s.gone.has(i) }

// CopyTo makes dst equal to s, reusing its memory and sharing none that changes.
func (s *Scene) CopyTo(dst *Scene) {
	old := *dst
	*dst = *s
	dst.Messages = append(old.Messages[:0], s.Messages...)
	dst.Events = append(old.Events[:0], s.Events...)
	dst.gone = append(old.gone[:0], s.gone...)
	dst.blocks = append(old.blocks[:0], s.blocks...)
	dst.entities = append(old.entities[:0], s.entities...)
	dst.motions = append(old.motions[:0], s.motions...)
	dst.shoves = append(old.shoves[:0], s.shoves...)
}
