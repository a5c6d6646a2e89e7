package world_test

import (
	"math"
	"testing"

	"berm/game/event"
	"berm/game/geom"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// scene has a dynamic block "b" at (10, 5), a fixed one "f" and an entity "e" at (1, 2), after one tick.
func scene(t *testing.T, events ...event.Event) *world.Scene {
	s := world.NewScene(wt.Track(t, wt.Box("b", 10, 5, `dynamic="true"`)+wt.Box("f", 0, 9, "")+wt.Entity("e", "Sprite", 1, 2)))
	s.Advance()
	for _, e := range events {
		s.Apply(e, geom.V(100, 0))
	}
	return &s
}

func advance(s *world.Scene, ticks int) {
	for range ticks {
		s.Advance()
	}
}

func near(a, b geom.Vec) bool { return a.Sub(b).Len() < 1e-5 }

func TestShuttleOvershootsAsInXMoto(t *testing.T) {
	s := scene(t, event.Event{Kind: event.ShuttleBlock, ID: "b", Vec: geom.V(1, 0), Period: 10})
	cycle := []float64{0.2, 0.4, 0.6, 0.8, 1, 1.2, 1, 0.8, 0.6, 0.4, 0.2, 0, -0.2, 0}
	for tick := range 2 * len(cycle) {
		s.Advance()
		if !near(s.Block(0).Origin, geom.V(10+cycle[tick%len(cycle)], 5)) {
			t.Fatalf("tick %d: at %v", tick, s.Block(0).Origin)
		}
	}
}

func TestMotionsAddUpWithinTheirWindows(t *testing.T) {
	s := scene(t,
		event.Event{Kind: event.OrbitEntity, ID: "e", Radius: 2, Period: 40, End: 11},
		event.Event{Kind: event.ShuttleEntity, ID: "e", Vec: geom.V(0, 50), Period: 100, Start: 5, End: 8},
		event.Event{Kind: event.SpinEntity, ID: "e", Period: -80})
	advance(s, 20)
	s.Apply(event.Event{Kind: event.StopBlock, ID: "e"}, geom.Vec{})
	advance(s, 20)
	if pos, angle := s.Entity(0); !near(pos, geom.V(1-2, 2+2+3)) || math.Abs(angle+math.Pi/2) > 1e-9 {
		t.Errorf("at %v, turned %v", pos, angle)
	}
}

func TestBlockTurnsAboutItsPivot(t *testing.T) {
	s := scene(t,
		event.Event{Kind: event.SetBlockPivot, ID: "b", Vec: geom.V(1, 0)},
		event.Event{Kind: event.SetBlockPos, ID: "b", Vec: geom.V(20, 20)},
		event.Event{Kind: event.SetBlockAngle, ID: "b", Value: math.Pi / 2})
	if got := s.Block(0).Apply(geom.V(3, 0)); !near(got, geom.V(20, 22)) {
		t.Errorf("(3, 0) is at %v", got)
	}
}

func TestEventsAboutNothingAreDropped(t *testing.T) {
	destroy := event.Event{Kind: event.Destroy, ID: "e"}
	s := scene(t, destroy, destroy,
		event.Event{Kind: event.MoveBlock, ID: "f", Vec: geom.V(1, 1)}, event.Event{Kind: event.SpinBlock, ID: "none", Period: 1},
		event.Event{Kind: event.SetEntityPos, ID: "none"})
	if len(s.Events) != 1 || s.Block(1).Origin != geom.V(0, 9) {
		t.Errorf("events are %+v", s.Events)
	}
}

func TestMessagesShareABoxAndOutliveAPenalty(t *testing.T) {
	s := scene(t, event.Event{Kind: event.Message, Text: "a"}, event.Event{Kind: event.Message, Text: "b"},
		event.Event{Kind: event.Penalty, Period: 1000})
	advance(s, world.MessageTicks-1)
	if len(s.Messages) != 1 || s.Messages[0].Text != "a\nb" {
		t.Errorf("messages are %+v", s.Messages)
	}
	s.Advance()
	if len(s.Messages) != 0 || s.Clock != 1501 {
		t.Errorf("at clock %d, messages are %+v", s.Clock, s.Messages)
	}
}

func TestCamera(t *testing.T) {
	s := scene(t, event.Event{Kind: event.CameraZoom, Value: -1}, event.Event{Kind: event.CameraCentre, Vec: geom.V(103, 1)},
		event.Event{Kind: event.CameraMove, Vec: geom.V(1, 0)}, event.Event{Kind: event.SetGravity, Vec: geom.V(9, 0)},
		event.Event{Kind: event.CameraUpright})
	if c := s.Camera; !c.Manual || c.Zoom != 0 || c.Offset != geom.V(4, 1) || !near(s.Gravity.Rotate(geom.Rot(c.Angle)), geom.V(0, -9)) {
		t.Errorf("the camera is %+v", c)
	}
}
