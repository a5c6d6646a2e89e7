package app

import (
	"fmt"
	"slices"
	"time"

	"berm/assets/campaign"
	"berm/client/explain"
	"berm/client/input"
	"berm/client/records"
	"berm/client/records/progress"

	"berm/client/ride"
	"berm/client/sound/synth"
	"berm/client/viewport"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/theme"
)

const (
	// holdToRestart is how long the retry key is held to throw away a checkpoint.
	holdToRestart = 800 * time.Millisecond
	// reflex is how long after the end of a try the Turn key is still taken for a turn.
	reflex = 600 * time.Millisecond
	// ghostOpacity lets a rider see the track through a ghost.
	ghostOpacity = 0.42
)

// rider is one seat of a free ride.
type rider struct {
	*riding
	index  int
	player records.Profile
	run    *ride.Run

	outcome hud.Banner    // of the last try
	endedAt time.Duration // when that ended
	heldAt  time.Duration // when the retry key went down at a checkpoint; 0 once it is up
	better  *replay.Ghost // a new best run, which is the ghost from the next try on
}

func newRider(r *riding, seat int) *rider {
	s := &rider{riding: r, index: seat, player: r.seats.Player(seat)}
	s.run = ride.New(ride.Setup{Track: r.course.Loaded.Track, Player: s.player.Name, Keys: r.seats.Input.ScriptKeys(seat), Ended: s.ended})
	s.findGhost()
	return s
}

// rename follows a change to the player's profile. A try that is under way keeps the name that it began with.
func (s *rider) rename(player records.Profile) {
	if player == s.player {
		return
	}
	s.player, s.run.Player = player, player.Name
	if !s.run.Started {
		s.run.Restart()
	}
}

// findGhost looks for the run to beat: the chosen replay, the player's best, or the campaign's.
func (s *rider) findGhost() {
	bestRun, course, run, chaseBerm := s.records.BestRun(s.player, s.course.Loaded.Track.Ref), s.course, s.rival, s.chaseBerm
	s.Background(func() func() {
		var err error
		if run == nil && !chaseBerm {
			run, err = bestRun()
		}
		if _, ok := campaign.MedalTimes(course.Loaded.Track.Ref); run == nil && ok {
			run, _ = campaign.Ghost(course.Loaded.Track) // an edited copy of the level has none
		}
		var ghost *replay.Ghost
		if run != nil {
			ghost = replay.NewGhost(run)
		}
		return func() {
			s.Complain(err)
			s.run.Ghost, s.better = ghost, nil
		}
	})
}

func (s *rider) finished() bool { return s.run.Err == nil && s.run.Rider().Finished }

// takeRetry acts on the retry key, the gamepad's, and the Turn key of a rider who is down.
func (s *rider) takeRetry(sharedKey bool) {
	pressed, held := s.seats.Input.PadRetry(s.index)
	ownKey := s.run.Down() && s.Now-s.endedAt > reflex && s.seats.Input.ControlHit(s.index, input.Turn)
	switch {
	case ownKey && s.allFinished():
		s.rideNext()
	case ownKey || pressed || sharedKey:
		if s.heldAt = 0; s.run.Retry() && !ownKey {
			s.heldAt = s.Now
		}
	case !held && !s.seats.Input.Held(input.Retry):
		s.heldAt = 0
	case s.heldAt > 0 && s.Now-s.heldAt >= holdToRestart:
		s.heldAt = 0
		s.run.Restart()
	}
}

func (s *rider) advance(elapsed time.Duration) {
	if s.better != nil && !s.run.Down() {
		s.run.Ghost, s.better = s.better, nil
	}
	var in run.Input
	if elapsed > 0 && s.run.Err == nil {
		in = run.Quantise(s.seats.Input.Controls(s.index))
		in.Turn = in.Turn && !s.run.Cut // that press was the retry
		in.Hooks = s.seats.Input.HookHits(s.index, s.run.KeyHooks())
	}
	s.run.Advance(elapsed, in)
}

