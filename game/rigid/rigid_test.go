package rigid_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/rigid"
	"berm/game/world"
	wt "berm/game/worldtest"
)

const physics = `physics="true"`

func centre(w *world.World, block int) geom.Vec {
	pos, _ := w.Scene.Body(block)
	return pos
}

func TestFallsAsInXMotoAndLands(t *testing.T) {
	w := wt.Start(t, wt.Box("a", 10, 5, physics), world.Options{})
	for _, measured := range []struct {
		ticks int
		fall  float64
	}{{51, 0.4503}, {50, 1.7835}} {
		wt.Ride(t, w, measured.ticks)
		if math.Abs(5-centre(w, 0).Y-measured.fall) > 1e-4 {
			t.Errorf("at clock %d it has fallen %.4f, want %.4f", w.Scene.Clock, 5-centre(w, 0).Y, measured.fall)
		}
	}
	wt.Ride(t, w, 300)
	if centre(w, 0).Sub(geom.V(10, 0.5)).Len() > 0.02 {
		t.Errorf("it lies at %v", centre(w, 0))
	}
}

func TestBikePushesABlockButNotOneInTheBackground(t *testing.T) {
	w := wt.Start(t, wt.Box("a", 6, 0.5, physics)+wt.Box("b", 3, 0.5, physics+` background="true"`), world.Options{})
	wt.Ride(t, w, 400, bike.Controls{Drive: 0.6})
	if centre(w, 0).X < 6.1 || math.Abs(centre(w, 1).X-3) > 0.01 {
		t.Errorf("the blocks are at %v and %v", centre(w, 0), centre(w, 1))
	}
}

func TestConcaveBlockKeepsItsHollow(t *testing.T) {
	cup := `<block id="cup"><position x="10" y="0" physics="true"/><vertex x="-2" y="3"/><vertex x="-1" y="3"/><vertex x="-1" y="1"/>
		<vertex x="1" y="1"/><vertex x="1" y="3"/><vertex x="2" y="3"/><vertex x="2" y="0"/><vertex x="-2" y="0"/></block>`
	w := wt.Start(t, wt.Box("a", 10, 4, physics)+cup, world.Options{})
	wt.Ride(t, w, 300)
	if centre(w, 0).Sub(geom.V(10, 1.5)).Len() > 0.05 {
		t.Errorf("the box lies at %v", centre(w, 0))
	}
}

func TestJointsHoldAPendulum(t *testing.T) {
	for _, kind := range []string{"pin", "pivot"} {
		anchor := strings.Replace(wt.Box("top", 10, 10.5, physics), "</block>", `<physics mass="INFINITY"/></block>`, 1)
		joint := fmt.Sprintf(`<entity typeid="Joint"><position x="10" y="10.5"/><joint type=%q connection-start="top" connection-end="bob"/></entity>`, kind)
		w := wt.Start(t, wt.Box("bob", 14, 10.5, physics)+anchor+wt.Box("shelf", 10, 9.5, "")+joint, world.Options{})
		wt.Ride(t, w, 120)
		if arm := centre(w, 0).Sub(centre(w, 1)); math.Abs(arm.Len()-4) > 0.05 || arm.Y > -2 {
			t.Errorf("%s: the bob hangs %v from the anchor", kind, arm)
		}
	}
}

func TestScriptsMoveAndShoveBodies(t *testing.T) {
	w := wt.Start(t, wt.Box("a", 10, 5, physics)+wt.Script(`Game.SetGravity(0, 0) Game.SetBlockPos("a", 20, 20)
		Game.SetPhysicsBlockTranslation("a", 1, 0, 100, 0, 10) Game.SetPhysicsBlockSelfRotation("a", 5000, 0, 10)`), world.Options{})
	wt.Ride(t, w, 100)
	if pos, angle := w.Scene.Body(0); pos.Y != 20 || pos.X < 20.1 || angle < 0.5 {
		t.Errorf("at %v, turned %v", pos, angle)
	}
}

func TestAHeapFallsTheSameWayEveryTime(t *testing.T) {
	heap := `<block id="empty"><position physics="true"/></block>
		<block id="bow"><position x="7" y="9" physics="true"/><physics mass="0"/><vertex/><vertex x="1" y="1"/><vertex x="1"/><vertex y="1"/></block>`
	for i := range 30 {
		heap += wt.Box(fmt.Sprint(i), 5+float64(i%3)*1.1+float64(i)*0.03, 1+float64(i/3)*1.2, physics)
	}
	ride := func() (places string) {
		w := wt.Start(t, heap, world.Options{})
		wt.Ride(t, w, 400, bike.Controls{Drive: 1})
		for i := range w.Scene.Level().OwnBlocks() {
			places += fmt.Sprint(w.Scene.Block(i))
		}
		return places
	}
	results := make(chan string)
	go func() { results <- ride() }()
	if mine := ride(); mine != <-results {
		t.Error("two runs differ")
	}
}

func TestAPileInOnePlaceIsRefused(t *testing.T) {
	l, err := level.Parse(wt.Level("x", strings.Repeat(wt.Box("a", 0, 5, physics), 1000)))
	if err == nil {
		_, err = world.NewTrack(l)
	}
	if !errors.Is(err, rigid.ErrCrowded) {
		t.Errorf("error %v", err)
	}
}

func TestAHeapThatTouchesTooOftenEndsTheRide(t *testing.T) {
	w := wt.Start(t, strings.Repeat(wt.Box("a", 0, 5, physics), 250), world.Options{})
	if err := w.Step(nil); err == nil || !strings.Contains(err.Error(), rigid.ErrHeaped.Error()) {
		t.Errorf("error %v", err)
	}
}
