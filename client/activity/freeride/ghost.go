package freeride

import (
	"cmp"
	"context"
	"slices"

	"berm/assets/campaign"
	"berm/client/records"
	"berm/client/viewport"
	"berm/config"
	"berm/game/geom"
	"berm/game/level/maker"
	"berm/game/replay"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

const (
	// ghostOpacity lets a rider see the track through a ghost.
	ghostOpacity = 0.42
	// ghostFade is how near to the rider, in metres, a ghost starts to fade.
	ghostFade = 1.5
)

// ghostKind says whose run a ghost is. Of a seat's ghosts, split times go by the first in this order.
type ghostKind uint8

const (
	rivalGhost ghostKind = iota // a replay that the players chose
	ownGhost
	levelGhost // the campaign's run, or the maker's
	otherGhost // the best of the other players at this machine
	recordGhost
	ghostKinds
)

// ghosts is a seat's ghost of each kind, or nil.
type ghosts [ghostKinds]*replay.Ghost

func (a *Activity) findGhosts() {
	for _, s := range a.seated {
		s.findGhost()
	}
}

// findGhost reads the runs that the settings ask for. Until the player has one of their own, the level's stands in.
func (s *seatRide) findGhost() {
	a := s.activity
	track, wanted := a.Level.Loaded.Track, a.Prefs.Ghosts
	readOwn, readOther := a.Records.BestRun(s.player, track.Ref), s.otherBestRun()
	runs := [ghostKinds]*replay.Replay{rivalGhost: a.Rival, recordGhost: a.record}
	s.searches++
	search := s.searches
	a.Window.Background(func() func() {
		var ownErr, otherErr error
		runs[ownGhost], ownErr = readOwn()
		if wanted.Level || runs[ownGhost] == nil && runs[rivalGhost] == nil {
			runs[levelGhost] = levelRun(a.Window.Context(), track)
		}
		if wanted.Others && readOther != nil {
			runs[otherGhost], otherErr = readOther()
		}
		var found ghosts
		for kind, run := range runs {
			if run != nil {
				found[kind] = replay.NewGhost(run)
			}
		}
		return func() {
			a.Window.Complain(cmp.Or(ownErr, otherErr))
			if search == s.searches {
				s.setGhosts(found)
			}
		}
	})
}

// otherBestRun returns a function that reads the run of the quickest other player at this machine, or nil if there is none.
func (s *seatRide) otherBestRun() func() (*replay.Replay, error) {
	a, ref := s.activity, s.ride.Track.Ref
	if !a.Prefs.Ghosts.Others {
		return nil
	}
	placings := a.Records.Placings(a.Seats.Profiles.All(), ref)
	at := slices.IndexFunc(placings, func(p records.Placing) bool { return p.Player.ID != s.player.ID })
	if at < 0 {
		return nil
	}
	return a.Records.BestRun(placings[at].Player, ref)
}

// levelRun returns the run that comes with a level, or nil. An edited copy of the level has none.
func levelRun(ctx context.Context, track *world.Track) (run *replay.Replay) {
	if _, shipped := campaign.MedalTimes(track.Ref); shipped {
		run, _ = campaign.Ghost(track)
	} else if finish, ridden := maker.Of(track); ridden {
		run, _ = finish.Ghost(ctx, track)
	}
	return run
}

func (s *seatRide) setGhosts(found ghosts) {
	s.ghosts, s.nextGhost, s.trail = found, nil, nil
	s.ride.Ghost = cmp.Or(found[:]...)
	if s.ride.Ghost == nil {
		return
	}
	for i := range s.ride.Ghost.Frames {
		frame := &s.ride.Ghost.Frames[i]
		s.trail = append(s.trail, geom.V(float64(frame.X), float64(frame.Y)))
	}
}

// takeNextGhost makes a new best run the player's ghost.
func (s *seatRide) takeNextGhost() {
	found := s.ghosts
	found[ownGhost] = s.nextGhost
	if !s.activity.Prefs.Ghosts.Level {
		found[levelGhost] = nil
	}
	s.searches++ // one that is under way has read the old run
	s.setGhosts(found)
}

// showGhosts puts the seat's ghosts in its viewport. Each fades as it nears the rider, whose own bike it would otherwise blur.
func (s *seatRide) showGhosts(target *viewport.Target) {
	a := s.activity
	liveries := [ghostKinds]int{rivalGhost: 6, ownGhost: 8, levelGhost: 8, otherGhost: 11, recordGhost: 2}
	shown := [ghostKinds]bool{
		rivalGhost: true, ownGhost: a.Prefs.Video.Ghost && a.Rival == nil, levelGhost: a.Prefs.Video.Ghost || a.Prefs.Ghosts.Level,
		otherGhost: true, recordGhost: true,
	}
	s.bikes = s.bikes[:0]
	for kind, ghost := range s.ghosts {
		if ghost == nil || !shown[kind] {
			continue
		}
		bike := viewport.Bike{
			ID:   action.Rider{Client: viewport.Recorded, Seat: uint8(s.seat + config.MaxSeats*kind)},
			Name: ghost.Player, Livery: a.Seats.Palette.Numbered(liveries[kind] + 1), Pose: s.ride.PoseOf(ghost),
		}
		if ghostKind(kind) == ownGhost {
			bike.Name = a.Window.T("Your best") // under whichever name it was ridden
		}
		bike.Opacity = ghostOpacity * min(bike.Pose.Frame.Pos.Sub(target.Pose.Frame.Pos).Len()/ghostFade, 1)
		s.bikes = append(s.bikes, bike)
	}
	target.Ghosts = s.bikes
	if a.Prefs.Ghosts.Line {
		target.Trail = s.trail
	}
}
