package freeride

import (
	"fmt"

	"berm/client/explain"
	"berm/client/input"
	"berm/client/viewport"
	"berm/game/world"
	"berm/ui/hud"
	"berm/ui/theme"
)

// target returns what the seat's viewport shows in this frame.
func (s *seatRide) target() viewport.Target {
	a, r := s.activity, s.ride
	target := viewport.Target{Bike: a.Seats.Bike(s.seat), Display: a.Seats.Display(s.seat), Cut: r.Cut, Events: r.Events}
	r.Cut = false
	if r.Down() {
		target.Display.Banner = s.banner()
	}
	if r.World == nil {
		still := world.NewScene(r.Track)
		target.Scene, target.Pose.Frame.Pos = &still, r.Track.Level.Start()
		return target
	}
	target.Previous, target.Scene, target.Blend = &r.Previous, r.Scene(), r.Blend()
	target.Pose, target.Opacity, target.Running = r.Pose(), 1, !r.Down()
	target.Display.Clock = world.Duration(r.Clock())
	if !r.Started {
		target.Display.Hints = a.Seats.Input.ControlHints(s.seat)
	}
	if s.heldAt > 0 {
		target.Display.Hold = float64(a.Window.Now-s.heldAt) / float64(holdToRestart)
	}
	if behind, fresh := r.Split(); fresh {
		target.Display.Split = new(world.Duration(behind))
	}
	if r.Ghost != nil && (a.Prefs.Video.Ghost || a.Rival != nil) {
		target.Ghost = s.ghostBike()
	}
	return target
}

// banner tells a rider who is down what has happened, and what to press next.
func (s *seatRide) banner() hud.Banner {
	seating := s.activity.Seats
	banner, retry := s.outcome, seating.Input.KeyLabel(input.Retry)
	if s.ride.Err != nil {
		banner = hud.Banner{Title: "This level has stopped", Colour: theme.Warn, Detail: fmt.Sprintf("%.300s", explain.Error(s.ride.Err))}
	}
	if seating.Input.Device(s.seat) == input.Gamepad {
		retry = input.PadRetry.String()
	}
	banner.Hints = []hud.Hint{{Key: retry, Meaning: "Retry"}}
	switch {
	case s.ride.HasCheckpoint():
		banner.Hints = []hud.Hint{{Key: retry, Meaning: "Checkpoint"}, {Key: "Hold " + retry, Meaning: "Start again"}}
	case s.activity.allFinished():
		banner.Hints = append(banner.Hints, hud.Hint{Key: seating.Input.Label(s.seat, input.Turn), Meaning: "Next level"})
	}
	return banner
}
