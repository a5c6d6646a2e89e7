package render

import (
	"math"
	"time"

	"berm/client/render/camera"
	"berm/game/bike"
	"berm/game/geom"
	"berm/game/world"
)

// Shot is all that changes from one frame of a viewport to the next.
type Shot struct {
	View  camera.View
	Scene *world.Scene
	// Previous, if not nil, is the scene a tick earlier. Blocks and entities are
	// then drawn a share Blend of the way from it to Scene.
	Previous *world.Scene
	Blend    float64
	Figures  []Figure   // the last is drawn on top
	Effects  *Effects   // may be nil
	Trail    []geom.Vec // a line to draw through the level
	// Outlines draws only what is solid, as lines.
	Outlines bool
	// Time drives animations. Any clock will do that starts near zero.
	Time time.Duration
}

// Figure is a bike to draw.
type Figure struct {
	Pose    bike.Pose
	Livery  int     // an index of art.Liveries
	Opacity float64 // from 0 to 1
	Turning float64 // from [Turn.Follow]
}

// Turn animates one rider's turning round. The zero value is ready.
type Turn struct {
	known     bool
	facing    bike.Facing
	remaining float64
}

// Follow moves the animation on by the time that the last frame took, and
// returns how much of it remains: 1 as the bike turns, falling to 0.
func (t *Turn) Follow(facing bike.Facing, elapsed time.Duration) float64 {
	const seconds = 0.3
	if t.known && facing != t.facing {
		t.remaining = math.Sqrt(1 - t.remaining*t.remaining) // as far round, seen from the other side
	}
	t.known, t.facing = true, facing
	t.remaining = max(t.remaining-elapsed.Seconds()/seconds, 0)
	return math.Asin(t.remaining) * 2 / math.Pi // quickest at first, so that the very next picture answers the key
}

// maxGlide is the furthest, in metres, that a thing moves in one tick without having been teleported.
const maxGlide = 2

func (s *Shot) block(i int) geom.Transform {
	now := s.Scene.Block(i)
	if s.Previous != nil {
		if before := s.Previous.Block(i); before.Origin.Sub(now.Origin).Len() < maxGlide && before.Rot.Dot(now.Rot) > 0.9 {
			return before.Lerp(now, s.Blend)
		}
	}
	return now
}

func (s *Shot) entity(i int) (pos geom.Vec, angle float64) {
	pos, angle = s.Scene.Entity(i)
	if s.Previous != nil {
		before, angleBefore := s.Previous.Entity(i)
		if (before != pos || angleBefore != angle) && before.Sub(pos).Len() < maxGlide && math.Abs(angle-angleBefore) < 1 {
			return before.Lerp(pos, s.Blend), geom.LerpAngle(angleBefore, angle, s.Blend)
		}
	}
	return pos, angle
}
