// Package camera decides what a viewport shows: it follows a bike, looks ahead
// of it, pulls back with speed, and does what a level's script asks.
package camera

import (
	"image"
	"math"
	"time"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/world"
)

const (
	facingLead   = 1.5  // metres shown ahead of a bike at rest
	speedLead    = 0.3  // seconds of travel shown ahead on top of that
	maxLead      = 0.45 // of the way from the view's centre to its side
	fastSpeed    = 13.0 // metres a second at which the camera is furthest back
	fastZoom     = 0.74 // the zoom at that speed, as a share of the zoom at rest
	tether       = 1.5  // metres from a bike's centre that only a fallen rider gets
	minZoom      = 0.005
	maxZoom      = 10
	jumpDistance = 3.0  // metres in one frame, beyond any riding, that mean a teleport
	jumpSpeed    = 60.0 // metres a second allowed on top of that, for long frames
	scriptFrames = 60   // scripts give their turning speed per frame, at this rate
)

// Follower follows one bike. The zero value is ready, and jumps to the first pose it is given.
type Follower struct {
	started  bool
	target   geom.Vec
	velocity geom.Vec // smoothed
	lead     geom.Vec
	offset   geom.Vec // the script's
	zoom     float64
	angle    float64
}

// Reset makes the camera jump to the next pose, as after a retry or a seek.
func (c *Follower) Reset() { c.started = false }

// Follow moves the camera on by the time that the last frame took; none while paused.
func (c *Follower) Follow(pose *bike.Pose, script world.Camera, elapsed time.Duration) {
	dt := elapsed.Seconds()
	target := pose.Frame.Pos
	if away := pose.Hip.Sub(target); away.Len() > tether { // a crash has parted them: stay with the rider
		target = pose.Hip.Sub(away.Unit().Scale(tether))
	}
	moved := target.Sub(c.target)
	c.target = target
	ahead := geom.V(facingLead*pose.Facing.Sign(), 0.6).Rotate(geom.Rot(-script.Angle))
	if script.Offset != (geom.Vec{}) {
		ahead = geom.Vec{} // the script has framed the picture itself
	}
	zoom := min(max(script.Zoom, minZoom), maxZoom)
	if !c.started {
		*c = Follower{
			started: true, target: c.target,
			lead: ahead, offset: script.Offset, zoom: zoom, angle: script.Angle,
		}
		return
	}
	if dt <= 0 {
		return
	}
	// ease returns the share of a gap that closes in this frame, whatever its length.
	ease := func(seconds float64) float64 { return 1 - math.Exp(-dt/seconds) }
	if moved.Len() < jumpDistance+jumpSpeed*dt {
		c.velocity = c.velocity.Lerp(moved.Scale(1/dt), ease(0.3))
	}
	c.lead = c.lead.Lerp(ahead.Add(geom.V(c.velocity.X, c.velocity.Y/2).Scale(speedLead)), ease(0.55))
	c.offset = c.offset.Lerp(script.Offset, ease(0.08))

	zoomTime := 0.08
	if !script.Manual {
		zoom *= 1 - (1-fastZoom)*min(c.velocity.Len()/fastSpeed, 1)
		zoomTime = 1.1
	}
	c.zoom += (zoom - c.zoom) * ease(zoomTime)

	turn := math.Abs(script.TurnSpeed) * scriptFrames * dt
	c.angle += min(max(geom.WrapAngle(script.Angle-c.angle), -turn), turn)
}

// View returns what the camera shows in a viewport.
func (c *Follower) View(viewport image.Rectangle) View {
	zoom := c.zoom
	if zoom == 0 {
		zoom = world.DefaultZoom
	}
	v := At(viewport, c.target.Add(c.offset), zoom)
	v.Rot = geom.Rot(c.angle)
	// The lead is limited along the screen's axes, so the bike stays in sight in a viewport of any shape.
	lead, room := c.lead.Rotate(v.Rot), v.Half().Scale(maxLead)
	if room.X > 0 && room.Y > 0 {
		lead = geom.V(room.X*math.Tanh(lead.X/room.X), room.Y*math.Tanh(lead.Y/room.Y))
		v.Centre = v.Centre.Add(lead.Rotate(geom.Rot(-c.angle)))
	}
	return v
}
