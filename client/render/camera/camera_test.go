package camera

import (
	"image"
	"math"
	"testing"
	"time"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/world"
)

func screen() image.Rectangle { return image.Rect(0, 0, 1280, 720) }

func unscripted() world.Camera { return world.Camera{Zoom: world.DefaultZoom} }

func poseAt(pos geom.Vec) *bike.Pose { return &bike.Pose{Frame: bike.Placement{Pos: pos}, Hip: pos} }

// ride follows a bike for four seconds, and returns the camera and where the bike got to.
func ride(velocity geom.Vec, script world.Camera, frame time.Duration) (c *Follower, pos geom.Vec) {
	c = new(Follower)
	for now := time.Duration(0); now <= 4*time.Second; now += frame {
		pos = velocity.Scale(now.Seconds())
		c.Follow(poseAt(pos), script, frame)
	}
	return c, pos
}

func TestLooksAheadAndPullsBackWithSpeed(t *testing.T) {
	still, _ := ride(geom.Vec{}, unscripted(), 10*time.Millisecond)
	fast, pos := ride(geom.V(15, 0), unscripted(), 10*time.Millisecond)
	near, far := still.View(screen()), fast.View(screen())
	if near.Centre.X <= 0 || far.Centre.X-pos.X <= near.Centre.X {
		t.Errorf("it looks %v m ahead at rest and %v m at speed", near.Centre.X, far.Centre.X-pos.X)
	}
	if near.Zoom != world.DefaultZoom || far.Zoom > 0.8*near.Zoom {
		t.Errorf("the zoom is %v at rest and %v at speed", near.Zoom, far.Zoom)
	}
}

func TestMovesAlikeAtAnyFrameRate(t *testing.T) {
	slow, _ := ride(geom.V(9, 2), unscripted(), 40*time.Millisecond)
	quick, _ := ride(geom.V(9, 2), unscripted(), 4*time.Millisecond)
	if a, b := slow.View(screen()), quick.View(screen()); a.Centre.Sub(b.Centre).Len() > 0.05 || math.Abs(a.Zoom-b.Zoom) > 0.001 {
		t.Errorf("%+v at 25 frames a second, %+v at 250", a, b)
	}
}

func TestKeepsTheBikeInAViewportOfAnyShape(t *testing.T) {
	for _, viewport := range []image.Rectangle{screen(), image.Rect(400, 0, 800, 600), image.Rect(0, 300, 2560, 600)} {
		for _, velocity := range []geom.Vec{{X: 50}, {X: -50}, {Y: -50}} {
			c, pos := ride(velocity, unscripted(), 10*time.Millisecond)
			if at := c.View(viewport).ToScreen(pos); !image.Pt(int(at.X), int(at.Y)).In(viewport.Inset(60)) {
				t.Errorf("at %v m/s the bike is at %v of %v", velocity, at, viewport)
			}
		}
	}
}

func TestATeleportIsNotSpeed(t *testing.T) {
	c, _ := ride(geom.Vec{}, unscripted(), 10*time.Millisecond)
	for range 30 {
		c.Follow(poseAt(geom.V(500, 0)), unscripted(), 10*time.Millisecond)
	}
	if view := c.View(screen()); view.Zoom != world.DefaultZoom || math.Abs(view.Centre.X-500) > 2 {
		t.Errorf("after a teleport the view is %+v", view)
	}
}

func TestStaysWithAFallenRider(t *testing.T) {
	var c Follower
	pose := poseAt(geom.V(40, 0))
	pose.Hip = geom.Vec{}
	c.Follow(pose, unscripted(), 0)
	if bounds := c.View(screen()).Bounds(); !bounds.Overlaps(geom.Around(pose.Hip, 0)) {
		t.Errorf("the view is of %v", bounds)
	}
}

func TestObeysAScript(t *testing.T) {
	script := world.Camera{Manual: true, Zoom: 0.1, Offset: geom.V(3, 4), Angle: math.Pi / 2}
	c, _ := ride(geom.Vec{}, script, 10*time.Millisecond)
	view := c.View(screen())
	if view.Centre != script.Offset || math.Abs(view.Half().Y-10) > 1e-9 {
		t.Errorf("the view is %+v", view)
	}
	if at := view.ToScreen(geom.V(13, 4)); at.Sub(geom.V(640, 0)).Len() > 1e-6 {
		t.Errorf("after a quarter turn, what lies to the right appears at %v", at)
	}
}
