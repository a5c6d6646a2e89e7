package racer

import (
	"errors"
	"fmt"

	"berm/game/level"
	"berm/game/world"
	"berm/netcode/action"
	"berm/netcode/race/venue"
)

var errOtherLevel = errors.New("the server has sent another level than the one it races")

// obtain returns a round's level: our own if it is the server's version, or else
// the server's file, which is ridden from memory and never saved.
func obtain(session Session, levels venue.Levels, round *action.RaceState) (*world.Track, error) {
	track, _, err := venue.Load(levels, round.Level)
	if err == nil && venue.Digest(track.Level) == round.Digest {
		return track, nil
	}
	file, err := session.FetchRaceLevel(level.Ref{ID: round.Level})
	if err == nil {
		track, err = levels.Prepare(file)
	}
	if err == nil && venue.Digest(track.Level) != round.Digest {
		err = errOtherLevel
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get the level from the server: %w", err)
	}
	return track, nil
}
