package racer

import (
	"errors"
	"fmt"

	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

var errOtherLevel = errors.New("the server has sent another level than the one it races")

// obtain returns a round's level: a copy of our own if that rides to the same states as the server's,
// or else the server's file. That is kept, since the round's replays need it.
func obtain(session Session, levels race.Levels, round *action.RaceState) (*world.Track, error) {
	same := func(track *world.Track) bool {
		return track.Ref == round.Level && race.Layout(track.Level) == round.Layout
	}
	track, _, err := levels.Load(round.Level)
	if err == nil && same(track) {
		return track, nil
	}
	file, err := session.FetchRaceLevel(round.Level)
	if err == nil {
		track, err = levels.Keep(round.Level, file)
	}
	if err == nil && !same(track) {
		err = errOtherLevel
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get the level from the server: %w", err)
	}
	return track, nil
}
