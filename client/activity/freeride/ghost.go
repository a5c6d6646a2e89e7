package freeride

import (
	"context"

	"berm/assets/campaign"
	"berm/client/viewport"
	"berm/config"
	"berm/game/level/maker"
	"berm/game/replay"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/screen"
)

const (
	// ghostOpacity lets a rider see the track through a ghost.
	ghostOpacity = 0.42
	// ghostLivery is the white one.
	ghostLivery = 8
	// ghostFade is how near to the rider, in metres, a ghost starts to fade.
	ghostFade = 1.5
)

func (a *Activity) findGhosts() {
	for _, s := range a.seated {
		s.findGhost()
	}
}

// findGhost looks for the run to beat: the chosen replay, the player's best, or the level's own.
func (s *seatRide) findGhost() {
	a := s.activity
	track, recorded, levelGhostOnly := a.Level.Loaded.Track, a.Rival, a.levelGhostOnly
	readBest := a.Records.BestRun(s.player, track.Ref)
	a.Window.Background(func() func() {
		var err error
		if recorded == nil && !levelGhostOnly {
			recorded, err = readBest()
		}
		levelsOwn := recorded == nil
		if levelsOwn {
			recorded = levelRun(a.Window.Context(), track)
		}
		var ghost *replay.Ghost
		if recorded != nil {
			ghost = replay.NewGhost(recorded)
		}
		return func() {
			a.Window.Complain(err)
			s.ride.Ghost, s.nextGhost = ghost, nil
			if levelsOwn {
				s.levelGhost = ghost
			}
		}
	})
}

// levelRun returns the run that comes with a level, which is the campaign's or its maker's, or nil.
func levelRun(ctx context.Context, track *world.Track) (recorded *replay.Replay) {
	if _, shipped := campaign.MedalTimes(track.Ref); shipped {
		recorded, _ = campaign.Ghost(track) // an edited copy of the level has none
	} else if finish, ok := maker.Of(track); ok {
		recorded, _ = finish.Ghost(ctx, track) // nor has a level whose run does not finish
	}
	return recorded
}

// ghostBike fades as it nears the rider, whose own bike it would otherwise blur.
func (s *seatRide) ghostBike() viewport.Bike {
	ghost := viewport.Bike{
		ID:   action.Rider{Client: viewport.Recorded, Seat: uint8(s.seat)},
		Name: s.ride.Ghost.Player, Livery: ghostLivery, Pose: s.ride.GhostPose(),
	}
	if s.activity.Rival == nil && s.ride.Ghost != s.levelGhost {
		ghost.Name = "Your best" // under whichever name it was ridden
	}
	ghost.Opacity = ghostOpacity * min(ghost.Pose.Frame.Pos.Sub(s.ride.Pose().Frame.Pos).Len()/ghostFade, 1)
	return ghost
}

// ghostChoice is the pause menu's row that picks the run to beat.
func (a *Activity) ghostChoice() screen.Choice {
	const none, own, berm = 0, 1, 2
	choice := screen.Choice{ID: "ghost", Label: "Ghost", Options: []string{none: "None", own: "Your best run"}, Chosen: own}
	if _, shipped := campaign.MedalTimes(a.Level.Loaded.Track.Ref); shipped {
		choice.Options = append(choice.Options, "Berm's run")
	} else if a.Level.Loaded.Maker.Time > 0 {
		choice.Options = append(choice.Options, "The maker's run")
	}
	if !a.Prefs.Video.Ghost {
		choice.Chosen = none
	} else if a.levelGhostOnly && len(choice.Options) > berm {
		choice.Chosen = berm
	}
	choice.Set = func(chosen int) {
		a.levelGhostOnly = chosen == berm
		a.Prefs.Change(func(g *config.Game) { g.Video.Ghost = chosen != none })
		a.findGhosts()
	}
	return choice
}