func (s *rider) ended(result ride.Result) {
	on := s.run.Track.Ref
	s.endedAt, s.outcome = s.Now, hud.Banner{Title: "Crashed", Colour: theme.Bad}
	if result.Finished {
		best, known := s.records.Book(s.player).Best(on)
		s.outcome = progress.Banner(on, result.Ticks, s.records.Book(s.player))
		if known && result.Ticks < best {
			s.sound.Play(synth.Record)
		}
		if result.Replay != nil && s.rival == nil && !s.chaseBerm && (!known || result.Ticks < best) {
			s.better = replay.NewGhost(result.Replay)
		}
	}
	if s.online != nil && (result.Finished || result.Crashed) {
		s.online.company.SendOutcome(slices.Index(s.seated, s), action.Outcome{Finished: result.Finished, Ticks: int32(result.Ticks)})
	}
	s.Log.Debug("try", "seat", s.index+1, "finished", result.Finished, "crashed", result.Crashed, "ticks", result.Ticks)
	s.records.Record(s.player, s.run.Track, result)
}

func (s *rider) subject() viewport.Target {
	run := s.run
	subject := viewport.Target{
		Bike: s.seats.Bike(s.index), Display: s.seats.Display(s.index), Cut: run.Cut, Events: run.Events,
	}
	run.Cut = false
	if run.Down() {
		subject.Display.Banner = s.banner()
	}
	if run.World == nil {
		still := world.NewScene(run.Track)
		subject.Scene, subject.Pose.Frame.Pos = &still, run.Track.Level.Start()
		return subject
	}
	subject.Previous, subject.Scene, subject.Blend = &run.Previous, run.Scene(), run.Blend()
	subject.Pose, subject.Opacity, subject.Running = run.Pose(), 1, !run.Down()
	subject.Display.Clock = world.Duration(run.Clock())
	if !run.Started {
		subject.Display.Hints = s.controlHints()
	}
	if s.heldAt > 0 {
		subject.Display.Hold = float64(s.Now-s.heldAt) / float64(holdToRestart)
	}
	if behind, fresh := run.Split(); fresh {
		subject.Display.Split = new(world.Duration(behind))
	}
	if run.Ghost != nil && (s.prefs.Video.Ghost || s.rival != nil) {
		subject.Ghost = s.ghost()
	}
	return subject
}

// controlHints shows a rider at the start what to press.
func (s *rider) controlHints() []hud.Hint {
	label := func(control input.Control) string { return s.seats.Input.Label(s.index, control) }
	return []hud.Hint{
		{Key: label(input.Drive), Meaning: "Drive"}, {Key: label(input.Brake), Meaning: "Brake"},
		{Key: label(input.LeanLeft) + " / " + label(input.LeanRight), Meaning: "Lean"}, {Key: label(input.Turn), Meaning: "Turn"},
	}
}

// ghost fades as it nears the rider, whose own bike it would otherwise blur.
func (s *rider) ghost() viewport.Bike {
	const white, apart = 8, 1.5 // a livery; metres
	ghost := viewport.Bike{ID: action.Rider{Client: viewport.Recorded, Seat: uint8(s.index)}, Name: s.run.Ghost.Player, Livery: white, Pose: s.run.GhostPose()}
	if s.rival == nil && ghost.Name != campaign.GhostName {
		ghost.Name = "Your best" // under whichever name it was ridden
	}
	ghost.Opacity = ghostOpacity * min(ghost.Pose.Frame.Pos.Sub(s.run.Pose().Frame.Pos).Len()/apart, 1)
	return ghost
}

func (s *rider) banner() hud.Banner {
	banner, retry := s.outcome, s.seats.Input.KeyLabel(input.Retry)
	if s.run.Err != nil {
		banner = hud.Banner{Title: "This level has stopped", Colour: theme.Warn, Detail: fmt.Sprintf("%.300s", explain.Error(s.run.Err))}
	}
	if s.seats.Input.Device(s.index) == input.Gamepad {
		retry = input.PadRetry.String()
	}
	banner.Hints = []hud.Hint{{Key: retry, Meaning: "Retry"}}
	switch {
	case s.run.HasCheckpoint():
		banner.Hints = []hud.Hint{{Key: retry, Meaning: "Checkpoint"}, {Key: "Hold " + retry, Meaning: "Start again"}}
	case s.allFinished():
		banner.Hints = append(banner.Hints, hud.Hint{Key: s.seats.Input.Label(s.index, input.Turn), Meaning: "Next level"})
	}
	return banner
}
