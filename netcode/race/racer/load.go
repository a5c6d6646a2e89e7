package racer

import (
	"errors"

	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// ErrOtherLevel is why a file from the server is no use.
var ErrOtherLevel = errors.New("the server has sent another level than the one it races")

// FetchError says why a round's level could not be got from the server.
type FetchError struct{ Err error }

func (e FetchError) Error() string { return "cannot get the level from the server: " + e.Err.Error() }
func (e FetchError) Unwrap() error { return e.Err }

// loadTrack returns a round's level: a copy of our own if that rides to the same states as the server's,
// or else the server's file. That is kept, since the round's replays need it.
func loadTrack(session Session, levels race.Levels, round *action.RaceState) (*world.Track, error) {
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
		err = ErrOtherLevel
	}
	if err != nil {
		return nil, FetchError{err}
	}
	return track, nil
}
