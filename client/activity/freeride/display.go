package freeride

import (
	"fmt"
	"slices"

	"berm/client/explain"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/viewport"
	"berm/game/bike"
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
	target.Overview = a.pulledBack
	words := s.currentWords()
	target.Display.Goal, target.Display.Intro, target.Display.Hints = words.goal, words.intro, words.hints
	if s.heldAt > 0 {
		target.Display.Hold = float64(a.Window.Now-s.heldAt) / float64(holdToRestart)
	}
	if behind, fresh := r.Split(); fresh {
		target.Display.Split = new(world.Duration(behind))
	}
	s.showGhosts(&target)
	return target
}

// finishPanel starts the panel of a finish that is not recorded yet.
func (s *seatRide) finishPanel() *hud.Finish {
	tries := s.activity.Records.History(s.player).Stats(s.ride.Track.Ref.ID).Tries + 1
	return &hud.Finish{OnLeft: s.ride.Pose().Facing == bike.Left, Note: s.activity.Window.T("Tries on this level: %d", tries)}
}

// rankFinish sets the seat's finish among the best at this machine, and again whenever another seat's has been stored.
func (s *seatRide) rankFinish(panel *hud.Finish) {
	a := s.activity
	if panel.Best != nil && s.rankedAt == a.Records.Changes {
		return
	}
	players := a.Seats.Profiles.All()
	if s.player.Guest {
		players = append(slices.Clip(players), s.player)
	}
	own := records.Placing{Player: s.player, Ticks: s.ride.Clock()}
	panel.Best, s.rankedAt = progress.TenBest(a.Records.Placings(players, s.ride.Track.Ref), own), a.Records.Changes
}

// banner tells a rider who is down what has happened, and what to press next.
func (s *seatRide) banner() hud.Banner {
	seating := s.activity.Seats
	banner := s.outcome
	if banner.Finish != nil {
		s.rankFinish(banner.Finish)
	}
	if s.ride.Err != nil {
		banner = hud.Banner{
			Title: seating.T("This level has stopped"), Colour: theme.Warn,
			Detail: fmt.Sprintf("%.300s", explain.Error(seating.Translator, s.ride.Err)),
		}
	}
	banner.Hints = s.currentWords().nextSteps
	return banner
}
