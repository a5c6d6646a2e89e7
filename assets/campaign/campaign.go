// Package campaign is the order of Berm's own levels, and for each a recorded run,
// which sets its medal times and is a ghost to chase.
package campaign

//go:generate go run ./findruns

import (
	"context"
	"embed"
	"fmt"

	"berm/game/level"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
)

//go:embed runs/*.txt
var runs embed.FS

// GhostName is the player of the recorded runs.
const GhostName = "Berm"

// Run returns the recorded run of one of Berm's levels.
func Run(id string) (*run.Run, error) {
	text, err := runs.ReadFile("runs/" + id + ".txt")
	if err != nil {
		return nil, fmt.Errorf("%q is not one of Berm's levels", id)
	}
	return run.Parse(text)
}

// Ref returns the version of one of Berm's levels that Berm comes with, or the zero Ref for any other id.
func Ref(id string) level.Ref {
	recorded, err := Run(id)
	if err != nil {
		return level.Ref{}
	}
	return recorded.Level
}

// Ghost rides the recorded run of one of Berm's levels and returns its replay. It
// fails on another version of the level, such as one that someone has edited.
func Ghost(track *world.Track) (*replay.Replay, error) {
	recorded, err := Run(track.Ref.ID)
	if err != nil {
		return nil, err
	}
	return replay.FromRun(context.Background(), recorded, track, GhostName)
}
