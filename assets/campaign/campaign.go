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

// World is a part of the campaign, with a look of its own.
type World struct {
	Pack   string   // as its levels name it
	Levels []string // ids, easiest first
}

// Worlds returns the campaign, in order.
func Worlds() []World {
	return []World{
		{"Berm 1: Meadow", []string{
			"berm_riding_school", "berm_rolling_pastures", "berm_about_turn", "berm_table_manners", "berm_brook_hopping", "berm_washboard",
		}},
		{"Berm 2: Canyon", []string{
			"berm_dune_sea", "berm_mind_the_gap", "berm_staircase", "berm_prickly_pear", "berm_high_road", "berm_switchback",
		}},
		{"Berm 3: Glacier", []string{
			"berm_thin_ice", "berm_blue_grotto", "berm_ski_jump", "berm_half_pipe", "berm_ski_lift", "berm_summit",
		}},
		{"Berm 4: Night Shift", []string{
			"berm_full_circle", "berm_topsy_turvy", "berm_ramparts", "berm_tipping_point", "berm_clockwork",
		}},
		{"Berm 5: Volcano", []string{
			"berm_stepping_stones", "berm_ring_of_fire", "berm_lava_tube", "berm_breaking_wave", "berm_long_way_home",
		}},
	}
}

// Levels returns the ids of the campaign's levels, in order.
func Levels() []string {
	var ids []string
	for _, w := range Worlds() {
		ids = append(ids, w.Levels...)
	}
	return ids
}

// Run returns the recorded run of a campaign level.
func Run(id string) (*run.Run, error) {
	text, err := runs.ReadFile("runs/" + id + ".txt")
	if err != nil {
		return nil, fmt.Errorf("%q is not a level of the campaign", id)
	}
	return run.Parse(text)
}

// Ref returns the version of a campaign level that Berm comes with, or the zero Ref for any other id.
func Ref(id string) level.Ref {
	recorded, err := Run(id)
	if err != nil {
		return level.Ref{}
	}
	return recorded.Level
}

// Ghost rides the recorded run of a campaign level and returns its replay. It
// fails on another version of the level, such as one that someone has edited.
func Ghost(track *world.Track) (*replay.Replay, error) {
	recorded, err := Run(track.Ref.ID)
	if err != nil {
		return nil, err
	}
	return replay.FromRun(context.Background(), recorded, track, GhostName)
}
