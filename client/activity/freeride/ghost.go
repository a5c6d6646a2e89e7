package freeride

import (
	"berm/assets/campaign"
	"berm/client/viewport"
	"berm/config"
	"berm/game/replay"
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

// findGhost looks for the run to beat: the chosen replay, the player's best, or the campaign's.
func (s *seatRide) findGhost() {
	a := s.activity
	track, recorded, campaignGhost := a.Level.Loaded.Track, a.Rival, a.campaignGhost
	readBest := a.Records.BestRun(s.player, track.Ref)
	a.Window.Background(func() func() {
		var err error
		if recorded == nil && !campaignGhost {
			recorded, err = readBest()
		}
		if _, shipped := campaign.MedalTimes(track.Ref); recorded == nil && shipped {
			recorded, _ = campaign.Ghost(track) // an edited copy of the level has none
		}
		var ghost *replay.Ghost
		if recorded != nil {
			ghost = replay.NewGhost(recorded)
		}
		return func() {
			a.Window.Complain(err)
			s.ride.Ghost, s.nextGhost = ghost, nil
		}
	})
}

// ghostBike fades as it nears the rider, whose own bike it would otherwise blur.
func (s *seatRide) ghostBike() viewport.Bike {
	ghost := viewport.Bike{
		ID:   action.Rider{Client: viewport.Recorded, Seat: uint8(s.seat)},
		Name: s.ride.Ghost.Player, Livery: ghostLivery, Pose: s.ride.GhostPose(),
	}
	if s.activity.Rival == nil && ghost.Name != campaign.GhostName {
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
	}
	if !a.Prefs.Video.Ghost {
		choice.Chosen = none
	} else if a.campaignGhost {
		choice.Chosen = berm
	}
	choice.Set = func(chosen int) {
		a.campaignGhost = chosen == berm
		a.Prefs.Change(func(g *config.Game) { g.Video.Ghost = chosen != none })
		a.findGhosts()
	}
	return choice
}
